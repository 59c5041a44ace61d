//! What the ready-made rules tell the route search: their progress, and how to use their tools.

mod cube;
mod dig;
mod squares;

use pixelpond_geom::{Point, Rect, Rng};
use pixelpond_physics::Role;

use super::{Life, Platformer};
use crate::search::{Clues, steer};
use crate::{Button, Controls, Event, Recording, Rules};

/// How far off a plate or a laser may be, for a tool to be tried on it.
const REACH_TILES: i32 = 32;

pub(super) fn clues(game: &Platformer, clues: &mut Clues) {
    let layout = &*game.layout;
    for gate in layout.gates.iter().filter(|gate| !gate.keys.is_empty()) {
        clues.progress(&game.marks.is_on(gate.piece));
        gate.keys.iter().for_each(|&key| clues.progress(&game.holds_key(key)));
    }
    for switch in &layout.switches {
        // The hero and the cube soon leave a plate. A square stays.
        let rect = layout.pieces[switch.piece].rect.grown(0, 1);
        let lasts = !switch.is_plate
            || game.world.squares.iter().any(|square| square.rect().overlaps(rect));
        clues.progress(&(lasts && game.marks.is_on(switch.piece)));
    }

    let status = game.hero.status();
    clues.detail(&[status.is_jumping, status.is_climbing, status.has_dash, status.holds_dash]);
    clues.detail(&[status.coyote_ticks > 0, status.dash_ticks > 0, status.wall_jump_ticks > 0]);
    clues.detail(&status.air_jumps);

    [Button::CUBE, Button::RECALL, Button::SQUARE]
        .into_iter()
        .for_each(|button| clues.ignore(button));
    if game.hero.tuning().dash {
        return;
    }
    clues.ignore(Button::DASH);
    let (hero, tile) = (game.hero.rect(), layout.tile);
    // From the ground, a jump may be worth making for a ladder some way off.
    let near = if status.is_grounded {
        hero.grown(5 * tile, 4 * tile)
    } else {
        hero.grown(tile / 2, tile / 2)
    };
    let has = |role, rect| game.world.terrain.touches(role, rect);
    let is_door = |piece: usize| {
        layout.pieces[piece].waits_for_up && layout.pieces[piece].rect.overlaps(near)
    };
    if !has(Role::Ladder, near)
        && !layout.sensors.near(near).any(is_door)
        && !has(Role::Water, hero)
        && (layout.bites.is_none() || !has(Role::Diggable, near))
    {
        clues.ignore(Button::UP);
        if !status.is_grounded || has(Role::Solid, hero.moved((0, 1))) {
            clues.ignore(Button::DOWN);
        }
    }
}

pub(super) fn suggest(game: &Platformer, toward: Point, rng: &mut Rng) -> Option<Recording> {
    let tools: [(bool, Tool); 3] = [
        (game.cube.is_some(), cube::place),
        (game.layout.has_squares || !game.world.squares.is_empty(), squares::place),
        (dig::is_in_reach(game), dig::climb),
    ];
    let at_hand: Vec<_> = tools.into_iter().filter_map(|(has, tool)| has.then_some(tool)).collect();
    let tool = pick(&at_hand, rng)?;
    let mut pilot = Pilot { game: game.clone(), inputs: Recording::default(), events: Vec::new() };
    tool(&mut pilot, toward, rng)?;
    Some(pilot.inputs)
}

/// Uses one tool to get toward a point. `None` if that went wrong.
type Tool = fn(&mut Pilot, Point, &mut Rng) -> Option<()>;

/// Plays a copy of the game by watching it, and writes down the buttons.
struct Pilot {
    game: Platformer,
    inputs: Recording,
    events: Vec<Event>,
}

impl Pilot {
    /// `None` if the hero has died.
    fn tick(&mut self, controls: impl Into<Controls>) -> Option<()> {
        let controls = controls.into();
        self.events.clear();
        self.game.step(&[controls], &mut self.events);
        self.inputs.push(controls);
        (self.game.life != Life::Dying).then_some(())
    }

    fn hold(&mut self, controls: Controls, ticks: i32) -> Option<()> {
        (0..ticks).try_for_each(|_| self.tick(controls))
    }

    /// `None` if it has not happened within `most` ticks.
    fn hold_until(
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
    fn way_to(&self, toward: Point, rng: &mut Rng) -> i32 {
        let apart = toward.x - self.game.hero.center().x;
        let odds = if apart.abs() < self.game.layout.tile { 4 } else { 7 };
        if (apart < 0) == rng.chance(odds, 8) { -1 } else { 1 }
    }

    /// Walks, or pushes, until the hero has not moved for a moment or `is_done`.
    fn walk(&mut self, way: i32, most: i32, is_done: impl Fn(&Platformer) -> bool) -> Option<()> {
        let mut still = 0;
        for _ in 0..most {
            let before = self.game.hero.position();
            if still > 6 || is_done(&self.game) {
                break;
            }
            self.tick(steer(way, 0))?;
            still = if self.game.hero.position() == before { still + 1 } else { 0 };
        }
        Some(())
    }

    /// The switches within reach that are off.
    fn switches(&self) -> Vec<Rect> {
        let (game, reach) = (&self.game, REACH_TILES * self.game.layout.tile);
        let is_wanted =
            |switch: &&super::machines::Switch| switch.is_plate || !game.marks.is_on(switch.piece);
        let rects = game
            .layout
            .switches
            .iter()
            .filter(is_wanted)
            .map(|switch| game.layout.pieces[switch.piece].rect);
        rects.filter(|rect| rect.overlaps(game.hero.rect().grown(reach, reach))).collect()
    }
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> Option<T> {
    choices.get(rng.range(0..choices.len() as i32) as usize).copied()
}
