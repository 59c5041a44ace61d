//! One trial: something out of the ordinary, then a short plain search to make use of it.
//!
//! The keys leave out time, the cube and squares, since every pair of them would multiply the
//! states. A trial instead changes one of them, by waiting or by the game's own suggestion, and
//! goes over known ground again with a table of its own. Only new places are kept.

use pixelpond_geom::{Point, Rng};

use crate::expander::Expander;
use crate::finds::Finds;
use crate::keys::KeySet;
use crate::moves::{Flight, Walk};
use crate::queue::Queue;
use crate::run::{Run, with_if};
use crate::survey::Survey;
use crate::target::Target;
use pixelpond_rules::{Button, Controls, Rules};

/// Short attempts are repeated until they have taken this many steps.
const LEAST_STEPS: u64 = 3000;

pub(crate) struct Trial<'a, R> {
    expander: Expander<'a, R>,
    from: &'a Run<R>,
    target: Target,
    rng: Rng,
    is_timed: bool,
    /// In ticks. Short waits are tried first, because they make better routes.
    longest_wait: i32,
}

pub(crate) struct Tried<R> {
    pub finds: Finds<R>,
    pub gap: u16,
    pub was_suggested: bool,
}

impl<'a, R: Rules> Trial<'a, R> {
    /// `effort` is the number of steps that have been spent near `node`.
    pub fn new(survey: &'a Survey<R>, node: u32, effort: u64, mut rng: Rng) -> Self {
        let nodes = &survey.visited.nodes;
        let mut node = &nodes[node as usize];
        let target = Target::near(survey, &node.run, &mut rng);
        // The state that came here first may be doomed, or may have used up what is needed.
        while let Some(parent) = node.parent.filter(|_| rng.chance(1, 4)) {
            node = &nodes[parent as usize];
        }
        let is_timed = survey.atlas.has_moving_things;
        let longest_wait = (120 + effort / 200).min(1800) as i32;
        Self {
            expander: survey.expander(false),
            from: &node.run,
            target,
            rng,
            is_timed,
            longest_wait,
        }
    }

    pub fn play(mut self) -> Tried<R> {
        let mut was_suggested = false;
        if self.rng.chance(2, 3) {
            let mut run = self.from.clone();
            let waits = self.is_timed && self.rng.chance(1, 3);
            if (!waits || self.wait(&mut run).is_some())
                && let Some(plan) = run.game.suggest(self.target.point, &mut self.rng)
            {
                was_suggested = true;
                // Working the plan out took about as long as playing it.
                self.expander.finds.steps += plan.ticks();
                if plan
                    .iter()
                    .try_for_each(|controls| self.expander.tick(&mut run, controls))
                    .is_some()
                {
                    self.follow_up(run);
                }
            }
        }
        while self.expander.finds.steps < LEAST_STEPS {
            let mut run = self.from.clone();
            let waits = self.rng.chance(if self.is_timed { 8 } else { 0 } + 1, 32);
            let is_alive =
                if waits { self.wait(&mut run) } else { self.wander(&mut run) }.is_some();
            if is_alive && (waits || self.rng.chance(1, 32)) {
                self.follow_up(run);
            }
            self.expander.finds.steps += 1;
        }
        Tried { finds: self.expander.finds, gap: self.target.gap, was_suggested }
    }

    fn wait(&mut self, run: &mut Run<R>) -> Option<()> {
        let most = self.longest_wait / self.pick(&[1, 1, 2, 4]);
        let ticks = self.rng.range(1..most);
        self.expander.hold(run, Controls::NONE, ticks)
    }

    /// A best-first search of the plain moves, toward the target.
    fn follow_up(&mut self, mut run: Run<R>) -> Option<()> {
        if !run.has_footing() {
            self.expander.fly(&mut run, Flight::new(0, 0, 0, 0))?;
        }
        let (start, mut open) = (run.cost, Queue::default());
        let (mut left, mut best) = (self.pick(&[3, 6, 6, 12, 24]), u32::MAX);
        let mut next = Some(run);
        self.expander.leads = Some((KeySet::default(), Vec::new()));
        while let Some(from) = next.filter(|_| left > 0) {
            // It gives up only once it stops getting nearer.
            let distance = self.target.distance(from.status.body.center());
            left -= i32::from(distance >= best);
            best = best.min(distance);
            self.expander.expand(&from);
            for lead in self.expander.leads.iter_mut().flat_map(|(_, leads)| leads.drain(..)) {
                let cells =
                    self.target.distance(lead.status.body.center()) + self.rng.range(0..3) as u32;
                let ahead = self.expander.atlas.ticks(cells * crate::atlas::STRIDE);
                open.push(
                    (Default::default(), u64::from(lead.cost - start) + 4 * ahead),
                    Box::new(lead),
                );
            }
            next = open.take(1).pop().map(|lead| *lead).filter(|_| best > 0);
        }
        self.expander.leads = None;
        Some(())
    }

