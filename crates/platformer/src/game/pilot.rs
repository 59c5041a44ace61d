//! Plays a copy of the game, to find the route search inputs that it would not hit on by chance.

use pixelpond_geom::{Point, Rect, Rng};
use pixelpond_level::Kind;
use pixelpond_rules::{Controls, Event, Recording};

use super::{Life, Platformer};
use crate::pool::ActorState;

/// How far off a plate, a laser or a foe may be, for a tool to be tried on it.
pub(crate) const REACH_TILES: i32 = 32;

/// Something that the hero can use to get on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tool {
    pub is_at_hand: fn(&Platformer) -> bool,
    /// Uses it to get toward a point. `None` if that went wrong.
    pub apply: fn(&mut Pilot, Point, &mut Rng) -> Option<()>,
}

/// Plays a copy of the game by watching it, and writes down the buttons.
pub(crate) struct Pilot {
    pub game: Platformer,
    pub inputs: Recording,
    events: Vec<Event>,
}

impl Pilot {
    pub fn new(game: &Platformer) -> Self {
        Self { game: game.clone(), inputs: Recording::default(), events: Vec::new() }
    }

    /// `None` if the hero has died.
    pub fn tick(&mut self, controls: impl Into<Controls>) -> Option<()> {
        let controls = controls.into();
        self.events.clear();
        if let Some(controls) = self.game.admit(controls, &mut self.events) {
            self.game.play(controls, &mut self.events, &mut ());
        }
        self.inputs.push(controls);
        (self.game.life != Life::Dying).then_some(())
    }

    pub fn hold(&mut self, controls: Controls, ticks: i32) -> Option<()> {
        (0..ticks).try_for_each(|_| self.tick(controls))
    }

    /// `None` if it has not happened within `most` ticks.
    pub fn hold_until(
        &mut self,
        controls: Controls,
        most: i32,
        is_done: impl Fn(&Platformer) -> bool,
    ) -> Option<()> {
        for _ in 0..most {
            if is_done(&self.game) {
                return Some(());
            }
            self.tick(controls)?;
        }
        None
    }

    /// Mostly the way to `toward`: -1 or 1.
    pub fn way_to(&self, toward: Point, rng: &mut Rng) -> i32 {
        let apart = toward.x - self.game.hero.center().x;
        let odds = if apart.abs() < self.game.layout.tile { 4 } else { 7 };
        if (apart < 0) == rng.chance(odds, 8) { -1 } else { 1 }
    }

    /// Walks, or pushes, until the hero has not moved for a moment or `is_done`.
    pub fn walk(
        &mut self,
        way: i32,
        most: i32,
        is_done: impl Fn(&Platformer) -> bool,
    ) -> Option<()> {
        let mut still = 0;
        for _ in 0..most {
            let before = self.game.hero.position();
            if still > 6 || is_done(&self.game) {
                break;
            }
            self.tick(Controls::toward(way, 0))?;
            still = if self.game.hero.position() == before { still + 1 } else { 0 };
        }
        Some(())
    }

    /// The switches within reach that are off.
    pub fn switches(&self) -> Vec<Rect> {
        let (game, reach) = (&self.game, REACH_TILES * self.game.layout.tile);
        let is_wanted =
            |it: &&ActorState| game.layout.class(it).behaviour.is_plate() || !it.mark.on;
        let rects = game.actors.of_kind(Kind::Switch).filter(is_wanted).map(ActorState::rect);
        rects.filter(|rect| rect.overlaps(game.hero.rect().grown(reach, reach))).collect()
    }
}

pub(crate) fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> Option<T> {
    choices.get(rng.range(0..choices.len() as i32) as usize).copied()
}
