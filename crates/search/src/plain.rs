//! The first and cheapest pass: the plain moves from every foothold, the most promising first.

use crate::queue::Queue;
use crate::survey::Survey;
use pixelpond_rules::Rules;

/// Few at a time go straight for the exit; once all are wanted, more keep more cores busy.
const NODES_A_ROUND: usize = 24;
const NODES_A_LATER_ROUND: usize = 128;
const GREED: u64 = 2;

#[derive(Default)]
pub(crate) struct Plain {
    open: Queue<u32>,
    /// How many of the visited set's nodes have been queued.
    seeded: usize,
}

impl Plain {
    pub fn is_exhausted<R>(&self, survey: &Survey<R>) -> bool {
        self.is_idle(survey) && survey.memory.as_ref().is_none_or(|memory| memory.is_spent)
    }

    fn is_idle<R>(&self, survey: &Survey<R>) -> bool {
        self.open.is_empty() && self.seeded == survey.visited.nodes.len()
    }

    pub fn round<R: Rules>(&mut self, survey: &mut Survey<R>) {
        if self.is_idle(survey) {
            for node in survey.take_stock() {
                self.open.push(survey.rank(&survey.visited.nodes[node].run, GREED), node as u32);
            }
        }
        let run = |node: u32| &survey.visited.nodes[node as usize].run;
        self.open.follow(survey.heuristic_version, |&node| survey.rank(run(node), GREED));
        for node in self.seeded as u32..survey.visited.nodes.len() as u32 {
            self.open.push(survey.rank(run(node), GREED), node);
        }
        self.seeded = survey.visited.nodes.len();
        let nodes = self.open.take(if survey.seeks_all || survey.memory.is_some() {
            NODES_A_LATER_ROUND
        } else {
            NODES_A_ROUND
        });
        let finds = survey.workers.map(nodes.clone(), |node| {
            let mut expander = survey.expander(true);
            match survey.memory.as_ref().filter(|_| survey.is_settled(node as usize)) {
                Some(memory) => memory.retrace(&mut expander, &survey.visited.nodes[node as usize]),
                None => expander.expand(run(node)),
            }
            expander.finds
        });
        nodes.iter().for_each(|&node| survey.visited.nodes[node as usize].is_expanded = true);
        survey.merge(finds);
    }
}
