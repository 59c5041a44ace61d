//! Saws, which go along a path or shoot out from their wall. The disc that fills their box cuts.

use pixelpond_geom::{Fixed, Point, Rect, Vector};
use pixelpond_level::{Kind, Level};
use pixelpond_mask::{Mask, Placed};
use pixelpond_physics::Role;
use pixelpond_rules::{Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Blueprint, Cause, Harms, Painter, Phase, Platformer, Spec, Turn, disc,
};
use crate::pool::ActorState;
use crate::stats::Stats;
use crate::track::Track;
use crate::world::World;

const OUT_TILES_A_SECOND: i32 = 10;
const BACK_TILES_A_SECOND: i32 = 4;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    moves_itself: true,
    harms: Harms::ByOwnShape,
    stats: Stats { damage: 1, ..Stats::HARMLESS },
    draws_in_front: true,
    sprites: &[("moving_spikes", &[])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::MovingSpikes, build)
};

#[derive(Debug)]
struct Saw {
    track: Track,
    /// `None` for one so vast that it cuts by its box.
    disc: Option<Mask>,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let track = if blueprint.object.is_none_or(|object| object.path.len() > 1) {
        blueprint.track(BACK_TILES_A_SECOND, 0)
    } else {
        let wall = |x, y| i32::from(blueprint.has_wall(Point::new(x, y)));
        let from_walls = || Point::new(wall(-1, 0) - wall(1, 0), wall(0, -1) - wall(0, 1));
        let away = blueprint.units.direction().unwrap_or_else(from_walls);
        let out: Fixed = blueprint.units.speed(OUT_TILES_A_SECOND);
        let back = out * BACK_TILES_A_SECOND / OUT_TILES_A_SECOND;
        // Each axis has the full speed, so a diagonal is faster.
        let along = Vector::from(away).length();
        Track::out_and_back(
            away * free_run(blueprint.level, blueprint.rect, away),
            out * along,
            back * along,
        )
    };
    Box::new(Saw { track, disc: disc(blueprint.rect.size()) })
}

/// How many steps `rect` can take before the ground or the level's edge stops it.
fn free_run(level: &Level, rect: Rect, step: Point) -> i32 {
    let (terrain, bounds) = (level.terrain(), level.world_bounds());
    let is_solid = |rect: Rect| !bounds.contains_rect(rect) || terrain.touches(Role::Solid, rect);
    match (step.x, step.y) {
        (0, 0) => 0,
        (0, _) | (_, 0) => World::room(rect, step, bounds.w.max(bounds.h), is_solid),
        _ => (1..1 << 16).take_while(|&far| !is_solid(rect.moved(step * far))).count() as i32,
    }
}

impl Behaviour for Saw {
    /// Tests places along its own move too, so that a fast one skips nobody.
    fn step(&self, slot: usize, turn: &mut Turn) {
        let (saw, tick) = (&turn.game.actors[slot], turn.game.tick);
        let (before, now) = (self.rect(saw, tick.wrapping_sub(1)), self.rect(saw, tick));
        let cuts_by_disc = turn.layout.class(saw).has_own_contact();
        turn.with_solid(slot, |turn| turn.game.move_actor_to(slot, now.position()));
        if !cuts_by_disc || !before.union(now).overlaps(turn.hurtbox_bounds()) {
            return;
        }
        let back = before.position() - now.position();
        let steps = 1 + 2 * back.x.abs().max(back.y.abs()) / now.w.min(now.h);
        let mut places =
            (0..steps).map(|step| now.moved((Vector::from(back) * step / steps).trunc()));
        let cuts = |rect| {
            self.shape(rect)
                .map_or_else(|| turn.hurtbox_touches_rect(rect), |it| turn.hurtbox_touches(it))
        };
        if places.any(cuts) {
            turn.hurt_hero(slot, Cause::Touch, now.center());
        }
    }

    fn draw_in_front(&self, actor: &ActorState, painter: &mut Painter) {
        let (look, rect) = (painter.look("moving_spikes", actor), actor.rect());
        if painter.stage.shows_engine_art(look) {
            painter.track(actor, Rect::at(actor.home, actor.size).center());
        }
        // The art's outline lies outside the disc that cuts.
        painter.stage.sprite(painter.filling(look), rect.grown(rect.w / 16, rect.h / 16));
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        add(Outline::Hazard(actor.rect()), self.shape(actor.rect()));
    }

    fn cuts(&self, actor: &ActorState, tick: u32, other: Rect) -> bool {
        let rect = self.rect(actor, tick);
        self.shape(rect).map_or_else(|| rect.overlaps(other), |shape| shape.overlaps_rect(other))
    }
}

impl Saw {
    fn rect(&self, saw: &ActorState, tick: u32) -> Rect {
        Rect::at(saw.home + self.track.offset(tick).trunc(), saw.size)
    }

    fn shape(&self, rect: Rect) -> Option<Placed<'_>> {
        self.disc.as_ref().map(|disc| disc.at_point(rect.position()))
    }
}
