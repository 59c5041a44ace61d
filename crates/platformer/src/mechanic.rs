//! Adding one idea to the ready-made rules without copying them.

use pixelpond_geom::{Hasher, Point, Rng, StableHash};
use pixelpond_level::{Error, Level, Object};
use pixelpond_mask::Placed;
use pixelpond_physics::{Terrain, Tuning};
use pixelpond_rules::{
    ActorStatus, Button, Clues, Controls, Departure, Errand, Event, Outline, Purpose, Recording,
    Rules, SaveData, Stage, Status,
};

use crate::game::{Harm, Hooks, Platformer};
use crate::pool::ActorId;

/// An entity or a move of your own, on top of [`Platformer`]. Play it as [`With<Yours>`](With).
///
/// Like all state it is a plain value with a stable hash, so it is rewound, recorded and searched
/// along with the rest.
///
/// ```
/// use pixelpond_geom::stable_hash;
/// use pixelpond_level::Level;
/// use pixelpond_platformer::{Mechanic, Platformer, With};
/// use pixelpond_rules::{Button, Controls, Event, Rules};
///
/// const BOOST: Button = Button::custom(0, "boost", &["B"]);
///
/// #[derive(Clone)]
/// struct Jetpack { fuel: u32 }
/// stable_hash!(Jetpack { fuel });
///
/// impl Mechanic for Jetpack {
///     fn buttons() -> Vec<Button> {
///         vec![BOOST]
///     }
///
///     fn start(_: &Level, _: &mut Platformer) -> Self {
///         Self { fuel: 60 }
///     }
///
///     fn step(&mut self, game: &mut Platformer, controls: Controls, _: &mut Vec<Event>) {
///         if controls.holds(BOOST) && self.fuel > 0 {
///             self.fuel -= 1;
///             game.hero_mut().launch(8);
///         }
///     }
/// }
///
/// let mut game = With::<Jetpack>::start(&Level::from_text("P\n#")?);
/// (0..60).for_each(|_| game.step(&[BOOST.into()], &mut Vec::new()));
/// assert!(game.status().body.y < -50);
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
pub trait Mechanic: Clone + StableHash + Send + Sync + 'static {
    /// As [`Rules::USES_POINTER`].
    const USES_POINTER: bool = false;

    /// Its state at tick 0. Find its entities in `level.objects()`.
    fn start(level: &Level, game: &mut Platformer) -> Self;

    /// Runs after the ready-made rules in each tick. `events` already holds theirs.
    fn step(&mut self, game: &mut Platformer, controls: Controls, events: &mut Vec<Event>);

    /// Runs before the ready-made rules in each tick, and may change what they take to be held.
    fn before_step(
        &mut self,
        game: &mut Platformer,
        controls: &mut Controls,
        events: &mut Vec<Event>,
    ) {
        let _ = (game, controls, events);
    }

    /// Gives a class a move of its own. It is asked about each awake actor that has a class under
    /// `[actors]` or that a mechanic has spawned or changed. Move that with
    /// [`Platformer::actor_mut`] and return true, or return false to leave it to its `move`.
    fn move_actor(&mut self, game: &mut Platformer, id: ActorId) -> bool {
        let _ = (game, id);
        false
    }

    /// Sees all harm before it is done. Return it, changed or not, or `None` to veto it.
    fn harm(&mut self, game: &Platformer, harm: Harm) -> Option<Harm> {
        let _ = game;
        Some(harm)
    }

    /// Puts what outlasts the level into `data`: at each checkpoint, door and exit.
    fn save(&self, data: &mut SaveData) {
        let _ = data;
    }

    /// Takes back what [`save`](Self::save) kept, right after [`start`](Self::start). The save may be
    /// from an earlier version of the game, so any value may be missing.
    fn restore(&mut self, game: &mut Platformer, data: &SaveData) {
        let _ = (game, data);
    }

    /// Its own buttons, beside the standard ones.
    fn buttons() -> Vec<Button> {
        Vec::new()
    }

    /// Draws after the ready-made rules.
    fn draw(&self, game: &Platformer, stage: &mut Stage) {
        let _ = (game, stage);
    }

    /// Adds to the standard effect of an event.
    fn show(&self, event: &Event, stage: &mut Stage) {
        let _ = (event, stage);
    }

    /// As [`Rules::outline`].
    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        let _ = add;
    }

    /// Adds to the ready-made rules' [`Rules::clues`]. By default the search tries the directions
    /// everywhere, and takes your whole state for progress if it has only a few values.
    fn clues(&self, clues: &mut Clues) {
        clues.maybe_progress(self);
        [Button::UP, Button::DOWN, Button::DASH]
            .into_iter()
            .for_each(|button| clues.try_button(button));
    }

    /// As [`Rules::suggest`]. These take turns with the ready-made rules' suggestions.
    fn suggest(&self, game: &Platformer, toward: Point, rng: &mut Rng) -> Option<Recording> {
        let _ = (game, toward, rng);
        None
    }
}

