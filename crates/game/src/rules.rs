//! The trait that a game implements, and over which every tool is written.

use pixelpond_geom::{Point, Rect, Rng, StableHash, Vector};
use pixelpond_level::Level;
use pixelpond_physics::Terrain;

use crate::search::Clues;
use crate::{Button, Controls, Event, Recording, Stage};

/// A game: a state that is a plain value, a step, and a way to draw it.
///
/// Implement the four required methods, and the play loop, hot reload, rewind, recordings, rollback
/// and the route search all work. They rely on one rule: everything that decides the game is in
/// `self` and in its hash, and `step` reads no clock, file or float.
pub trait Rules: Clone + StableHash + Send + Sync + 'static {
    /// Whether [`Controls::pointer`] follows the mouse. It makes recordings longer.
    const USES_POINTER: bool = false;

    /// The game at tick 0 of `level`.
    fn start(level: &Level) -> Self;

    /// Plays one tick, with one entry of `controls` for each player, and adds to `events`.
    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>);

    /// The first player's character, and how the game stands.
    fn status(&self) -> Status;

    /// Adds this tick's sprites and HUD to a stage that already shows the level.
    fn draw(&self, stage: &mut Stage);

    /// The buttons that these rules read.
    fn buttons() -> Vec<Button> {
        Button::STANDARD.to_vec()
    }

    /// Shows an event with dust, waves or a shake. By default, the standard effect for its name.
    fn show(&self, event: &Event, stage: &mut Stage) {
        stage.show(event);
    }

    /// Puts the character's feet at `feet`, for hot reload and for a designer's click.
    fn place(&mut self, feet: Point) {
        let _ = feet;
    }

    /// The game in an edited `level`, with the character where it is now.
    fn reloaded(&self, level: &Level) -> Self {
        let mut game = Self::start(level);
        game.place(self.status().body.bottom_center());
        game
    }

    /// The ground as it is now, if the game changes it. Holes are drawn from this.
    fn terrain(&self) -> Option<&Terrain> {
        None
    }

    /// Gives the designer's overlay the boxes that collide and are not terrain.
    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        let _ = add;
    }

    /// The level that the exit just reached names, if it names one.
    fn next_level(&self) -> Option<&str> {
        None
    }

    /// Tells the [route search](crate::search) what matters besides the character's position and
    /// speed, such as a key in hand. By default it guesses from the outline and the terrain.
    fn clues(&self, clues: &mut Clues) {
        clues.guess(self);
    }

    /// Gives the route search inputs that may help to get from here `toward` a point, and that it
    /// would not hit on by chance, such as flying the cube there. It asks many times where it is
    /// stuck, so vary the answer with `rng`.
    fn suggest(&self, toward: Point, rng: &mut Rng) -> Option<Recording> {
        let _ = (toward, rng);
        None
    }
}

/// What the tools need to know of a game. Make one with [`Status::new`] or from a `&Hero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The character's box.
    pub body: Rect,
    /// The fraction of a pixel that it is past `body`, which keeps scrolling even.
    pub subpixel: Vector,
    /// In pixels a tick.
    pub velocity: Vector,
    /// Whether it stands on something.
    pub grounded: bool,
    /// A word for what it is doing, which `replay` prints: `idle`, `run`, `jump` and so on.
    pub state: &'static str,
    /// How the game stands.
    pub outcome: Outcome,
    /// What the camera follows instead of the character, such as the cube in flight.
    pub focus: Option<Rect>,
}

impl Status {
    /// A character at rest in `body`, in a game that goes on.
    pub const fn new(body: Rect) -> Self {
        let (subpixel, velocity, outcome) = (Vector::ZERO, Vector::ZERO, Outcome::Playing);
        Self { body, subpixel, velocity, grounded: false, state: "idle", outcome, focus: None }
    }

    /// The same status with another outcome.
    pub const fn with_outcome(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The character is dead for now. The route search looks no further along such a run.
    Dead,
    /// The level is finished.
    Won,
}

pixelpond_geom::stable_hash!(enum Outcome);

/// A box for the designer's overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// It blocks the character.
    Solid(Rect),
    /// It kills.
    Hazard(Rect),
    /// Touching it does something.
    Sensor(Rect),
}
