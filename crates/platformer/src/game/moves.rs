//! The ways of getting about that the key `move` names, but for those of shots.

use pixelpond_geom::{Fixed, Point, Vector};
use pixelpond_level::Kind;
use pixelpond_physics::Contacts;

use super::spawn::Spawner;
use super::{Cause, Class, Layout, shots};
use crate::pool::{Act, ActorState};
use crate::stats::Move;
use crate::world::World;

/// How long a hit pushes an actor back. It goes about a tile.
const KNOCKBACK_TICKS: i32 = 10;
/// How long a hopper rests between hops.
const REST_TICKS: u32 = 40;
/// How long a flyer takes to reach its speed.
const FLIGHT_TICKS: i32 = 16;

/// What came of a move.
pub(super) enum Fate {
    Lives,
    /// It is gone without a trace.
    Leaves,
    Dies(Cause),
}

/// What one actor's move goes by.
pub(super) struct Mover<'a> {
    pub layout: &'a Layout,
    pub world: &'a World,
    pub class: &'a Class,
    pub tick: u32,
    /// The middle of a foe in sight.
    pub foe: Option<Point>,
    pub holder: Option<Spawner>,
}

/// In pixels a tick, each tick.
pub(super) fn gravity(tile: i32) -> Fixed {
    Fixed::from(tile) / 64
}

/// One tick's faster fall.
pub(crate) fn falling(speed: Fixed, tile: i32) -> Fixed {
    (speed + gravity(tile)).min(Fixed::from(tile) / 3)
}

/// The speed that rises `height` pixels.
pub(super) fn jump_speed(height: i32, tile: i32) -> Fixed {
    (gravity(tile) * height * 2).sqrt()
}

/// How fast the last hit pushes an actor to the right, while it does.
pub(crate) fn knockback(actor: &ActorState, tick: u32, tile: i32) -> Option<Fixed> {
    let hit = actor.hit.filter(|hit| hit.push != 0 && actor.solid.is_none())?;
    let left = KNOCKBACK_TICKS
        .checked_sub_unsigned(tick.wrapping_sub(hit.tick))
        .filter(|&left| left > 0)?;
    Some(Fixed::ratio(hit.push * tile * left * 2, KNOCKBACK_TICKS * KNOCKBACK_TICKS))
}