/// Two mechanics at once; nest pairs for more.
impl<A: Mechanic, B: Mechanic> Mechanic for (A, B) {
    const USES_POINTER: bool = A::USES_POINTER || B::USES_POINTER;

    fn buttons() -> Vec<Button> {
        [A::buttons(), B::buttons()].concat()
    }

    fn start(level: &Level, game: &mut Platformer) -> Self {
        (A::start(level, game), B::start(level, game))
    }

    fn step(&mut self, game: &mut Platformer, controls: Controls, events: &mut Vec<Event>) {
        self.0.step(game, controls, events);
        self.1.step(game, controls, events);
    }

    fn before_step(
        &mut self,
        game: &mut Platformer,
        controls: &mut Controls,
        events: &mut Vec<Event>,
    ) {
        self.0.before_step(game, controls, events);
        self.1.before_step(game, controls, events);
    }

    fn move_actor(&mut self, game: &mut Platformer, id: ActorId) -> bool {
        self.0.move_actor(game, id) || game.actor(id).is_some() && self.1.move_actor(game, id)
    }

    fn harm(&mut self, game: &Platformer, harm: Harm) -> Option<Harm> {
        self.1.harm(game, self.0.harm(game, harm)?)
    }

    fn save(&self, data: &mut SaveData) {
        self.0.save(data);
        self.1.save(data);
    }

    fn restore(&mut self, game: &mut Platformer, data: &SaveData) {
        self.0.restore(game, data);
        self.1.restore(game, data);
    }

    fn draw(&self, game: &Platformer, stage: &mut Stage) {
        self.0.draw(game, stage);
        self.1.draw(game, stage);
    }

    fn show(&self, event: &Event, stage: &mut Stage) {
        self.0.show(event, stage);
        self.1.show(event, stage);
    }

    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        self.0.outline(add);
        self.1.outline(add);
    }

    fn clues(&self, clues: &mut Clues) {
        self.0.clues(clues);
        self.1.clues(clues);
    }

    fn suggest(&self, game: &Platformer, toward: Point, rng: &mut Rng) -> Option<Recording> {
        either(
            rng,
            |rng| self.0.suggest(game, toward, rng),
            |rng| self.1.suggest(game, toward, rng),
        )
    }
}

struct Hooked<'a, M>(&'a mut M);

impl<M: Mechanic> Hooks for Hooked<'_, M> {
    fn move_actor(&mut self, game: &mut Platformer, id: ActorId) -> bool {
        self.0.move_actor(game, id)
    }

    fn harm(&mut self, game: &Platformer, harm: Harm) -> Option<Harm> {
        self.0.harm(game, harm)
    }
}

/// The ready-made rules with a [`Mechanic`] added.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct With<M> {
    /// The ready-made part.
    pub game: Platformer,
    /// Your part.
    pub mechanic: M,
}

impl<M: Mechanic> StableHash for With<M> {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&(&self.game, &self.mechanic));
    }
}

impl<M: Mechanic> With<M> {
    fn added_to(mut game: Platformer, level: &Level) -> Self {
        Self { mechanic: M::start(level, &mut game), game }
    }
}

impl<M: Mechanic> Rules for With<M> {
    const USES_POINTER: bool = M::USES_POINTER;