    /// A few moves with their timing left to chance, which finds the jumps that need the last pixel.
    fn wander(&mut self, run: &mut Run<R>) -> Option<()> {
        for _ in 0..self.rng.range(1..4) {
            let toward = (self.target.point.x - run.status.body.center().x).signum();
            let way =
                if toward != 0 && self.rng.chance(3, 4) { toward } else { self.pick(&[-1, 1]) };
            match self.rng.range(0..8) {
                0..3 => self.leap(run, way)?,
                3..6 => self.hop(run, way)?,
                _ => self.fidget(run, way)?,
            }
        }
        Some(())
    }

    /// Backs off, runs up, and jumps from the ledge or a little past it.
    fn leap(&mut self, run: &mut Run<R>, way: i32) -> Option<()> {
        let tuning = run.knack(self.expander.atlas);
        for controls in [Controls::toward(-way, 0), Controls::NONE] {
            let ticks = self.rng.range(-4..2 * tuning.accelerate_ticks + 8);
            self.expander.hold(run, controls, ticks)?;
        }
        let mut ahead = run.clone();
        let most = self.pick(&[60, 120, 600]);
        let Walk::Left(ledge) = self.expander.walk(&mut ahead, Controls::toward(way, 0), most)?
        else {
            *run = ahead;
            return self.expander.fly(run, Flight::leap(way));
        };
        let latest =
            if tuning.endless_coyote { 2 * tuning.jump_ticks } else { tuning.coyote_ticks };
        let late = if self.rng.chance(1, 2) { latest } else { self.rng.range(-1..latest + 2) };
        self.expander.hold(run, Controls::toward(way, 0), ledge + late)?;
        let flight = Flight { kick: self.kick(run), ..Flight::leap(way) };
        self.expander.fly(run, flight)
    }

    fn hop(&mut self, run: &mut Run<R>, way: i32) -> Option<()> {
        let top = run.knack(self.expander.atlas).jump_ticks;
        let ticks = self.rng.range(-6..top);
        self.expander.hold(run, Controls::toward(way, 0), ticks)?;
        let jump = if self.rng.chance(1, 2) { i32::MAX } else { self.rng.range(0..top) };
        let (first, then) = (self.pick(&[way, way, way, 0, -way]), self.pick(&[way, way, 0, -way]));
        let flight = Flight::new(jump, first, self.rng.range(0..2 * top), then);
        let flight = Flight { reaches: self.rng.chance(1, 4), kick: self.kick(run), ..flight };
        self.expander.fly(run, flight)
    }

    /// Perhaps another button, at some moment of a jump.
    fn kick(&mut self, run: &Run<R>) -> Option<(i32, Controls)> {
        let tuning = run.knack(self.expander.atlas);
        let mut buttons = self.extras(run);
        buttons.extend((tuning.air_jumps > 0 || tuning.wall_jump).then_some(Button::JUMP));
        let button = *buttons.get(self.rng.range(0..buttons.len() as i32 + 1) as usize)?;
        Some((
            self.rng.range(2..3 * tuning.jump_ticks),
            Controls::toward(0, self.pick(&[0, -1])) | button,
        ))
    }

    /// Any buttons at all, for games whose moves are not a platformer's.
    fn fidget(&mut self, run: &mut Run<R>, way: i32) -> Option<()> {
        let buttons = self.extras(run);
        for _ in 0..self.rng.range(1..8) {
            let steered =
                Controls::toward(self.pick(&[way, way, 0, -way]), self.pick(&[0, 0, -1, 1]));
            let mut controls = with_if(steered, Button::JUMP, self.rng.chance(1, 2));
            if !buttons.is_empty() && self.rng.chance(1, 2) {
                controls |= self.pick(&buttons);
            }
            if R::USES_POINTER {
                let reach = self.pick(&[1, 4, 12]) * self.expander.atlas.tile;
                let miss = Point::new(self.rng.range(-reach..reach), self.rng.range(-reach..reach));
                controls = controls
                    .pointing_at(self.pick(&[self.target.point, run.status.body.center()]) + miss);
            }
            let most = self.pick(&[4, 16, 16, 48, 120]);
            let ticks = self.rng.range(1..most);
            self.expander.hold(run, controls, ticks)?;
        }
        if run.has_footing() {
            Some(())
        } else {
            self.expander.fly(run, Flight::new(0, way, i32::MAX, way))
        }
    }

    fn extras(&self, run: &Run<R>) -> Vec<Button> {
        self.expander.atlas.extras(&self.expander.clues(run)).collect()
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.range(0..choices.len() as i32) as usize]
    }
}
