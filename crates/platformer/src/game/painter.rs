//! Drawing the actors and the hero, back to front, and what several kinds draw alike.

use pixelpond_geom::{Angle, Point, Rect, Size, Vector};
use pixelpond_level::Kind;
use pixelpond_physics::Role;
use pixelpond_render::{Color, Light};
use pixelpond_rules::palette::{CREAM, GOLD, INK};
use pixelpond_rules::{Fit, Look, Stage, Status};

use super::{Class, Layout, Life, Platformer};
use crate::pool::{ActorState, Presence};

/// The light of things that are good to reach.
pub(crate) const WARM: Color = GOLD.with_alpha(150);
/// The alpha of a gate or block that is away and will be back.
pub(crate) const GHOST: u8 = 44;
/// For how many ticks a hit shows white, and half of a blink.
const FLASH_TICKS: u32 = 4;
/// How long a taken prize rises.
pub(super) const PRIZE_TICKS: u32 = 14;
/// Longer tracks are left unmarked.
const MOST_DOTS: i32 = 512;
/// How far over water a prize's reflection is dimmed.
const MIRRORED_TILES: i32 = 10;
const LABEL_TILES: i32 = 12;
/// No actor's number is this.
const HERO_ID: u64 = 1 << 32;

/// White that fades from `alpha` to nothing over `ticks`.
pub(crate) fn fading(alpha: u8, age: u32, ticks: u32) -> Color {
    Color::WHITE.with_alpha((u32::from(alpha) * ticks.saturating_sub(age) / ticks) as u8)
}

/// Of the project's own actors, only shots and swings are drawn over the hero.
pub(crate) fn covers_hero(actor: &ActorState) -> bool {
    actor.kind != Kind::Actor || actor.stats.movement.is_attack()
}

pub(crate) struct Painter<'a> {
    pub game: &'a Platformer,
    pub layout: &'a Layout,
    pub stage: &'a mut Stage,
}

impl<'a> Painter<'a> {
    pub fn draw_all(&mut self, status: &Status) {
        let Self { game, layout, .. } = *self;
        for spec in &layout.drawn {
            game.actors.of_kind(spec.kind).for_each(|actor| self.actor(actor, false));
        }
        self.hero(status);
        for spec in layout.drawn.iter().filter(|spec| spec.draws_in_front) {
            game.actors.of_kind(spec.kind).for_each(|actor| self.actor(actor, true));
        }
        self.stage.end_actor();
        self.hud();
        self.talk();
    }

    fn actor(&mut self, actor: &ActorState, is_in_front: bool) {
        let (class, tick) = (self.layout.class(actor), self.game.tick);
        if actor.presence == Presence::Beaten && self.age(actor) >= class.dying_ticks() {
            return;
        }
        self.stage.begin_actor(actor.id.number().into(), actor.rect());
        self.shine(
            class.light.filter(|_| actor.is_here() && !is_in_front),
            actor.rect(),
            actor.id.number(),
        );
        match class.pose(actor) {
            pose if actor.presence == Presence::Taken
                && !matches!(actor.kind, Kind::Pickup | Kind::Key) =>
            {
                if let Some(pose) = pose.filter(|_| !is_in_front && self.age(actor) < PRIZE_TICKS) {
                    let (rise, tint) = self.taking(actor);
                    let sprite = self.stage.pose(pose);
                    (sprite.position.y, sprite.tint) = (sprite.position.y - rise, tint);
                }
            }
            Some(pose) if is_in_front == (class.spec.draws_in_front && covers_hero(actor)) => {
                self.stage.pose(pose);
            }
            Some(_) => {}
            None if is_in_front => class.behaviour.draw_in_front(actor, self),
            None => class.behaviour.draw(actor, self),
        }
        if actor.hit.is_some_and(|hit| tick.wrapping_sub(hit.tick) < FLASH_TICKS) {
            self.stage.flash();
        }
        let is_prize = matches!(actor.kind, Kind::Pickup | Kind::Key) || class.has_gift();
        let below = Rect { h: MIRRORED_TILES * self.layout.tile, ..actor.rect() };
        if is_prize && actor.is_here() && self.game.world.terrain.touches(Role::Water, below) {
            self.stage.dim_reflection();
        }
    }

    fn hero(&mut self, status: &Status) {
        let game = self.game;
        self.stage.begin_actor(HERO_ID, status.body);
        self.shine(self.layout.hero_light, status.body, 0);
        let since_hurt =
            game.vitals.hurt_at.map(|at| game.tick.wrapping_sub(at)).filter(|_| game.is_alive());
        let is_between_blinks = |age: u32| age / FLASH_TICKS % 2 == 1 || self.stage.is_calm();
        let is_dim = game.is_invulnerable() && since_hurt.is_some_and(is_between_blinks);
        let dimmed = if self.stage.is_calm() { 150 } else { 70 };
        let sprite = match game.hero_pose() {
            Some(pose) => self.stage.pose(pose),
            None => {
                let look = self.stage.hero_look(status).mirrored(game.hero.facing() < 0);
                let look = match (game.hero_action(), game.hero_doing()) {
                    (Some((tag, age)), _) => look.tag(tag).age(age.into()),
                    (None, tag) if game.life != Life::Alive => {
                        look.tag(tag).age(game.life_age().into())
                    }
                    (None, tag) if tag != status.state => look.tag(tag),
                    _ => look,
                };
                self.stage.sprite(look, status.body)
            }
        };
        if is_dim {
            sprite.tint.a = dimmed;
        } else if since_hurt.is_some_and(|age| age < FLASH_TICKS) {
            self.stage.flash();
        }
    }