    fn start(level: &Level) -> Self {
        Self::added_to(Platformer::start(level), level)
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        if self.game.is_over() {
            *self = Self::start(&self.game.layout.level);
        }
        let Self { game, mechanic } = self;
        let Some(mut controls) = game.admit(controls.first().copied().unwrap_or_default(), events)
        else {
            return;
        };
        mechanic.before_step(game, &mut controls, events);
        game.play(controls, events, &mut Hooked(mechanic));
        mechanic.step(game, controls, events);
        if !game.pending.is_empty() {
            game.with_turn(events, &mut Hooked(mechanic), |turn| turn.deal_pending());
        }
    }

    fn status(&self) -> Status {
        self.game.status()
    }

    fn draw(&self, stage: &mut Stage) {
        self.game.draw(stage);
        self.mechanic.draw(&self.game, stage);
    }

    fn buttons() -> Vec<Button> {
        Button::distinct(&[Platformer::buttons(), M::buttons()].concat())
    }

    fn can_use(&self, level: &Level, button: Button) -> bool {
        self.game.can_use(level, button)
    }

    fn show(&self, event: &Event, stage: &mut Stage) {
        self.game.show(event, stage);
        self.mechanic.show(event, stage);
    }

    fn place(&mut self, feet: Point) {
        self.game.place(feet);
    }

    fn reloaded(&self, level: &Level) -> Self {
        let (mut new, mut data) =
            (Self::added_to(self.game.reloaded(level), level), SaveData::default());
        self.mechanic.save(&mut data);
        new.mechanic.restore(&mut new.game, &data);
        new
    }

    fn departure(&self) -> Option<Departure> {
        self.game.departure()
    }

    fn save(&self, data: &mut SaveData) {
        self.game.save(data);
        self.mechanic.save(data);
    }

    fn enter(level: &Level, data: &SaveData) -> Self {
        let Self { mut game, mut mechanic } = Self::start(level);
        game.unpack(data);
        mechanic.restore(&mut game, data);
        Self { game, mechanic }
    }

    fn music(&self) -> Option<&str> {
        self.game.music()
    }

    fn rule_errors(&self) -> Vec<Error> {
        self.game.rule_errors()
    }

    fn terrain(&self) -> Option<&Terrain> {
        self.game.terrain()
    }

    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        self.game.outline(add);
        self.mechanic.outline(add);
    }

    fn collision_shapes(&self, add: &mut dyn FnMut(Outline, Option<Placed<'_>>)) {
        self.game.collision_shapes(add);
        self.mechanic.outline(&mut |outline| add(outline, None));
    }

    fn list_actors(&self, add: &mut dyn FnMut(ActorStatus<'_>)) {
        self.game.list_actors(add);
    }

    /// The mechanic may have a use for any sprite or sound, so no name is warned of.
    fn rule_warnings(&self) -> Vec<Error> {
        self.game.trouble_warnings().collect()
    }

    fn rules_hash(&self) -> Option<u64> {
        self.game.rules_hash()
    }

    fn purpose_of(object: &Object) -> Option<Purpose> {
        Platformer::purpose_of(object)
    }

    fn clues(&self, clues: &mut Clues) {
        self.game.clues(clues);
        self.mechanic.clues(clues);
    }

    fn tuning(&self) -> Option<&Tuning> {
        self.game.tuning()
    }

    fn errands(&self, add: &mut dyn FnMut(Errand)) {
        self.game.errands(add);
    }

    fn suggest(&self, toward: Point, rng: &mut Rng) -> Option<Recording> {
        let Self { game, mechanic } = self;
        either(rng, |rng| game.suggest(toward, rng), |rng| mechanic.suggest(game, toward, rng))
    }

    fn next_level(&self) -> Option<&str> {
        self.game.next_level()
    }
}

/// Asks one of the two at random, and the other if that has nothing.
fn either<T>(
    rng: &mut Rng,
    a: impl Fn(&mut Rng) -> Option<T>,
    b: impl Fn(&mut Rng) -> Option<T>,
) -> Option<T> {
    if rng.chance(1, 2) { a(rng).or_else(|| b(rng)) } else { b(rng).or_else(|| a(rng)) }
}
