//! How a survey leaves its experience, and takes over that of the one before an edit.

use std::sync::Arc;

use pixelpond_rules::{Purpose, Recording, Rules};

use crate::atlas::Atlas;
use crate::finds::Finds;
use crate::keys::{KeyMap, KeySet};
use crate::memory::{BELOW_TILES, Experience, Learnt, Memory, SIDE_TILES};
use crate::places::{DEATH, ENDING};
use crate::run::Stretch;
use crate::survey::Survey;
use crate::visited::Node;

impl<R: Rules> Survey<R> {
    pub fn experience(&self, route: Option<Recording>) -> Experience {
        let (visited, mut moves) = (&self.visited, KeyMap::<Vec<Vec<Stretch>>>::default());
        let mut lineage = KeyMap::default();
        // What was taken over without being played is handed on.
        if let Some(Memory { learnt, .. }) =
            self.memory.as_ref().filter(|it| it.approaches.is_some())
        {
            lineage
                .extend(learnt.lineage.iter().filter(|(_, (place, _))| visited.places.has(*place)));
            moves.extend(
                learnt
                    .moves
                    .iter()
                    .filter(|it| lineage.contains_key(it.0))
                    .map(|(&key, own)| (key, own.clone())),
            );
        }
        let parent_key = |node: &Node<R>| node.parent.map(|it| visited.nodes[it as usize].key);
        lineage.extend(
            visited.nodes.iter().map(|node| (node.key, (node.run.place, parent_key(node)))),
        );
        for node in &visited.nodes {
            let Some(parent) = node.parent.map(|it| &visited.nodes[it as usize]) else { continue };
            let (_, inputs) = visited.stretches_since(&node.run, parent.run.origin);
            // A walk leaves a node at each half tile, and one play of it finds them all.
            let known = moves.entry(parent.key).or_default();
            known.retain(|shorter| !begins_with(&inputs, shorter));
            if !known.iter().any(|longer| begins_with(longer, &inputs)) {
                known.push(inputs);
            }
        }
        Experience(Arc::new(Learnt {
            level: self.atlas.level.clone(),
            rules_hash: self.first.rules_hash(),
            route,
            moves,
            lineage,
            places: visited.places.clone(),
            visits: visited.visits.clone(),
            unexplored: visited
                .nodes
                .iter()
                .filter(|it| !it.is_expanded)
                .map(|it| it.run.place)
                .collect(),
            reached: visited.reached.clone(),
            exits: exits(&self.atlas)
                .filter(|&it| visited.touched[it as usize])
                .map(|it| self.atlas.key(it))
                .collect(),
        }))
    }

    /// For when the plain moves have run out. Returns the nodes that need all their moves after all,
    /// because they once led to a place that has not been found again. With none, it takes over what
    /// is known of the settled places.
    pub fn take_stock(&mut self) -> Vec<usize> {
        let Some(memory) = self.memory.as_mut().filter(|it| !it.is_spent) else {
            return Vec::new();
        };
        let (learnt, visited, atlas) = (memory.learnt.clone(), &mut self.visited, &self.atlas);
        if memory.approaches.is_some() {
            match memory.far_places(&visited.places) {
                Some(places) => visited.merge(atlas, [Finds { places, ..Finds::default() }]),
                None => {
                    memory.approaches = None;
                    return (0..visited.nodes.len())
                        .filter(|&it| memory.covers(visited.nodes[it].run.place))
                        .collect();
                }
            }
        }
        let is_lost = |place: u64| learnt.places.has(place) && !visited.places.has(place);
        let found =
            visited.places.all().map(|(place, _)| place).filter(|it| memory.settled.contains(it));
        let (doubtful, sure): (Vec<_>, Vec<_>) =
            found.partition(|&it| learnt.places.targets(it).any(is_lost));
        if !doubtful.is_empty() {
            let doubtful: KeySet = doubtful.into_iter().collect();
            memory.settled.retain(|it| !doubtful.contains(it));
            return (0..visited.nodes.len())
                .filter(|&it| doubtful.contains(&visited.nodes[it].run.place))
                .collect();
        }
        memory.is_spent = true;

        let mut finds = Finds::default();
        let things: KeyMap<u32> = atlas.things().map(|thing| (atlas.key(thing), thing)).collect();
        let is_there = |to: &u64| [ENDING, DEATH].contains(to) || visited.places.has(*to);
        finds.links = sure
            .iter()
            .flat_map(|&from| {
                learnt.places.targets(from).filter(is_there).map(move |to| (from, to))
            })
            .collect();
        let (mut open, mut seen) = (sure, KeySet::default());
        while let Some(from) = open.pop() {
            for to in
                learnt.visits.targets(from).filter(|to| is_there(to) || things.contains_key(to))
            {
                finds.visits.push((from, to));
                finds.touched.extend(things.get(&to));
                open.extend((things.contains_key(&to) && seen.insert(to)).then_some(to));
            }
        }
        let lost = learnt.places.all().filter(|&(place, _)| is_lost(place));
        let stale = memory.zones.iter().copied().chain(lost.map(|(_, cell)| {
            atlas.grid.rect(cell).grown(SIDE_TILES * atlas.tile / 2, BELOW_TILES * atlas.tile)
        }));
        let mut kept = learnt.reached.clone();
        stale
            .flat_map(|zone| learnt.reached.within(zone))
            .for_each(|cell| kept.cells[cell] = false);
        let is_kept = |&exit: &u32| {
            learnt.exits.contains(&atlas.key(exit))
                && kept
                    .within(atlas.thing(exit).rect.grown(atlas.tile / 2, atlas.tile / 2))
                    .any(|it| kept.cells[it])
        };
        finds.touched.extend(exits(atlas).filter(is_kept));
        finds.reached = (0..kept.cells.len()).filter(|&cell| kept.cells[cell]).collect();
        visited.merge(atlas, [finds]);
        self.aim();
        Vec::new()
    }
}

fn exits(atlas: &Atlas) -> impl Iterator<Item = u32> {
    atlas.things().filter(|&it| atlas.is(it, Purpose::Exit))
}

fn begins_with(whole: &[Stretch], start: &[Stretch]) -> bool {
    let Some(((controls, ticks), before)) = start.split_last() else { return true };
    whole.starts_with(before)
        && whole.get(before.len()).is_some_and(|it| it.0 == *controls && it.1 >= *ticks)
}
