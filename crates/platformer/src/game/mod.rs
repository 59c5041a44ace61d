//! The game's state, and all that its actors share: moving, fighting, spawning and being drawn.

mod access;
mod class;
mod class_builder;
mod dig;
mod doze;
mod fight;
mod figure;
mod freeze;
mod harm;
mod hero;
mod hud;
mod hurtbox;
mod key_ring;
mod layout;
mod life;
mod moves;
mod painter;
mod pilot;
mod script;
mod shapes;
mod shots;
mod spawn;
mod spec;
mod story;
mod touch;
mod trouble;
mod turn;
mod upkeep;

use std::sync::Arc;

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::{Hero, Solids, Squares, Terrain};
use pixelpond_rules::Controls;

pub use access::{Actor, ActorMut};
pub(crate) use class::Class;
pub(crate) use dig::TOOL as DIGGING;
pub(crate) use freeze::Freeze;
pub use harm::{Cause, Harm};
pub(crate) use hero::Vitals;
pub(crate) use key_ring::KeyRing;
pub(crate) use layout::Layout;
pub(crate) use life::Life;
pub(crate) use moves::{falling, knockback};
pub(crate) use painter::{GHOST, Painter, WARM, covers_hero, fading};
pub(crate) use pilot::{Pilot, REACH_TILES, Tool, pick};
pub(crate) use spawn::Place;
pub(crate) use spec::{AddShape, Arrival, Behaviour, Blueprint, Depth, Harms, Phase, Spec, disc};
pub(crate) use story::Story;
pub(crate) use trouble::Trouble;
pub(crate) use turn::{Hooks, Turn};

use crate::pool::{ActorId, ActorState, Layer, Layers, Pool, Set, Target};
use crate::world::World;