    fn shine(&mut self, light: Option<Light>, body: Rect, phase: u32) {
        if let Some(mut light) = light {
            (light.position, light.phase) = (body.center(), phase);
            self.stage.light(light);
        }
    }

    pub fn class(&self, actor: &ActorState) -> &'a Class {
        self.layout.class(actor)
    }

    /// The actor's sprite: its class's own, or else the one called `name`.
    pub fn look(&self, name: &'static str, actor: &ActorState) -> Look<'a> {
        let class = self.class(actor);
        let look = Look::new(class.sprite.as_deref().unwrap_or(name));
        class.pictured.map_or(look, |object| look.object(object))
    }

    /// Says that the sprites which follow are of a part of `actor` that moves by itself.
    pub fn begin_part(&mut self, actor: &ActorState, part: Rect) {
        self.stage.begin_actor(2 * HERO_ID + u64::from(actor.id.number()), part);
    }

    /// Names an actor's class above it, while the hero is near enough to care.
    pub fn label(&mut self, actor: &ActorState) {
        let (rect, near) = (actor.rect(), LABEL_TILES * self.layout.tile);
        let is_prompted = self.game.within_reach().is_some_and(|it| it.id == actor.id);
        if rect.grown(near, near).overlaps(self.game.hero.rect()) && !is_prompted {
            self.stage.text(&self.class(actor).name, (rect.center().x, rect.y - 2));
        }
    }

    /// Ticks since its mark last changed.
    pub fn age(&self, actor: &ActorState) -> u32 {
        actor.mark.age(self.game.tick)
    }

    /// The engine's art is stretched to what collides; other art is left as it was drawn.
    pub fn filling<'l>(&self, look: Look<'l>) -> Look<'l> {
        look.fit(if self.stage.shows_engine_art(look) { Fit::Stretched } else { Fit::Centered })
    }

    /// A halo `tiles` across, for an actor that wears the engine's art.
    pub fn halo(&mut self, look: Look<'_>, center: Point, tiles: i32, color: Color) {
        if self.stage.shows_engine_art(look) {
            self.stage.glow(center, tiles * self.layout.tile, color);
        }
    }

    /// A warm halo around the lamp of a door or a post.
    pub fn lamp(&mut self, look: Look<'_>, rect: Rect, tiles: i32) {
        self.halo(
            look,
            rect.bottom_center() - Point::new(0, self.layout.tile * 5 / 8),
            tiles,
            WARM,
        );
    }

    /// Dots along an actor's path from `start`, so that the player knows where it will go.
    pub fn track(&mut self, actor: &ActorState, start: Point) {
        let Some(object) = self.class(actor).object else { return };
        let (object, dot) = (&self.layout.level.objects()[object], self.stage.art_pixel());
        let (path, home) = (&object.path, object.path.first().filter(|_| object.path_loops));
        for (&from, &to) in path.iter().zip(path.iter().skip(1).chain(home)) {
            let (from, along) = (start + (from - path[0]), Vector::from(to - from));
            let dots = (along.length() * 2 / self.layout.tile).round().max(1);
            for step in (0..=dots).take_while(|_| dots <= MOST_DOTS) {
                let rect = Rect::around(from + (along * step / dots).round(), Size::new(dot, dot));
                self.stage.block(rect, CREAM.with_alpha(170)).z -= 1;
                self.stage.block(rect.moved((0, dot)), INK.with_alpha(120)).z -= 1;
            }
        }
    }

    /// Neighbours are a little out of step, so that a row of them ripples.
    pub fn ripple_clock(&self, actor: &ActorState) -> u32 {
        let column = actor.home.x.div_euclid(self.layout.tile).rem_euclid(1 << 16) as u32;
        self.game.tick.wrapping_add(column * 7)
    }

    /// A pickup or a key, which bobs, and rises and fades when it is taken.
    pub fn prize(&mut self, actor: &ActorState, look: Look<'_>) {
        let (look, age, tile) = (look.fit(Fit::Centered), self.age(actor), self.layout.tile);
        if actor.presence != Presence::Taken {
            let swing =
                Angle::turns((self.ripple_clock(actor) % 110) as i32, 110).sin() * tile / 10;
            let bob = if self.stage.shows_object_picture(look) { 0 } else { swing.round() };
            let rect = actor.rect().moved((0, bob));
            self.halo(look, rect.center(), 2, WARM.with_alpha(80));
            self.stage.sprite(look, rect);
        } else if actor.mark.on && age < PRIZE_TICKS {
            let (rise, tint) = self.taking(actor);
            self.stage.sprite(look, actor.rect().moved((0, -rise))).tint = tint;
        }
    }

    /// How far a thing that is being taken has risen, and its tint.
    fn taking(&self, actor: &ActorState) -> (i32, Color) {
        let age = self.age(actor);
        (age as i32 * self.layout.tile / PRIZE_TICKS as i32, fading(255, age, PRIZE_TICKS))
    }
}
