//! The ready-made rules: the state, and the order of things in a tick.

mod cube;
mod dig;
mod draw;
mod enemy;
mod explore;
mod hash;
mod hazards;
mod layout;
mod life;
mod machines;
mod marks;
mod mechanic;
mod outline;
mod piece;
mod rocket;
mod squares;
mod touch;
mod track;
mod world;

use std::sync::Arc;

use pixelpond_geom::{Point, Rect, Rng};
use pixelpond_level::{Kind, Level};
use pixelpond_physics::{Hero, Motion, Solids, Squares, Step, Terrain};

use crate::search::Clues;
use crate::{Controls, Event, Outcome, Outline, Recording, Rules, Stage, Status};
use cube::Cube;
use enemy::Enemy;
use layout::Layout;
use life::Life;
use marks::Marks;
pub use mechanic::{Mechanic, With};
use rocket::Rocket;
use world::World;

/// A whole platformer that needs only a level: a hero, checkpoints, pickups, keys and gates,
/// switches, lifts, springs, crumbling blocks, enemies, rockets, lasers, the cube and squares.
///
/// To add an idea of your own, write a [`Mechanic`].
///
/// ```
/// use pixelpond_game::{Button, Outcome, Platformer, Rules};
/// use pixelpond_level::Level;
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
    layout: Arc<Layout>,
    /// Ticks played.
    tick: u32,
    hero: Hero,
    life: Life,
    /// The tick at which `life` last changed.
    life_since: u32,
    /// The piece that the hero comes back at, if not the start.
    checkpoint: Option<usize>,
    world: World,
    marks: Marks,
    cube: Option<Cube>,
    /// One for each of `layout.rocket_pads`.
    rockets: Vec<Rocket>,
    /// One for each of `layout.enemies`.
    enemies: Vec<Enemy>,
    held_square: bool,
    /// Ticks until the hero can dig again.
    dig_rest: u32,
}

impl Rules for Platformer {
    fn start(level: &Level) -> Self {
        let mut world = World::new(level);
        let layout = Layout::new(level, &mut world);
        let hero = level.hero();
        let mut game = Self {
            tick: 0,
            life: Life::Spawning,
            life_since: 0,
            checkpoint: None,
            marks: Marks::new(layout.pieces.len()),
            cube: layout.has_cube.then(|| Cube::new(&layout, &mut world, hero.rect())),
            rockets: layout.rocket_pads.iter().map(|pad| Rocket::new(&layout, pad)).collect(),
            enemies: layout.enemies.iter().map(|post| Enemy::new(&layout, &world, post)).collect(),
            held_square: false,
            dig_rest: 0,
            layout: Arc::new(layout),
            world,
            hero,
        };
        game.spawn();
        game
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        self.tick = self.tick.wrapping_add(1);
        self.pass_time(events);
        let controls = controls.first().copied().filter(|_| self.life == Life::Alive);
        let controls = controls.unwrap_or_default();
        let for_hero = if self.is_cube_flown() { Controls::NONE } else { controls };

        self.run_machines(events);
        self.step_squares(for_hero, events);
        self.dig(for_hero, events);
        let step = self.step_hero(for_hero, events);
        self.step_cube(controls, events);
        self.step_enemies(&step, events);
        self.step_rockets(&step, events);
        self.meet_hazards(&step, events);
        self.touch_pieces(for_hero, &step, events);
    }

    fn status(&self) -> Status {
        let (state, outcome) = match self.life {
            Life::Spawning => ("spawn", Outcome::Playing),
            Life::Alive => return Status { focus: self.flown_cube(), ..Status::from(&self.hero) },
            Life::Dying => ("dying", Outcome::Dead),
            Life::Won { .. } => ("won", Outcome::Won),
        };
        Status { state, outcome, focus: self.flown_cube(), ..Status::from(&self.hero) }
    }

    fn draw(&self, stage: &mut Stage) {
        draw::draw(self, stage);
    }

    fn place(&mut self, feet: Point) {
        self.hero.respawn(feet);
        self.enter(Life::Alive);
    }

    fn reloaded(&self, level: &Level) -> Self {
        let mut game = Self::start(level);
        if self.life == Life::Alive {
            game.place(self.hero.feet());
            game.hero.set_facing(self.hero.facing());
            game.hero.set_velocity(self.hero.velocity());
        }
        let place = self.checkpoint.map(|piece| self.layout.pieces[piece].rect);
        let mut pieces = game.layout.pieces.iter();
        game.checkpoint =
            pieces.position(|piece| piece.kind == Kind::Checkpoint && Some(piece.rect) == place);
        game
    }

    fn terrain(&self) -> Option<&Terrain> {
        Some(&self.world.terrain)
    }

    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        outline::outline(self, add);
    }

    fn clues(&self, clues: &mut Clues) {
        explore::clues(self, clues);
    }

    fn suggest(&self, toward: Point, rng: &mut Rng) -> Option<Recording> {
        explore::suggest(self, toward, rng)
    }

    fn next_level(&self) -> Option<&str> {
        let Life::Won { exit: Some(exit) } = self.life else { return None };
        self.layout.object(exit).target_level()
    }
}

impl Platformer {
    /// How many ticks have been played.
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

    /// The cube's box, if the level has the cube.
    pub fn cube(&self) -> Option<Rect> {
        self.cube.as_ref().map(|cube| cube.rect)
    }

    /// How many pickups have been taken, and how many the level has.
    pub fn pickups(&self) -> (u32, u32) {
        let pickups = self.layout.of_kind(Kind::Pickup);
        pickups.fold((0, 0), |(taken, all), piece| {
            (taken + u32::from(self.marks.is_on(piece)), all + 1)
        })
    }

    fn step_hero(&mut self, controls: Controls, events: &mut Vec<Event>) -> Step {
        let World { terrain, solids, squares } = &mut self.world;
        let step = self.hero.step_among(terrain, solids, squares, controls.into());
        let shown = |event: &Event| self.life != Life::Dying || event.name == Event::SPLASH;
        events.extend(Event::of_step(&step, &self.hero).filter(shown));
        step
    }
}

/// A living character in a game that goes on.
impl From<&Hero> for Status {
    fn from(hero: &Hero) -> Self {
        let state = match hero.motion() {
            Motion::Idle => "idle",
            Motion::Run => "run",
            Motion::Climb => "climb",
            Motion::Swim => "swim",
            _ if hero.is_grounded() => "run",
            _ if hero.velocity().y.signum() < 0 => "jump",
            _ => "fall",
        };
        let (velocity, grounded) = (hero.velocity(), hero.is_grounded());
        Self {
            subpixel: hero.body().remainder(),
            velocity,
            grounded,
            state,
            ..Self::new(hero.rect())
        }
    }
}
