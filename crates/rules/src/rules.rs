//! The trait that a game implements, and over which every tool is written.

use pixelpond_geom::{Point, Rng, StableHash};
use pixelpond_level::{Error, Kind, Level, Object};
use pixelpond_mask::Placed;
use pixelpond_physics::{Terrain, Tuning};

use crate::{
    ActorStatus, Button, Clues, Controls, Departure, Errand, Event, Outcome, Outline, Purpose,
    Recording, SaveData, Stage, Status,
};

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

    /// Whether `button` does something in `level` as it starts.
    fn uses_button(level: &Level, button: Button) -> bool {
        match button {
            Button::DASH => level.tuning().dash,
            Button::CUBE | Button::RECALL => level.has_cube(),
            Button::SQUARE => level.has_squares(),
            Button::ATTACK => level.settings().hero.attack.is_some(),
            _ => true,
        }
    }

    /// Whether `button` does something as the game stands now in `level`, so that it gets a hint, a
    /// touch button and a row under Controls. It is asked on every frame.
    fn can_use(&self, level: &Level, button: Button) -> bool {
        Self::uses_button(level, button)
            || button == Button::DASH && self.tuning().is_some_and(|it| it.dash)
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

    /// As [`outline`](Self::outline), with the pixels of each shape that is not all of its box.
    fn collision_shapes(&self, add: &mut dyn FnMut(Outline, Option<Placed<'_>>)) {
        self.outline(&mut |outline| add(outline, None));
    }

    /// Lists all that acts, for `replay --actors`.
    fn list_actors(&self, add: &mut dyn FnMut(ActorStatus<'_>)) {
        let _ = add;
    }

    /// What the designer should be told: a name in the settings that these rules have no use for,
    /// or a limit that play has run into. The program asks now and then, and prints each once.
    fn rule_warnings(&self) -> Vec<Error> {
        Vec::new()
    }

    /// What has gone so wrong that the game is not the one its designer wrote, such as a script that
    /// does not compile or has failed. `play` shows these and goes on; a replay ends at the first.
    /// It is asked after every tick.
    fn rule_errors(&self) -> Vec<Error> {
        Vec::new()
    }

    /// A hash of what these rules took from the settings and the art, if that decides the game.
    /// A recording keeps it, so that a replay can say that the rules have changed.
    fn rules_hash(&self) -> Option<u64> {
        None
    }

    /// The level that the exit just reached names, if it names one.
    fn next_level(&self) -> Option<&str> {
        None
    }

    /// Where the game is to go now. By default a won level is left by its exit.
    fn departure(&self) -> Option<Departure> {
        let is_won = self.status().outcome == Outcome::Won;
        is_won.then(|| Departure::Exit(self.next_level().map(str::to_owned)))
    }

    /// Puts what outlasts this level into `data`, which holds the last save. It is called on leaving
    /// the level, and at each [`Event::SAVE`].
    fn save(&self, data: &mut SaveData) {
        let _ = data;
    }

    /// The game at tick 0 of `level`, come to through a door or an exit, or from a save. By default
    /// it takes only the [place](SaveData::place) from `data`.
    fn enter(level: &Level, data: &SaveData) -> Self {
        let mut game = Self::start(level);
        data.place(level).into_iter().for_each(|door| game.place(door.rect.bottom_center()));
        game
    }

    /// The entry of `[sounds]` that loops in place of the level's music. Any other name is silence.
    fn music(&self) -> Option<&str> {
        None
    }

    /// What an object of the level is to the route search. By default, what its kind's name
    /// suggests.
    fn purpose_of(object: &Object) -> Option<Purpose> {
        match object.kind()? {
            Kind::Exit => Some(Purpose::Exit),
            Kind::Key | Kind::Switch => Some(Purpose::Opener),
            Kind::Checkpoint | Kind::Pickup => Some(Purpose::Bonus),
            Kind::Start | Kind::Cube | Kind::Squares | Kind::Square => None,
            Kind::Gate | Kind::Spring | Kind::Sign | Kind::Barrier => None,
            _ => Some(Purpose::Timing),
        }
    }

    /// Tells the route search what matters besides the character's position and
    /// speed, such as a key in hand. By default it guesses from the outline and the terrain.
    fn clues(&self, clues: &mut Clues) {
        // A key or a door that goes is one box fewer in the outline.
        let (mut solids, mut sensors) = (0, 0);
        self.outline(&mut |outline| match outline {
            Outline::Solid(_) => solids += 1,
            Outline::Sensor(_) => sensors += 1,
            Outline::Hazard(_) | Outline::Hurtbox(_) => {}
        });
        clues.maybe_progress(&(solids, sensors, self.terrain().map(Terrain::edits_hash)));
    }

    /// Says that this copy, and its clones, will only be stepped and asked for their status and
    /// clues. So it may put off whatever cannot change those, or its events.
    #[doc(hidden)]
    fn hurry(&mut self) {}

    /// The character's tuning as it is now, if play can change it. The route search tries the moves
    /// that this has.
    fn tuning(&self) -> Option<&Tuning> {
        None
    }

    /// Lists for the search of a whole game what is worth doing now, besides leaving by an exit.
    /// Without this it still finds what changes the [`Clues::progress`].
    fn errands(&self, add: &mut dyn FnMut(Errand)) {
        let _ = add;
    }

    /// Gives the route search inputs that may help to get from here `toward` a point, and that it
    /// would not hit on by chance, such as flying the cube there. It asks many times where it is
    /// stuck, so vary the answer with `rng`.
    fn suggest(&self, toward: Point, rng: &mut Rng) -> Option<Recording> {
        let _ = (toward, rng);
        None
    }
}