impl Mover<'_> {
    /// Also returns what the actor is seen to be doing.
    #[inline]
    pub fn go(&self, actor: &mut ActorState) -> (Fate, Act) {
        match actor.stats.movement {
            Move::Still if actor.velocity == Vector::ZERO => (Fate::Lives, Act::Idle),
            Move::Still => (self.drift(actor), Act::Fly),
            Move::Fall | Move::Patrol | Move::Chase | Move::Hop => self.walk(actor),
            Move::Fly => (self.fly(actor), Act::Fly),
            Move::Path => (Fate::Lives, self.follow_path(actor)),
            Move::Straight | Move::Homing | Move::Thrown => (shots::fly(actor, self), Act::Fly),
            Move::Held => {
                self.holder.into_iter().for_each(|holder| shots::follow(actor, self.class, holder));
                (Fate::Lives, Act::Attack)
            }
        }
    }

    /// What a kind moves, such as a lift, may go under the level and come back.
    pub fn judge(&self, actor: &ActorState) -> Fate {
        let is_lost = self.layout.is_lost(actor.rect()) && !self.class.spec.moves_itself;
        if is_lost { Fate::Dies(Cause::Fall) } else { Fate::Lives }
    }

    fn walk(&self, actor: &mut ActorState) -> (Fate, Act) {
        let (world, tile) = (self.world, self.layout.tile);
        let has_movers = !world.solids.is_empty() || !world.squares.is_empty();
        let is_crushed = has_movers && actor.body.ride(world.all()).crushed;
        let pushed = knockback(actor, self.tick, tile);
        if pushed.is_none() && actor.is_grounded {
            self.decide(actor);
        }
        let belt = if actor.is_grounded {
            self.layout.level.floor_under(actor.rect()).speed
        } else {
            Fixed::ZERO
        };
        let along = pushed.unwrap_or_else(|| self.stride(actor)) + belt;
        let contacts = actor.body.move_by(world.all(), Vector::new(along, actor.velocity.y));
        let was_grounded = actor.is_grounded;
        actor.is_grounded = contacts.floor.is_some() && actor.velocity.y >= Fixed::ZERO;
        // One that only falls goes sideways when it is thrown or pushed, until something stops it.
        if actor.stats.movement == Move::Fall
            && (actor.is_grounded && !was_grounded || contacts.wall.is_some())
        {
            actor.velocity.x = Fixed::ZERO;
        }
        actor.velocity.y = match actor.is_grounded || contacts.ceiling.is_some() {
            true => Fixed::ZERO,
            false => falling(actor.velocity.y, tile),
        };
        if pushed.is_none() {
            self.react(actor, &contacts);
        }
        let act = match actor.velocity {
            Vector { y, .. } if y < Fixed::ZERO => Act::Jump,
            _ if !actor.is_grounded => Act::Fall,
            Vector { x, .. } if x != Fixed::ZERO && actor.stats.movement != Move::Hop => Act::Run,
            _ => Act::Idle,
        };
        (if is_crushed { Fate::Dies(Cause::Crush) } else { self.judge(actor) }, act)
    }

    /// How far a walker goes in this tick. A fast patrol stops short, or it would step over a pit.
    fn stride(&self, actor: &ActorState) -> Fixed {
        let (rect, along) = (actor.rect(), actor.velocity.x);
        if actor.stats.movement != Move::Patrol || !actor.is_grounded {
            return along;
        }
        let pace = (rect.w / 2).max(1);
        let mut stops =
            (pace..along.abs().ceil()).step_by(pace as usize).map(|far| far * actor.facing);
        let brink = stops.find(|&far| self.world.is_at_brink(rect.moved((far, 0)), actor.facing));
        brink.map_or(along, Fixed::from)
    }

    /// Sets the velocity of a walker that is on the ground.
    fn decide(&self, actor: &mut ActorState) {
        let (rect, stats) = (actor.rect(), actor.stats);
        let apart = self.foe.map(|foe| foe.x - rect.center().x);
        match stats.movement {
            Move::Patrol => actor.velocity.x = stats.speed * actor.facing,
            Move::Chase => {
                let apart = apart.filter(|apart| apart.abs() > rect.w / 4);
                actor.face(apart.unwrap_or(0));
                let is_foe_below = self.foe.is_some_and(|foe| foe.y > rect.bottom());
                let goes = apart.is_some()
                    && (is_foe_below || !self.world.is_at_brink(rect, actor.facing));
                actor.velocity.x = if goes { stats.speed * actor.facing } else { Fixed::ZERO };
            }
            Move::Hop if actor.timer >= REST_TICKS => {
                actor.face(apart.unwrap_or(0));
                actor.timer = 0;
                self.hop(actor);
            }
            Move::Hop => (actor.velocity.x, actor.timer) = (Fixed::ZERO, actor.timer + 1),
            _ => {}
        }
    }

    /// With no foe in sight it turns from a ledge or spikes, and between two it hops on the spot.
    fn hop(&self, actor: &mut ActorState) {
        let (tile, speed, rect) = (self.layout.tile, actor.stats.speed, actor.rect());
        let rise = jump_speed(actor.stats.jump, tile);
        let far = (speed * rise * 2 / gravity(tile)).ceil() - rect.w / 2;
        let is_safe = |&way: &i32| {
            self.foe.is_some() || !self.world.is_at_brink(rect.moved((way * far, 0)), way)
        };
        let way = [actor.facing, -actor.facing].into_iter().find(is_safe).unwrap_or(0);
        actor.face(way);
        actor.velocity = Vector::new(speed * way, -rise);
    }

    /// Answers what a walker has run into.
    fn react(&self, actor: &mut ActorState, contacts: &Contacts) {
        let is_walled = contacts.wall.is_some();
        match actor.stats.movement {
            Move::Patrol if actor.is_grounded => {
                let gone = actor.body.position().x - actor.home.x;
                let is_at_end =
                    |(left, right)| if actor.facing < 0 { gone <= left } else { gone >= right };
                if is_walled
                    || self.class.path_span.is_some_and(is_at_end)
                    || contacts.moved.x != 0 && self.world.is_at_brink(actor.rect(), actor.facing)
                {
                    actor.facing = -actor.facing;
                    actor.body.teleport(actor.body.position());
                }
            }
            Move::Chase if is_walled && actor.is_grounded && actor.velocity.x != Fixed::ZERO => {
                actor.velocity.y = -jump_speed(actor.stats.jump, self.layout.tile);
            }
            // Only on the way down, so that it can still clear a low wall.
            Move::Hop if is_walled && self.foe.is_none() && actor.velocity.y >= Fixed::ZERO => {
                (actor.facing, actor.velocity.x) = (-actor.facing, -actor.velocity.x);
            }
            _ => {}
        }
    }

    /// At a foe in sight. With none it hovers, or goes to and fro along its `direction`.
    fn fly(&self, actor: &mut ActorState) -> Fate {
        let (speed, is_going_back) = (actor.stats.speed, actor.mode == 1);
        let cruise =
            self.class.direction.map_or(Point::ZERO, |way| if is_going_back { -way } else { way });
        let heading = self.foe.map_or(cruise, |foe| foe - actor.rect().center());
        let (wanted, now) = (Vector::from(heading).with_length(speed), actor.velocity);
        let gain =
            (speed.max(now.x.abs()).max(now.y.abs()) / FLIGHT_TICKS).max(Fixed::ratio(1, 1024));
        actor.velocity =
            Vector::new(now.x.approach(wanted.x, gain), now.y.approach(wanted.y, gain));
        if heading.x.abs() > actor.size.w / 4 || self.foe.is_none() {
            actor.face(heading.x);
        }
        let pushed =
            knockback(actor, self.tick, self.layout.tile).map(|x| Vector::new(x, Fixed::ZERO));
        actor.body.set_step_height(0);
        actor.body.drop_through();
        let contacts = actor.body.move_by(self.world.all(), pushed.unwrap_or(actor.velocity));
        let is_stopped = contacts.wall.or(contacts.ceiling).is_some() || contacts.hit_floor;
        if is_stopped && self.foe.is_none() && pushed.is_none() {
            (actor.mode, actor.velocity) = (u8::from(!is_going_back), Vector::ZERO);
        }
        self.judge(actor)
    }

    /// One that has no move of its own keeps the velocity that it is given, until it meets a wall.
    fn drift(&self, actor: &mut ActorState) -> Fate {
        if self.class.spec.kind == Kind::Actor {
            let contacts = actor.body.move_by(self.world.all(), actor.velocity);
            let Vector { x, y } = actor.velocity;
            let stops = [contacts.wall.is_some(), contacts.ceiling.is_some() || contacts.hit_floor];
            actor.velocity = Vector::new(x * i32::from(!stops[0]), y * i32::from(!stops[1]));
        }
        Fate::Lives
    }

    fn follow_path(&self, actor: &mut ActorState) -> Act {
        let to = actor.home + self.class.track.offset(actor.age + 1).trunc();
        if actor.solid.is_none() {
            actor.face(to.x - actor.body.position().x);
        }
        actor.body.teleport(to);
        if self.class.track.period() > 0 { Act::Fly } else { Act::Idle }
    }
}
