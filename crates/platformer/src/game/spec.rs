//! What a kind of actor is made of: one [`Spec`] for the table, and a [`Behaviour`] for each class.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Kind, Level, Object};
use pixelpond_mask::{Mask, Placed};
use pixelpond_physics::Role;
use pixelpond_rules::{Clues, Outline, Purpose};

use super::key_ring::KeyRing;
use super::{Painter, Platformer, Tool, Turn};
use crate::pool::ActorState;
use crate::stats::Stats;
use crate::track::Track;
use crate::units::Units;

/// Takes a shape that collides, with its pixels unless it is all of its box.
pub(crate) type AddShape<'a> = &'a mut dyn FnMut(Outline, Option<Placed<'_>>);

/// What holds for all actors of one kind.
#[derive(Debug)]
pub(crate) struct Spec {
    pub kind: Kind,
    pub build: fn(&Blueprint) -> Box<dyn Behaviour>,
    /// When [`Behaviour::step`] is called, if ever. Within a phase, kinds go in the table's order.
    pub phase: Option<Phase>,
    /// Whether its step does nothing while its mark is off and the hero is not touching it.
    pub waits_for_hero: bool,
    /// Runs once in each tick, after the solids have moved and before the hero does.
    pub before_hero: Option<fn(&mut Turn)>,
    pub arrival: Arrival,
    /// Whether [`Behaviour::touch`] is called.
    pub is_sensor: bool,
    /// Whether it has its own way of moving, in place of the key `move`.
    pub moves_itself: bool,
    pub harms: Harms,
    /// Before any key of its class.
    pub stats: Stats,
    /// For how many ticks its own drawing shows it being beaten.
    pub dying_ticks: u32,
    pub depth: Depth,
    /// Whether [`Behaviour::draw_in_front`] is called.
    pub draws_in_front: bool,
    /// Draws a row of the HUD from the box of its first icon, and returns whether there was one.
    pub hud: Option<fn(&mut Painter, Rect) -> bool>,
    /// The names under `[sprites]` that it draws, each with its tags. `*` is any tag.
    pub sprites: &'static [(&'static str, &'static [&'static str])],
    pub purpose: Option<Purpose>,
    /// Tells the route search how all of this kind stand.
    pub clues: Option<fn(&Platformer, &mut Clues)>,
    pub tool: Option<Tool>,
}

impl Spec {
    /// A kind that does nothing. Each real one changes what it must.
    pub const fn new(kind: Kind, build: fn(&Blueprint) -> Box<dyn Behaviour>) -> Self {
        Self {
            kind,
            build,
            phase: None,
            waits_for_hero: false,
            before_hero: None,
            arrival: Arrival::First,
            is_sensor: false,
            moves_itself: false,
            harms: Harms::AsAnyActor,
            stats: Stats::HARMLESS,
            dying_ticks: 0,
            depth: Depth::Furniture,
            draws_in_front: false,
            hud: None,
            sprites: &[],
            purpose: None,
            clues: None,
            tool: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Before the solids move, to steer them.
    Machines,
    AfterHero,
}

/// How the actors of a kind come into a new game.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arrival {
    /// One for each object.
    First,
    /// The same, once every solid is in place.
    AfterSolids,
    /// One, with the hero, in a level for which this holds. Its objects are only markers.
    WithHero(fn(&Level) -> bool),
}

/// How a kind hurts the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Harms {
    /// As any actor does: by a touch, if it has `damage`.
    AsAnyActor,
    /// By its own test of a touch, unless its class has art to hit with.
    ByOwnShape,
    /// Only when and where it says.
    WhenItSays,
}

/// The order of drawing, back to front. The hero comes after all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    Furniture,
    Beams,
    Machines,
    Prizes,
    Boxes,
    Creatures,
    Companions,
}

/// What the actors of one class do, with the settings that it has read once.
#[expect(unused_variables, reason = "the defaults do nothing")]
pub(crate) trait Behaviour: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The box of its actors, if that is not the blueprint's rectangle.
    fn body(&self) -> Option<Rect> {
        None
    }

    /// Sets up an actor that has just been put in the pool. It may remove it again.
    fn arrive(&self, slot: usize, turn: &mut Turn) {}

    fn step(&self, slot: usize, turn: &mut Turn) {}

    /// The hero has been on it in this tick, alive or not.
    fn touch(&self, slot: usize, turn: &mut Turn) {}

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {}

    /// Draws what covers the hero.
    fn draw_in_front(&self, actor: &ActorState, painter: &mut Painter) {}

    /// Draws it on the HUD, for its kind's row there.
    fn draw_icon(&self, actor: &ActorState, painter: &mut Painter, slot: Rect) {}

    /// Gives the overlay what collides, but for its solid. By default, what a sensor is touched on.
    fn shapes(&self, actor: &ActorState, game: &Platformer, add: AddShape) {
        let class = game.layout.class(actor);
        if class.spec.is_sensor {
            add(
                Outline::Sensor(actor.rect()),
                class.mask.as_ref().map(|mask| mask.at_point(actor.body.position())),
            );
        }
    }

    /// Whether it destroys the cube in `rect` at `tick`.
    fn cuts(&self, actor: &ActorState, tick: u32, rect: Rect) -> bool {
        false
    }

    /// All that its beam could ever cover, and the way that it points, for the cube to block.
    fn lane(&self, actor: &ActorState, game: &Platformer) -> Option<(Rect, Point)> {
        None
    }

    /// Whether it is on only while something is on it.
    fn is_plate(&self) -> bool {
        false
    }

    /// Whether the hero uses it by pressing up.
    fn waits_for_up(&self) -> bool {
        false
    }
}

/// What a class is built from: one of the level's objects, or a class that is yet to be spawned.
pub(crate) struct Blueprint<'a> {
    pub level: &'a Level,
    pub keys: &'a KeyRing<'a>,
    pub object: Option<&'a Object>,
    /// Never empty. With no object it stands on 0,0.
    pub rect: Rect,
    pub units: Units<'a>,
    /// What pairs a key with its gates, if it says.
    pub channel: Option<&'a str>,
    pub is_switched: bool,
    pub has_needs: bool,
}

impl Blueprint<'_> {
    pub fn tile(&self) -> i32 {
        self.units.tile
    }

    pub fn mask(&self) -> Option<&Mask> {
        self.object?.mask()
    }

    /// Along the object's path, if it has one.
    pub fn track(&self, default_tiles: i32, default_wait: i32) -> Track {
        let (speed, wait) = (self.units.speed(default_tiles), self.units.ticks("wait"));
        let along = |object| Track::along(object, speed, wait.unwrap_or(default_wait));
        self.object.map(along).unwrap_or_default()
    }

    /// Whether the level's ground lies against that side of the object.
    pub fn has_wall(&self, side: Point) -> bool {
        let rect = self.rect;
        let middle = rect.grown(-(rect.w / 4) * side.y.abs(), -(rect.h / 4) * side.x.abs());
        self.object.is_some() && self.level.terrain().touches(Role::Solid, middle.moved(side))
    }
}

/// A round shape that fills `size`, so that a hazard's corners are safe. `None` if it is vast.
pub(crate) fn disc(size: Size) -> Option<Mask> {
    Mask::from_ellipse(size.w as u32, size.h as u32).ok()
}
