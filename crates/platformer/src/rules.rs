//! [`Platformer`] as the tools see it.

use pixelpond_geom::{Hasher, Point, Rng};
use pixelpond_level::{Error, Kind, Level, Object, Value};
use pixelpond_mask::Placed;
use pixelpond_physics::{Motion, Terrain, Tuning};
use pixelpond_rules::{
    ActorStatus, Button, Clues, Controls, Departure, Errand, Event, Outcome, Outline, Purpose,
    Recording, Rules, SaveData, Stage, Status, Support,
};

use crate::game::{Life, Painter, Platformer};
use crate::kinds::TABLE;
use crate::{explore, names};

impl Rules for Platformer {
    fn start(level: &Level) -> Self {
        Self::new(level, TABLE)
    }

    fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        if self.is_over() {
            *self = Self::start(&self.layout.level);
        }
        if let Some(controls) = self.admit(controls.first().copied().unwrap_or_default(), events) {
            self.play(controls, events, &mut ());
        }
    }

    fn status(&self) -> Status {
        let mut status = Status::from(&self.hero);
        status.is_waiting = self.pages_left() > 0;
        (status.state, status.outcome) = match self.life {
            Life::Spawning => ("spawn", Outcome::Playing),
            Life::Alive => (status.state, Outcome::Playing),
            Life::Dying => ("dying", Outcome::Dead),
            Life::Won { .. } if status.is_waiting => (status.state, Outcome::Playing),
            Life::Won { .. } => ("won", Outcome::Won),
        };
        status.support = Some(match self.hero.motion() {
            _ if self.life == Life::Spawning => Support::Spawning,
            Motion::Climb | Motion::Swim => Support::Hold,
            _ => Support::Nothing,
        });
        status.focus = self.steered.and_then(|id| self.actors.get(id)).map(|it| it.rect());
        status.health = Some(self.health());
        status
    }

    fn draw(&self, stage: &mut Stage) {
        Painter { game: self, layout: &self.layout, stage }.draw_all(&self.status());
    }

    fn buttons() -> Vec<Button> {
        [Button::STANDARD, &[Button::ATTACK]].concat()
    }

    fn can_use(&self, level: &Level, button: Button) -> bool {
        match button {
            Button::DASH => self.hero.tuning().dash,
            Button::CUBE | Button::RECALL => self.cube().is_some(),
            Button::SQUARE => self.layout.has_squares,
            Button::ATTACK => self.can_attack(),
            _ => Self::uses_button(level, button),
        }
    }

    fn place(&mut self, feet: Point) {
        self.hero.respawn(feet);
        self.set_life(Life::Alive);
    }

    fn reloaded(&self, level: &Level) -> Self {
        let mut game = Self::start(level);
        game.take_over(self, level);
        if self.life == Life::Alive {
            game.place(self.hero.feet());
            game.hero.set_facing(self.hero.facing());
            game.hero.set_velocity(self.hero.velocity());
            game.note_doors_at_spawn();
        }
        let mut checkpoints = game.actors.of_kind(Kind::Checkpoint).map(|it| (it.id, it.rect()));
        let same =
            checkpoints.find(|&(_, rect)| self.checkpoint.is_some_and(|(_, old)| old == rect));
        drop(checkpoints);
        game.checkpoint = game.checkpoint.or(same);
        game
    }

    fn terrain(&self) -> Option<&Terrain> {
        Some(&self.world.terrain)
    }

    fn outline(&self, add: &mut dyn FnMut(Outline)) {
        self.shapes(&mut |outline, _| add(outline));
    }

    fn collision_shapes(&self, add: &mut dyn FnMut(Outline, Option<Placed<'_>>)) {
        self.shapes(add);
    }

    fn list_actors(&self, add: &mut dyn FnMut(ActorStatus<'_>)) {
        for actor in self.actors() {
            add(ActorStatus::new(
                actor.id().number().into(),
                actor.class(),
                actor.rect(),
                actor.health(),
            ));
        }
    }

    fn rule_warnings(&self) -> Vec<Error> {
        names::unknown(&self.layout).into_iter().chain(self.trouble_warnings()).collect()
    }

    fn rules_hash(&self) -> Option<u64> {
        let (level, mut hasher) = (&self.layout.level, Hasher::new());
        let hero = &level.settings().hero;
        if level.settings().format() < 2 {
            return None;
        }
        hasher.write(&(hero.health, hero.lives, hero.invulnerable_ticks, self.layout.hero_attack));
        hasher.write(&self.layout.hero_sprite.as_ref().filter(|_| hero.has_pixel_hurtbox));
        // The view decides who is awake.
        hasher.write(&(level.view_size(), level.start_facing()));
        for class in self.layout.own_classes().iter().filter(|class| class.has_stats) {
            hasher.write(&(
                class.spec.kind,
                class.stats,
                class.direction,
                class.figure.as_ref().map(|it| it.hash),
            ));
        }
        // What is said is left out, so that a translation is no change of the rules.
        hasher.write(&level.settings().vars);
        hero.script.iter().for_each(|script| hasher.write(&script.text));
        for class in self.layout.own_classes() {
            let Some(interaction) = &class.interaction else { continue };
            interaction.scripts().for_each(|script| hasher.write(&script.text));
            let written = ["needs", "gives", "tuning"]
                .map(|key| class.properties.get(key).map(Value::to_string));
            hasher.write(&(written, interaction.pages.len() as u64));
        }
        Some(hasher.finish())
    }

    fn rule_errors(&self) -> Vec<Error> {
        self.story.as_ref().map_or_else(Vec::new, |_| self.layout.errors())
    }

    fn next_level(&self) -> Option<&str> {
        self.way_out()?.0
    }

    fn departure(&self) -> Option<Departure> {
        self.bound_for()
    }

    fn save(&self, data: &mut SaveData) {
        self.pack(data);
    }

    fn enter(level: &Level, data: &SaveData) -> Self {
        let mut game = Self::start(level);
        game.unpack(data);
        game
    }

    fn music(&self) -> Option<&str> {
        self.own_music()
    }

    fn purpose_of(object: &Object) -> Option<Purpose> {
        let own = TABLE.iter().find(|spec| Some(spec.kind) == object.kind())?.purpose;
        let is_gift = object.interaction().is_some_and(|it| !it.gift.is_empty());
        if is_gift { Some(Purpose::Opener) } else { own }
    }

    fn clues(&self, clues: &mut Clues) {
        explore::clues(self, clues);
    }

    fn hurry(&mut self) {
        self.allow_dozing();
    }

    fn tuning(&self) -> Option<&Tuning> {
        Some(self.hero.tuning())
    }

    fn errands(&self, add: &mut dyn FnMut(Errand)) {
        self.list_errands(add);
    }

    fn suggest(&self, toward: Point, rng: &mut Rng) -> Option<Recording> {
        explore::suggest(self, toward, rng)
    }
}
