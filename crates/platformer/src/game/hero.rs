//! The hero among the actors: health, the attack, and the animation that is shown.

use pixelpond_geom::stable_hash;
use pixelpond_level::{HeroSettings, Pose};
use pixelpond_physics::{self as physics, Floor, Motion, Step};
use pixelpond_rules::{Button, Event, Status};

use super::{Cause, Harm, Life, Platformer, Turn};
use crate::pool::Target;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Vitals {
    pub health: u32,
    pub most_health: u32,
    /// With the one that is being lived. `None` for no end of them.
    pub lives: Option<u32>,
    /// The ticks of the last hit that the hero lived through, and of the last attack.
    pub hurt_at: Option<u32>,
    pub attacked_at: Option<u32>,
}

stable_hash!(Vitals { health, most_health, lives, hurt_at, attacked_at });

impl Vitals {
    /// Those of a hero who dies at a touch, and always comes back.
    pub const PLAIN: Self =
        Self { health: 1, most_health: 1, lives: None, hurt_at: None, attacked_at: None };

    pub fn new(settings: &HeroSettings) -> Self {
        Self {
            health: settings.health,
            most_health: settings.health,
            lives: settings.lives,
            ..Self::PLAIN
        }
    }
}

impl Platformer {
    /// The hero's health: 0 while dying.
    pub fn health(&self) -> u32 {
        if self.life == Life::Dying { 0 } else { self.vitals.health }
    }

    /// The health that the hero spawns with.
    pub fn max_health(&self) -> u32 {
        self.vitals.most_health
    }

    /// Sets the hero's health and the most that it can be. Both are at least 1; to take the last
    /// of it, use [`hurt`](Self::hurt).
    pub fn set_health(&mut self, health: u32, max_health: u32) {
        self.vitals.most_health = max_health.max(1);
        self.vitals.health = health.clamp(1, self.vitals.most_health);
    }

    /// How many lives the hero has, with the one being lived. `None` if they are unlimited.
    pub fn lives(&self) -> Option<u32> {
        self.vitals.lives
    }

    /// Sets what [`lives`](Self::lives) gives.
    pub fn set_lives(&mut self, lives: Option<u32>) {
        self.vitals.lives = lives;
    }

    /// Whether the hero has just been hit, and so is hurt only by what is lethal.
    pub fn is_invulnerable(&self) -> bool {
        let ticks = self.layout.level.settings().hero.invulnerable_ticks;
        self.vitals.hurt_at.is_some_and(|at| self.tick.wrapping_sub(at) < ticks.max(1))
    }

    /// A flinch or an attack that the hero's sprite has, and how far into it the hero is.
    pub(super) fn hero_action(&self) -> Option<(&'static str, u32)> {
        let sprite = self.layout.hero_sprite.as_ref().filter(|_| self.life == Life::Alive)?;
        let actions = [("hurt", self.vitals.hurt_at), ("attack", self.vitals.attacked_at)];
        actions.into_iter().find_map(|(tag, at)| {
            let age = self.tick.wrapping_sub(at?);
            (u64::from(age) < sprite.find(tag)?.ticks()).then_some((tag, age))
        })
    }

    /// The tag for what the hero is doing.
    pub(super) fn hero_doing(&self) -> &'static str {
        match (self.life, self.hero.motion()) {
            (Life::Alive, Motion::WallSlide) => "slide",
            (Life::Alive, Motion::Dash) => "dash",
            (Life::Alive, _) => Status::from(&self.hero).state,
            // A level opens with its hero there, which a picture of tick 0 should show.
            (Life::Spawning, _) if self.life_since == 0 => "idle",
            (Life::Spawning, _) => "spawn",
            (Life::Dying, _) => "dying",
            (Life::Won { .. }, _) if self.is_in_doorway() => "idle",
            (Life::Won { .. }, _) => "won",
        }
    }

    /// The frame that the hero shows, if the hero is hurt by its pixels.
    #[inline]
    pub(crate) fn hero_pose(&self) -> Option<Pose<'_>> {
        let (tag, since) = self.hero_tag?;
        let (tag, age) = self.hero_action().unwrap_or((tag, self.tick.wrapping_sub(since)));
        let clip = self.layout.hero_sprite.as_ref()?.clip(tag);
        Some(clip.pose(age.into(), self.hero.feet(), self.hero.facing()))
    }

    /// Whether the hero has an attack, and what that needs.
    pub(crate) fn can_attack(&self) -> bool {
        self.layout.hero_attack.is_some_and(|it| self.allows(&self.layout.classes[it as usize]))
    }
}

impl Turn<'_> {
    #[inline]
    pub(super) fn step_hero(&mut self) -> Step {
        let game = &mut *self.game;
        if self.layout.level.floors().next().is_some() {
            let under =
                game.hero.is_grounded().then(|| self.layout.level.floor_under(game.hero.rect()));
            game.hero.set_floor(under.unwrap_or(Floor::PLAIN));
        }
        let World { terrain, solids, squares } = &mut game.world;
        let step = game.hero.step_among(terrain, solids, squares, self.hero_controls.into());
        let is_shown = |event: &Event| game.life != Life::Dying || event.name == Event::SPLASH;
        self.events.extend(Event::of_step(&step, &game.hero).filter(is_shown));
        if game.hero_tag.is_some_and(|(tag, _)| tag != game.hero_doing()) {
            game.hero_tag = Some((game.hero_doing(), game.tick));
        }
        step
    }

    pub(super) fn attack_as_hero(&mut self) {
        if let Some(class) = self.layout.hero_attack
            && self.hero_controls.presses(Button::ATTACK, self.game.held)
            && self.game.can_attack()
            && let Some(hero) = self.game.as_spawner(Target::Hero)
        {
            self.game.vitals.attacked_at = Some(self.game.tick);
            self.report(Event::ATTACK, hero.body);
            self.spawn_from(hero, class, None);
        }
    }

    /// Spikes, a crush and a fall kill whatever the hero's health.
    pub(super) fn meet_terrain(&mut self) {
        let is_crush = |event: &physics::Event| matches!(event, physics::Event::Crushed { .. });
        let causes = [
            (self.hero_step().events().iter().any(is_crush), Cause::Crush),
            (self.layout.is_lost(self.game.hero.rect()), Cause::Fall),
            (self.hurtbox_touches_hazard(), Cause::Hazard),
        ];
        for (_, cause) in causes.into_iter().filter(|(applies, _)| *applies) {
            let at = self.game.hero.center();
            self.harm(Harm { target: Target::Hero, source: None, cause, amount: Harm::LETHAL, at });
        }
    }
}
