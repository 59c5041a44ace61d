//! How shots fly, and how a swing stays with its spawner.

use pixelpond_geom::{Fixed, Point, Rect, Vector};

use super::Class;
use super::moves::{Fate, Mover, gravity, jump_speed};
use super::spawn::Spawner;
use crate::pool::ActorState;
use crate::stats::Move;
use crate::world::World;

/// A shot's `mode` once a wall has stopped it. It still hits what it met on the way there.
pub(super) const STOPPED: u8 = 1;
/// A swing's `mode` if it was dropped, and so has nobody to stay with.
pub(super) const LET_GO: u8 = 1;
/// A homing shot can turn by one part in this many of its speed in a tick.
const STEERING: i32 = 14;

/// Sets a new shot going: along its `direction`, else at `aim`, else the way that it faces.
pub(super) fn launch(shot: &mut ActorState, class: &Class, aim: Option<Point>, tile: i32) {
    let (speed, ahead) = (shot.stats.speed, Point::new(shot.facing, 0));
    let aim = aim.map(|at| at - shot.rect().center()).filter(|_| class.direction.is_none());
    let heading = class.direction.or(aim).filter(|&way| way != Point::ZERO).unwrap_or(ahead);
    shot.velocity = Vector::from(heading).with_length(speed);
    let is_thrown_down = class.direction.is_some_and(|way| way.y > 0);
    if shot.stats.movement == Move::Thrown && !is_thrown_down {
        let rise = jump_speed(shot.stats.jump, tile);
        // To come down on its aim, if its speed reaches that far.
        let lob = aim.filter(|_| rise > Fixed::ZERO).map(|aim| gravity(tile) * aim.x / (rise * 2));
        let along = lob.map_or(speed * heading.x.signum(), |along| along.clamp(-speed, speed));
        shot.velocity = Vector::new(along, -rise);
    }
    shot.face(heading.x);
}

/// Where a new shot's top left corner begins. If its spawner is set into a wall, that is where
/// its middle first is in the open.
pub(super) fn muzzle(shot: &ActorState, spawner: Rect, world: &World) -> Point {
    let (center, step) = (shot.rect().center(), shot.velocity.with_length(Fixed::ONE));
    let ways = (0..spawner.w.max(spawner.h) + 2).map(|far| (step * far).round());
    let mut ways = ways.take_while(|&way| spawner.grown(1, 1).contains(center + way));
    let way = ways.find(|&way| !world.stops_shot(pixel(center + way)));
    shot.body.position() + way.unwrap_or(Point::ZERO)
}

fn pixel(at: Point) -> Rect {
    Rect::at(at, (1, 1).into())
}

/// Its `point` is the fraction of a pixel that it is yet to go.
pub(super) fn fly(shot: &mut ActorState, mover: &Mover) -> Fate {
    let (tile, rect, speed) = (mover.layout.tile, shot.rect(), shot.stats.speed);
    match (shot.stats.movement, mover.foe) {
        (Move::Homing, Some(foe)) => {
            let pull = Vector::from(foe - rect.center()).with_length(speed / STEERING);
            shot.velocity = (shot.velocity + pull).with_length(speed);
        }
        (Move::Thrown, _) => shot.velocity.y += gravity(tile),
        _ => {}
    }
    shot.face(shot.velocity.x.signum());
    let exact = shot.point + shot.velocity;
    let way = exact.trunc();
    shot.point = exact - way.into();
    // Only its middle meets walls, so that a tall shot is not lost to the floor that it skims.
    let spare = |side: i32| (side - (tile / 2).max(1)).max(0) / 2;
    let core = match shot.velocity.x.abs() >= shot.velocity.y.abs() {
        true => rect.grown(0, -spare(rect.h)),
        false => rect.grown(-spare(rect.w), 0),
    };
    let is_blocked = |rect| mover.world.stops_shot(rect);
    let (moved, is_stopped) = match free_part(core, way, &is_blocked) {
        // One that is larger than its spawner may begin partly in the ground.
        (Point::ZERO, true) if is_blocked(core) => {
            free_part(pixel(rect.center()), way, &is_blocked)
        }
        free => free,
    };
    shot.body.teleport(rect.position() + moved);
    if is_stopped {
        shot.mode = STOPPED;
    }
    let (bounds, view) = (mover.layout.bounds, mover.layout.level.view_size());
    let is_coming_back = shot.stats.movement == Move::Thrown && rect.y < bounds.y;
    if is_coming_back || bounds.grown(view.w, view.h).overlaps(rect) {
        Fate::Lives
    } else {
        Fate::Leaves
    }
}

/// How much of a straight `way` is free, and whether something ends it. Halves the way wherever the
/// box around it holds something, so open air costs one look.
fn free_part(rect: Rect, way: Point, is_blocked: &impl Fn(Rect) -> bool) -> (Point, bool) {
    if !is_blocked(rect.union(rect.moved(way))) {
        return (way, false);
    }
    let half = Point::new(way.x / 2, way.y / 2);
    if half == Point::ZERO {
        return (Point::ZERO, true);
    }
    match free_part(rect, half, is_blocked) {
        (_, false) => {
            let (rest, is_stopped) = free_part(rect.moved(half), way - half, is_blocked);
            (half + rest, is_stopped)
        }
        stopped => stopped,
    }
}

/// The top left corner of a swing. Its art stands on its spawner's feet; a bare box is held in front.
pub(super) fn held_at(class: &Class, holder: Spawner) -> Point {
    let body = class.body_on(holder.body.bottom_center(), holder.facing);
    match class.figure {
        Some(_) => body.position(),
        None if holder.facing < 0 => Point::new(holder.body.x - body.w, body.y),
        None => Point::new(holder.body.right(), body.y),
    }
}

/// A dropped swing, such as a blast, plays out where its spawner was.
pub(super) fn let_go(swing: &mut ActorState, class: &Class, spawner: Spawner) {
    swing.mode = LET_GO;
    if class.figure.is_some() {
        swing.body.teleport(held_at(class, spawner));
    }
}

pub(super) fn follow(swing: &mut ActorState, class: &Class, holder: Spawner) {
    if swing.facing != holder.facing {
        // Turning round is no sweep through the spawner's own body.
        let behind = held_at(class, Spawner { facing: swing.facing, ..holder });
        swing.skip(held_at(class, holder) - behind);
        swing.facing = holder.facing;
    }
    swing.body.teleport(held_at(class, holder));
}
