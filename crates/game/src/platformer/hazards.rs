//! Moving spikes, lasers, and the other ways to die.

use pixelpond_geom::{Point, Rect, Size, Vector};
use pixelpond_mask::Mask;
use pixelpond_physics::{self as physics, Role, Step, Trail};

use super::piece::round;
use super::track::Track;
use super::{Layout, Platformer, World};
use crate::Event;

const SAW_OUT_TILES_A_SECOND: i32 = 10;
const SAW_BACK_TILES_A_SECOND: i32 = 4;

/// Moving spikes. The disc that fills their box is what kills.
#[derive(Debug)]
pub(super) struct Saw {
    pub piece: usize,
    pub track: Track,
    home: Rect,
    shape: Option<Mask>,
}

impl Saw {
    pub fn new(layout: &Layout, piece: usize) -> Self {
        let (dials, home) = (layout.dials(piece), layout.pieces[piece].rect);
        let track = if dials.object.path.len() > 1 {
            let speed = dials.speed("speed", SAW_BACK_TILES_A_SECOND);
            Track::along(dials.object, speed, dials.ticks("wait").unwrap_or(0))
        } else {
            let away = dials.direction().unwrap_or_else(|| away_from_walls(layout, home));
            let out = dials.speed("speed", SAW_OUT_TILES_A_SECOND);
            let back = out * SAW_BACK_TILES_A_SECOND / SAW_OUT_TILES_A_SECOND;
            // Each axis has the full speed, so a diagonal is faster.
            let along = Vector::from(away).length();
            Track::out_and_back(away * free_run(layout, home, away), out * along, back * along)
        };
        Self { piece, track, home, shape: round(home.size()) }
    }

    pub fn rect(&self, tick: u32) -> Rect {
        self.home.moved(self.track.offset(tick).trunc())
    }

    pub fn cuts_rect(&self, tick: u32, other: Rect) -> bool {
        let rect = self.rect(tick);
        let shape = self.shape.as_ref().map(|shape| shape.at_point(rect.position()));
        shape.map_or_else(|| rect.overlaps(other), |shape| shape.overlaps_rect(other))
    }

    /// Tests places along its own move too, so that a fast one skips nobody.
    fn cuts_trail(&self, tick: u32, trail: &Trail) -> bool {
        let (before, now) = (self.rect(tick.wrapping_sub(1)), self.rect(tick));
        if !before.union(now).overlaps(trail.bounds()) {
            return false;
        }
        let back = before.position() - now.position();
        let steps = 1 + 2 * back.x.abs().max(back.y.abs()) / now.w.min(now.h);
        (0..steps).any(|step| {
            let rect = now.moved((Vector::from(back) * step / steps).trunc());
            let shape = self.shape.as_ref().map(|shape| shape.at_point(rect.position()));
            shape.map_or_else(|| trail.touches_rect(rect), |shape| trail.touches_mask(shape))
        })
    }
}

fn away_from_walls(layout: &Layout, rect: Rect) -> Point {
    let wall = |x, y| i32::from(layout.has_wall(rect, Point::new(x, y)));
    Point::new(wall(-1, 0) - wall(1, 0), wall(0, -1) - wall(0, 1))
}

/// How many steps `rect` can take before the ground or the level's edge stops it.
fn free_run(layout: &Layout, rect: Rect, step: Point) -> i32 {
    let (terrain, bounds) = (layout.level.terrain(), layout.level.world_bounds());
    let is_solid = |rect: Rect| !bounds.contains_rect(rect) || terrain.touches(Role::Solid, rect);
    match (step.x, step.y) {
        (0, 0) => 0,
        (0, _) | (_, 0) => World::room(rect, step, bounds.w.max(bounds.h), is_solid),
        _ => (1..1 << 16).take_while(|&far| !is_solid(rect.moved(step * far))).count() as i32,
    }
}

#[derive(Debug)]
pub(super) struct Laser {
    pub piece: usize,
    pub direction: Point,
    /// The middle of the emitter: two pixels across if it has no middle pixel, so that it mirrors.
    pub source: Rect,
    /// All that the beam could ever cover.
    pub lane: Rect,
    /// Ticks on and ticks off, and how far into that it begins, if it blinks.
    pub rhythm: Option<[u32; 3]>,
}

impl Laser {
    pub fn new(layout: &Layout, piece: usize) -> Self {
        let (dials, rect) = (layout.dials(piece), layout.pieces[piece].rect);
        let mut sides = [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().map(Point::from);
        let wall = sides.find(|&side| layout.has_wall(rect, side)).unwrap_or(Point::new(0, 1));
        let direction = dials.direction().unwrap_or(-wall);
        let source = Rect::around(rect.center(), Size::new(2 - rect.w % 2, 2 - rect.h % 2));
        let bounds = layout.level.world_bounds();
        let lane = source.union(source.moved(direction * bounds.w.max(bounds.h)));
        let ticks = |name| dials.ticks(name).unwrap_or(0) as u32;
        let rhythm = [ticks("on"), ticks("off"), ticks("phase")];
        Self {
            piece,
            direction,
            source,
            lane: lane.intersection(bounds).unwrap_or(source),
            rhythm: (rhythm[0] > 0 && rhythm[1] > 0).then_some(rhythm),
        }
    }
}

impl Platformer {
    /// What a laser's beam covers now, from the middle of its emitter; `None` while it is off.
    pub(super) fn beam(&self, laser: &Laser) -> Option<Rect> {
        let is_resting =
            |[on, off, phase]: [u32; 3]| self.tick.wrapping_add(phase) % (on + off) >= on;
        if self.is_switched(laser.piece) || laser.rhythm.is_some_and(is_resting) {
            return None;
        }
        let is_blocked = |rect: Rect| {
            self.cube.as_ref().is_some_and(|cube| cube.rect.overlaps(rect))
                || self.world.is_solid(rect)
        };
        let Laser { source, direction, lane, .. } = *laser;
        let length = World::room(source, direction, lane.w.max(lane.h), is_blocked);
        source.union(source.moved(direction * length)).intersection(lane)
    }

    pub(super) fn meet_hazards(&mut self, step: &Step, events: &mut Vec<Event>) {
        if !self.is_alive() {
            return;
        }
        let trail = step.hurt_trail();
        let is_deadly = |event: &physics::Event| {
            matches!(event, physics::Event::TouchedHazard { .. } | physics::Event::Crushed { .. })
        };
        let burns = |laser: &Laser| {
            laser.lane.overlaps(trail.bounds())
                && self.beam(laser).is_some_and(|beam| trail.touches_rect(beam))
        };
        if step.events().iter().any(is_deadly)
            || self.layout.is_lost(self.hero.rect())
            || self.layout.saws.iter().any(|saw| saw.cuts_trail(self.tick, &trail))
            || self.layout.lasers.iter().any(burns)
        {
            self.kill(events);
        }
    }
}
