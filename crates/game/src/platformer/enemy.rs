//! Enemies, which walk to and fro or fly along a path, and can be stomped.

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector, stable_hash};
use pixelpond_physics::{Body, Step};

use super::track::Track;
use super::{Layout, Platformer, World};
use crate::Event;

const TILES_A_SECOND: i32 = 2;

/// Where an enemy begins, and how it behaves. Its mark is on once it is beaten.
#[derive(Debug)]
pub(super) struct Post {
    pub piece: usize,
    /// An enemy with a path flies along it.
    pub track: Track,
    home: Rect,
    speed: Fixed,
    can_be_stomped: bool,
}

impl Post {
    pub fn new(layout: &Layout, piece: usize) -> Self {
        let (dials, piece_at) = (layout.dials(piece), &layout.pieces[piece]);
        let speed = dials.speed("speed", TILES_A_SECOND);
        let drawn = piece_at.mask.as_ref().and_then(|mask| mask.bounds());
        let Rect { w, h, .. } = piece_at.rect;
        // Smaller than its art, so that a near miss goes the player's way.
        let usual =
            Rect::standing_on(piece_at.rect.bottom_center(), Size::new(w - w / 8 * 2, h - h / 4));
        Self {
            piece,
            track: Track::along(dials.object, speed, dials.ticks("wait").unwrap_or(0)),
            home: drawn.map_or(usual, |drawn| drawn.moved(piece_at.rect.position())),
            speed,
            can_be_stomped: dials.flag("stompable") != Some(false),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    pub body: Body,
    /// -1 or 1.
    pub facing: i32,
    falling: Fixed,
}

stable_hash!(Enemy { body, facing, falling });

impl Enemy {
    pub fn new(layout: &Layout, world: &World, post: &Post) -> Self {
        let mut body = Body::new(post.home.size(), post.home.position());
        if post.track.period() == 0 {
            body.escape(&world.terrain, layout.tile);
        }
        let to_start = (layout.level.spawn().x - post.home.center().x).signum();
        let facing = layout.dials(post.piece).direction().map_or(to_start, |to| to.x);
        Self { body, facing: if facing < 0 { -1 } else { 1 }, falling: Fixed::ZERO }
    }

    fn fly(&mut self, post: &Post, tick: u32) {
        let to = post.home.position() + post.track.offset(tick).trunc();
        if to.x != self.body.position().x {
            self.facing = (to.x - self.body.position().x).signum();
        }
        self.body.teleport(to);
    }

    /// Returns whether it is still alive.
    fn walk(&mut self, post: &Post, layout: &Layout, world: &World) -> bool {
        let is_crushed = self.body.ride(world.all()).crushed;
        let tile = Fixed::from(layout.tile);
        let stands = self.falling == Fixed::ZERO;
        let ahead = if stands { post.speed * self.facing } else { Fixed::ZERO };
        let contacts = self.body.move_by(world.all(), Vector::new(ahead, self.falling));
        if contacts.floor.is_none() {
            self.falling = (self.falling + tile / 64).min(tile / 3);
        } else {
            self.falling = Fixed::ZERO;
            if contacts.wall.is_some() || contacts.moved.x != 0 && self.is_at_brink(world) {
                self.facing = -self.facing;
                self.body.teleport(self.body.position());
            }
        }
        !is_crushed && !layout.is_lost(self.body.rect())
    }

    /// Whether the next steps lead off a ledge or into spikes. A slope down is neither.
    fn is_at_brink(&self, world: &World) -> bool {
        let rect = self.body.rect();
        let x = if self.facing < 0 { rect.x - 1 } else { rect.right() };
        let mut toe = Body::new((1, 1), Point::new(x, rect.bottom() - 1));
        world.has_spikes(Rect { x, w: 1, ..rect })
            || !toe.overlaps(world.all())
                && toe.move_by(world.all(), (0, rect.w + 1)).floor.is_none()
    }
}

impl Platformer {
    pub(super) fn step_enemies(&mut self, step: &Step, events: &mut Vec<Event>) {
        // Judged before any bounce, so that two enemies side by side are both stomped.
        let is_coming_down = step.contacts().moved.y > 0;
        let feet_before = self.hero.feet().y - step.contacts().moved.y;
        for index in 0..self.enemies.len() {
            let (post, enemy) = (&self.layout.enemies[index], &mut self.enemies[index]);
            if self.marks.is_on(post.piece) {
                continue;
            }
            if post.track.period() > 0 {
                enemy.fly(post, self.tick);
            } else if !enemy.walk(post, &self.layout, &self.world) {
                self.marks.set(post.piece, true, self.tick);
            }
            let rect = enemy.body.rect();
            if !self.is_alive() || !step.trail().touches_rect(rect) {
                continue;
            }
            if post.can_be_stomped && is_coming_down && feet_before <= rect.center().y {
                self.marks.set(post.piece, true, self.tick);
                events.push(Event::new(Event::STOMP, rect.center()).moving(self.hero.velocity()));
                self.hero.launch((self.hero.tuning().jump_height_px * 3 / 4).round());
            } else if step.hurt_trail().touches_rect(rect) {
                self.kill(events);
            }
        }
    }
}
