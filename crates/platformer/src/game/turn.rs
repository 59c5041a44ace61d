//! One tick: what is at hand during it, and the order of things in it.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_physics::Step;
use pixelpond_rules::{Controls, Event};

use super::{Harm, Layout, Life, Phase, Platformer};
use crate::pool::{ActorId, Layers, Set};

/// The places in a tick where a mechanic has its say.
pub(crate) trait Hooks {
    fn move_actor(&mut self, game: &mut Platformer, id: ActorId) -> bool;
    fn harm(&mut self, game: &Platformer, harm: Harm) -> Option<Harm>;
}

impl Hooks for () {
    fn move_actor(&mut self, _: &mut Platformer, _: ActorId) -> bool {
        false
    }

    fn harm(&mut self, _: &Platformer, harm: Harm) -> Option<Harm> {
        Some(harm)
    }
}

pub(crate) struct Turn<'a> {
    pub layout: &'a Layout,
    pub game: &'a mut Platformer,
    pub events: &'a mut Vec<Event>,
    pub(super) hooks: &'a mut dyn Hooks,
    /// What the player holds; nothing unless the hero is alive.
    pub controls: Controls,
    /// The same, or nothing while the player steers something else.
    pub hero_controls: Controls,
    /// The hero's, once it has been taken.
    step: Option<&'a Step>,
    /// How far the hero has come in this tick, lifts included.
    pub(super) hero_moved: Point,
    /// What the hero has touched, to be acted on when all else has been.
    pub checkpoint: Option<usize>,
    pub exit: Option<usize>,
}

impl Platformer {
    #[inline]
    pub(crate) fn with_turn<R>(
        &mut self,
        events: &mut Vec<Event>,
        hooks: &mut dyn Hooks,
        play: impl FnOnce(&mut Turn) -> R,
    ) -> R {
        let layout = self.caches.layout.take().unwrap_or_else(|| self.layout.clone());
        let result = play(&mut Turn {
            layout: &layout,
            game: self,
            events,
            hooks,
            controls: Controls::NONE,
            hero_controls: Controls::NONE,
            step: None,
            hero_moved: Point::ZERO,
            checkpoint: None,
            exit: None,
        });
        self.caches.layout = Some(layout);
        result
    }

    /// Gives the controls to play a tick with, or `None` while a talk or a hit holds the game still.
    #[inline]
    pub(crate) fn admit(
        &mut self,
        controls: Controls,
        events: &mut Vec<Event>,
    ) -> Option<Controls> {
        let controls = self.listen(controls, events)?;
        self.freeze.thaw(controls, self.held)
    }

    pub(crate) fn play(
        &mut self,
        controls: Controls,
        events: &mut Vec<Event>,
        hooks: &mut dyn Hooks,
    ) {
        self.tick = self.tick.wrapping_add(1);
        self.pass_time(events);
        self.with_turn(events, hooks, |turn| {
            turn.controls = if turn.game.life == Life::Alive { controls } else { Controls::NONE };
            turn.hero_controls =
                if turn.game.steered.is_some() { Controls::NONE } else { turn.controls };
            turn.play();
        });
    }
}

impl<'a> Turn<'a> {
    fn play(&mut self) {
        self.tick_scripts();
        self.deal_pending();
        self.step_kinds(Phase::Machines);
        self.step_by_stats(Phase::Machines);
        self.game.world.solids.step();
        self.layout.before_hero.iter().for_each(|run| run(self));
        self.dig();
        let before = self.game.hero.position();
        let step = self.step_hero();
        self.hero_moved = self.game.hero.position() - before;
        let (game, events, hooks) = (&mut *self.game, &mut *self.events, &mut *self.hooks);
        Turn { game, events, hooks, step: Some(&step), ..*self }.answer_hero();
    }

    fn answer_hero(&mut self) {
        self.step_kinds(Phase::AfterHero);
        self.step_by_stats(Phase::AfterHero);
        self.attack_as_hero();
        self.deal_pending();
        self.fight();
        self.meet();
        self.game.actors.end_sweep();
        self.meet_terrain();
        self.touch_sensors();
        self.settle();
        self.game.held = self.hero_controls;
    }

    fn step_kinds(&mut self, phase: Phase) {
        let layout = self.layout;
        for spec in &layout.stepped[phase as usize] {
            let (kind, mut from) = (Set::of(spec.kind), 0);
            if spec.waits_for_hero && self.game.actors.may_have(kind) {
                self.step_those_astir(spec.kind);
                continue;
            }
            while let Some(slot) = self.game.actors.next(kind, from) {
                from = slot + 1;
                self.step_by_kind(slot);
            }
        }
    }

    #[inline]
    fn step_by_kind(&mut self, slot: usize) {
        let (layout, actor) = (self.layout, &self.game.actors[slot]);
        if actor.is_here() {
            layout.class(actor).behaviour.step(slot, self);
        }
    }

    /// Of a kind that [waits for the hero](super::Spec::waits_for_hero), so that the rest cost nothing.
    fn step_those_astir(&mut self, kind: Kind) {
        let mut astir = std::mem::take(&mut self.game.caches.astir);
        self.game.actors.each_near(Layers::ALL, self.game.hero.rect().grown(1, 1), |actor| {
            if let (true, Err(place)) = (actor.kind == kind, astir.binary_search(&actor.id)) {
                astir.insert(place, actor.id);
            }
        });
        astir.retain(|&id| {
            if self.game.actors.get(id).is_some_and(|it| it.kind == kind) {
                self.step_by_kind(id.slot());
            }
            self.game.actors.get(id).is_some_and(|it| it.mark.on)
        });
        self.game.caches.astir = astir;
    }

    /// The hero's step in this tick.
    ///
    /// # Panics
    /// Before [`Phase::AfterHero`].
    #[inline]
    pub fn hero_step(&self) -> &'a Step {
        self.step.expect("only a kind that steps after the hero asks for that step")
    }

    /// Reports something that happens at the middle of `rect`.
    pub fn report(&mut self, name: &'static str, rect: Rect) {
        self.events.push(Event::new(name, rect.center()));
    }
}
