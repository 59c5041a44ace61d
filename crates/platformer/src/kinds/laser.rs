//! Lasers, whose beams go away from their walls until something solid or the cube stops them.

use pixelpond_geom::{Fixed, Flip, Point, Rect, Size};
use pixelpond_level::Kind;
use pixelpond_render::Blend;
use pixelpond_rules::palette::{CREAM, RED};
use pixelpond_rules::{Fit, Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Blueprint, Cause, Depth, Harms, Painter, Phase, Platformer, Spec, Turn,
};
use crate::pool::ActorState;
use crate::stats::Stats;
use crate::world::World;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    harms: Harms::WhenItSays,
    stats: Stats { damage: 1, ..Stats::HARMLESS },
    depth: Depth::Beams,
    sprites: &[("laser", &["off", "on"])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::Laser, build)
};

#[derive(Debug)]
struct Laser {
    direction: Point,
    /// Ticks on and ticks off, and how far into that it begins, if it blinks.
    rhythm: Option<[u32; 3]>,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let mut sides = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().map(Point::from);
    let wall = sides.find(|&side| blueprint.has_wall(side)).unwrap_or(Point::new(0, 1));
    let rhythm = ["on", "off", "phase"].map(|name| blueprint.units.ticks(name).unwrap_or(0) as u32);
    Box::new(Laser {
        direction: blueprint.units.direction().unwrap_or(-wall),
        rhythm: (rhythm[0] > 0 && rhythm[1] > 0).then_some(rhythm),
    })
}

impl Behaviour for Laser {
    fn step(&self, slot: usize, turn: &mut Turn) {
        let (game, laser) = (&*turn.game, &turn.game.actors[slot]);
        if self.reach(laser, game).overlaps(turn.hurtbox_bounds())
            && let Some(beam) =
                self.beam(laser, game).filter(|&beam| turn.hurtbox_touches_rect(beam))
        {
            let hero = game.hero.center();
            let at = Point::new(
                hero.x.clamp(beam.x, beam.right() - 1),
                hero.y.clamp(beam.y, beam.bottom() - 1),
            );
            turn.hurt_hero(slot, Cause::Beam, at);
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (beam, look) =
            (self.beam(actor, painter.game), painter.look("laser", actor).fit(Fit::Centered));
        beam.into_iter().for_each(|beam| self.draw_beam(beam, painter));
        let ways = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(Point::from);
        let turns = ways.iter().position(|&way| way == self.direction).unwrap_or(0);
        let is_turned = painter.stage.shows_object_picture(look);
        let emitter =
            painter.stage.sprite(look.tag(if beam.is_some() { "on" } else { "off" }), actor.rect());
        if !is_turned {
            emitter.flip(Flip::quarter_turns(turns as i32));
        }
    }

    fn shapes(&self, actor: &ActorState, game: &Platformer, add: AddShape) {
        self.beam(actor, game).into_iter().for_each(|beam| add(Outline::Hazard(beam), None));
    }

    fn lane(&self, actor: &ActorState, game: &Platformer) -> Option<(Rect, Point)> {
        Some((self.reach(actor, game), self.direction))
    }
}

/// The middle of the emitter: two pixels across if it has no middle pixel, so that it mirrors.
fn source(laser: &ActorState) -> Rect {
    Rect::around(laser.rect().center(), Size::new(2 - laser.size.w % 2, 2 - laser.size.h % 2))
}

impl Laser {
    /// All that the beam could cover.
    fn reach(&self, laser: &ActorState, game: &Platformer) -> Rect {
        let (source, bounds) = (source(laser), game.layout.bounds);
        let lane = source.union(source.moved(self.direction * bounds.w.max(bounds.h)));
        lane.intersection(bounds).unwrap_or(source)
    }

    /// What the beam covers now, from the middle of its emitter; `None` while it is off.
    fn beam(&self, laser: &ActorState, game: &Platformer) -> Option<Rect> {
        let is_resting =
            |[on, off, phase]: [u32; 3]| game.tick.wrapping_add(phase) % (on + off) >= on;
        if !laser.is_here() || game.is_switched(laser) || self.rhythm.is_some_and(is_resting) {
            return None;
        }
        let (source, lane, cube) = (source(laser), self.reach(laser, game), game.cube());
        let is_blocked =
            |rect: Rect| cube.is_some_and(|cube| cube.overlaps(rect)) || game.world.is_solid(rect);
        let length = World::room(source, self.direction, lane.w.max(lane.h), is_blocked);
        source.union(source.moved(self.direction * length)).intersection(lane)
    }

    fn draw_beam(&self, beam: Rect, painter: &mut Painter) {
        let (stage, direction) = (&mut *painter.stage, self.direction);
        let (dot, flicker) =
            (stage.art_pixel(), i32::from(painter.game.tick / 3 % 2 == 1 && !stage.is_calm()));
        let wider = |by: i32| beam.grown(by * direction.y.abs(), by * direction.x.abs());
        let core = dot - 1;
        stage.fill(wider(core + (2 + flicker) * dot), RED.with_alpha(60)).blend = Blend::Add;
        stage.fill(wider(core + dot), RED);
        stage.fill(wider(core), CREAM.lerp(RED, Fixed::ratio(flicker, 5)));
        let end = beam.center() + Point::new(direction.x * beam.w / 2, direction.y * beam.h / 2);
        stage.glow(end, painter.layout.tile * (3 + flicker) / 2, RED);
    }
}
