//! Pads whose rockets fly straight at the hero.
//!
//! A pad has one rocket. Its `point` is the rocket's middle, its `velocity` is zero while the
//! rocket waits, and its `timer` is what is left of an explosion.

use pixelpond_geom::{Angle, Fixed, Point, Rect, Size, Vector};
use pixelpond_level::Kind;
use pixelpond_mask::{Mask, Placed};
use pixelpond_rules::palette::AMBER;
use pixelpond_rules::{Event, Fit, Look, Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Blueprint, Cause, Harms, Painter, Phase, Platformer, Spec, Turn, disc,
    fading,
};
use crate::pool::ActorState;
use crate::stats::Stats;

const TILES_A_SECOND: i32 = 6;
const EXPLOSION_TICKS: u32 = 36;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    moves_itself: true,
    harms: Harms::WhenItSays,
    stats: Stats { damage: 1, ..Stats::HARMLESS },
    draws_in_front: true,
    sprites: &[("rocket_pad", &[]), ("rocket", &[]), ("explosion", &[])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::RocketPad, build)
};

#[derive(Debug)]
struct Pad {
    shape: Mask,
    speed: Fixed,
    /// It holds its fire while the hero is farther away than this.
    range: Option<i32>,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let side = (blueprint.tile() * 3 / 5).max(1);
    let shape = disc(Size::new(side, side)).unwrap_or_else(|| Mask::filled(1, 1));
    // No faster than its own length in a tick, so that it skips nothing.
    let speed = blueprint.units.speed(TILES_A_SECOND).min(shape.size().w.into());
    Box::new(Pad {
        shape,
        speed,
        range: blueprint.units.length("range").filter(|&range| range > 0),
    })
}

impl Behaviour for Pad {
    fn arrive(&self, slot: usize, turn: &mut Turn) {
        turn.game.actors.edit(slot, reload);
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        let game = &mut *turn.game;
        let (target, is_off) = (game.hero.center(), game.is_switched(&game.actors[slot]));
        if !game.actors.edit(slot, |pad| self.advance(pad, target, is_off)) {
            return;
        }
        let pad = &turn.game.actors[slot];
        let (rocket, velocity) = (self.rocket(pad), pad.velocity);
        let (rect, hits) = (rocket.rect(), turn.hurtbox_touches(rocket));
        if hits
            || turn.game.cube().is_some_and(|cube| cube.overlaps(rect))
            || turn.game.stops_flight(rect)
        {
            turn.game.actors.edit(slot, |pad| pad.timer = EXPLOSION_TICKS);
            turn.events.push(Event::new(Event::EXPLODE, rect.center()).moving(velocity));
            if turn.layout.bites.is_some() {
                let crater = &turn.layout.crater;
                let corner = Rect::around(rect.center(), crater.size()).position();
                turn.game.world.terrain.dig_diggable(crater.at_point(corner));
            }
        }
        if hits {
            turn.hurt_hero(slot, Cause::Shot, rect.center());
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        painter.stage.sprite(painter.look("rocket_pad", actor).fit(Fit::Centered), actor.rect());
    }

    fn draw_in_front(&self, actor: &ActorState, painter: &mut Painter) {
        let rect = self.rocket(actor).rect();
        painter.begin_part(actor, rect);
        if actor.timer > 0 {
            let (look, age) = (Look::new("explosion"), EXPLOSION_TICKS - actor.timer);
            painter.halo(
                look,
                rect.center(),
                5,
                AMBER.tinted(fading(255, age, EXPLOSION_TICKS / 2)),
            );
            painter.stage.sprite(look.fit(Fit::Centered).age(age.into()), rect);
            return;
        }
        let look = Look::new("rocket").fit(Fit::Centered);
        if is_flying(actor) && painter.stage.shows_engine_art(look) {
            smoke(painter, rect.center(), actor.velocity);
        }
        let sprite = painter.stage.sprite(look, rect);
        let Size { w, h } = sprite.image_at(0).size();
        let pivot = Vector::from((w, h)) / 2;
        sprite.position = rect.center() - pivot.floor();
        (sprite.transform.pivot, sprite.transform.angle) = (pivot, Angle::of(actor.velocity));
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        if is_flying(actor) {
            add(Outline::Hazard(self.rocket(actor).rect()), Some(self.rocket(actor)));
        }
    }
}

impl Pad {
    fn rocket(&self, pad: &ActorState) -> Placed<'_> {
        self.shape.at_point(Rect::around(pad.point.round(), self.shape.size()).position())
    }

    /// Returns whether the rocket is in the air.
    fn advance(&self, pad: &mut ActorState, target: Point, is_off: bool) -> bool {
        if pad.timer > 1 {
            pad.timer -= 1;
            return false;
        } else if pad.timer == 1 {
            reload(pad);
        }
        let aim = Vector::from(target) - pad.point;
        let is_too_far = || self.range.is_some_and(|range| aim.length() > range.into());
        if !is_flying(pad) && (is_off || is_too_far()) {
            return false;
        }
        pad.velocity = aim.with_length(self.speed);
        pad.point += pad.velocity;
        true
    }
}

fn reload(pad: &mut ActorState) {
    (pad.point, pad.velocity, pad.timer) = (pad.rect().center().into(), Vector::ZERO, 0);
}

fn is_flying(pad: &ActorState) -> bool {
    pad.timer == 0 && pad.velocity != Vector::ZERO
}

fn smoke(painter: &mut Painter, center: Point, velocity: Vector) {
    let (tile, dot) = (painter.layout.tile, painter.stage.art_pixel());
    for puff in 0..3 {
        let age = (painter.game.tick % 6) as i32 + puff * 6;
        let behind = velocity.with_length(Fixed::ratio(tile * (age + 10), 16)).round();
        let rect = Rect::around(center - behind, Size::new(2 * dot, 2 * dot));
        painter.stage.block(rect, fading(170, age as u32, 18)).z -= 1;
    }
}