/// A whole platformer that needs only a level: a hero, checkpoints, pickups, keys and gates,
/// switches, lifts, springs, crumbling blocks, enemies, rockets, lasers, the cube, squares, and the
/// project's own `[actors]`.
///
/// To add an idea of your own, write a [`Mechanic`](crate::Mechanic).
///
/// ```
/// use pixelpond_level::Level;
/// use pixelpond_platformer::Platformer;
/// use pixelpond_rules::{Button, Outcome, Rules};
///
/// let mut game = Platformer::start(&Level::from_text("P...E\n#####")?);
/// let mut events = Vec::new();
/// while game.status().outcome != Outcome::Won {
///     game.step(&[Button::RIGHT.into()], &mut events);
/// }
/// assert_eq!(events.last().map(|event| event.name), Some("win"));
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Platformer {
    pub(crate) layout: Arc<Layout>,
    pub(crate) tick: u32,
    pub(crate) hero: Hero,
    pub(crate) vitals: Vitals,
    /// The tag that the hero shows and its first tick, if the hero is hurt by those pixels.
    pub(crate) hero_tag: Option<(&'static str, u32)>,
    pub(crate) life: Life,
    /// The tick at which `life` last changed.
    pub(crate) life_since: u32,
    /// What the hero comes back at, if not the start.
    pub(crate) checkpoint: Option<(ActorId, Rect)>,
    /// What the hero was given in the last tick.
    pub(crate) held: Controls,
    /// What the player steers instead of the hero.
    pub(crate) steered: Option<ActorId>,
    /// Ticks until the hero can dig again.
    pub(crate) dig_rest: u32,
    pub(crate) freeze: Freeze,
    pub(crate) world: World,
    pub(crate) actors: Pool,
    /// Each shot or swing with what it has hit, in the order of their slots.
    pub(crate) struck: Vec<(ActorId, Target)>,
    /// Asked for from outside, and not yet dealt.
    pub(crate) pending: Vec<Harm>,
    pub(crate) story: Option<Arc<Story>>,
    pub(crate) troubles: Vec<Trouble>,
    pub(crate) caches: Caches,
}

/// What only saves work, and decides nothing.
#[derive(Debug, Default)]
pub(crate) struct Caches {
    /// Where the hero was when the actors near enough to wake were last gathered.
    gathered_at: Option<Point>,
    /// Those that wait for the hero and whose marks are on, in order.
    astir: Vec<ActorId>,
    /// Only the route search's copies have any.
    dozers: Option<doze::Dozers>,
    /// A second handle, so that a tick can borrow the layout and the game at once without touching
    /// a count that other threads share.
    layout: Option<Arc<Layout>>,
    /// Buffers that keep their room from tick to tick, and that a clone starts without.
    slots: Vec<usize>,
    stirs: Vec<Rect>,
    contacts: Vec<fight::Contact>,
    struck: Vec<(ActorId, Target)>,
}

impl Clone for Caches {
    fn clone(&self) -> Self {
        Self {
            gathered_at: self.gathered_at,
            astir: self.astir.clone(),
            dozers: self.dozers.clone(),
            ..Self::default()
        }
    }
}

impl Platformer {
    pub(crate) fn new(level: &Level, specs: &'static [&'static Spec]) -> Self {
        let layout = Layout::new(level, specs);
        let sensors = specs.iter().filter(|spec| spec.is_sensor).map(|spec| spec.kind);
        let mut game = Self {
            tick: 0,
            hero: level.hero(),
            vitals: Vitals::new(&level.settings().hero),
            hero_tag: level.settings().hero.has_pixel_hurtbox.then_some(("idle", 0)),
            life: Life::Spawning,
            life_since: 0,
            checkpoint: None,
            held: Controls::NONE,
            steered: None,
            dig_rest: 0,
            freeze: Freeze::default(),
            world: World::new(level),
            actors: Pool::new(layout.tile, layout.spawnable(), sensors),
            struck: Vec::new(),
            pending: Vec::new(),
            story: Story::new(level),
            troubles: Vec::new(),
            caches: Caches::default(),
            layout: Arc::new(layout),
        };
        game.with_turn(&mut Vec::new(), &mut (), |turn| turn.populate());
        game.actors.end_sweep();
        game.respawn();
        game.call(Target::Hero, story::Call::Spawn);
        game
    }

    /// How many ticks have been played. Those in which a hit holds the game still do not count.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The character.
    pub fn hero(&self) -> &Hero {
        &self.hero
    }

    /// The character, to throw, move or retune.
    pub fn hero_mut(&mut self) -> &mut Hero {
        &mut self.hero
    }

    /// The ground, to dig or fill.
    pub fn terrain_mut(&mut self) -> &mut Terrain {
        &mut self.world.terrain
    }

    /// The lifts, gates and other moving solids.
    pub fn solids(&self) -> &Solids {
        &self.world.solids
    }

    /// The moving solids, to add and steer some of your own.
    pub fn solids_mut(&mut self) -> &mut Solids {
        &mut self.world.solids
    }

    /// The loose squares.
    pub fn squares(&self) -> &Squares {
        &self.world.squares
    }

    /// Whether a switch that works `actor` is on.
    #[inline]
    pub(crate) fn is_switched(&self, actor: &ActorState) -> bool {
        let mut switches = self.layout.class(actor).switches.iter();
        switches.any(|&switch| self.actors.get(switch).is_some_and(|switch| switch.mark.on))
    }

    /// Turns an actor's mark on or off, and returns whether that was a change.
    #[inline]
    pub(crate) fn set_mark(&mut self, slot: usize, on: bool) -> bool {
        let is_change = self.actors[slot].mark.on != on;
        if is_change {
            self.actors.edit(slot, |actor| actor.mark.set(on, self.tick));
        }
        is_change
    }

    /// Notes a moment in an actor's mark, such as a spring's throw.
    pub(crate) fn stamp(&mut self, slot: usize) {
        self.actors.edit(slot, |actor| actor.mark.set(actor.mark.on, self.tick));
    }

    /// Moves an actor's top left corner through any wall. One that stays put is not copied.
    #[inline]
    pub(crate) fn move_actor_to(&mut self, slot: usize, position: Point) {
        if self.actors[slot].body.position() != position {
            self.actors.edit(slot, |actor| actor.body.teleport(position));
        }
    }

    /// Makes an actor's solid vanish or appear.
    pub(crate) fn set_solid(&mut self, slot: usize, is_active: bool) {
        self.actors[slot].solid.into_iter().for_each(|id| self.world.set_active(id, is_active));
    }

    /// Visits, in no order, what acts on the hero's touch and overlaps `area`.
    #[inline]
    pub(crate) fn each_sensor(&self, area: Rect, mut visit: impl FnMut(&ActorState)) {
        let mut layers = Layers::of(Layer::Sensor);
        // One that has health is filed with the others that have.
        if self.actors.may_have(Set::WITH_STATS) {
            layers = layers.and(Layer::Enemy).and(Layer::Friend).and(Layer::Obstacle);
        }
        self.actors.each_near(layers, area, |actor| {
            if actor.is_here()
                && self.layout.class(actor).spec.is_sensor
                && actor.rect().overlaps(area)
            {
                visit(actor);
            }
        });
    }

    /// Whether the cube or a rocket cannot be in `rect`.
    pub(crate) fn stops_flight(&self, rect: Rect) -> bool {
        let mut is_barred = false;
        if self.actors.may_have(Set::of(Kind::Barrier)) {
            self.each_sensor(rect, |actor| is_barred |= actor.kind == Kind::Barrier);
        }
        is_barred || self.world.is_solid(rect) || self.world.has_spikes(rect)
    }
}
