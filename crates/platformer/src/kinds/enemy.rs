//! Enemies, which walk to and fro or fly along a path, and can be stomped.

use pixelpond_geom::{Fixed, Rect, Size, Vector};
use pixelpond_level::Kind;
use pixelpond_rules::{Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Blueprint, Cause, Depth, Harms, Painter, Phase, Platformer, Spec, Turn,
    fading, falling, knockback,
};
use crate::pool::ActorState;
use crate::stats::{Stats, Team};
use crate::track::Track;

const TILES_A_SECOND: i32 = 2;
/// How long a beaten one lies flat.
const FLAT_TICKS: u32 = 24;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    moves_itself: true,
    harms: Harms::ByOwnShape,
    stats: Stats { health: 1, damage: 1, is_stompable: true, ..Stats::HARMLESS },
    dying_ticks: FLAT_TICKS,
    depth: Depth::Creatures,
    sprites: &[("enemy", &["run", "dying"])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::Enemy, build)
};

#[derive(Debug)]
struct Enemy {
    body: Rect,
    /// One with a path flies along it.
    track: Track,
    speed: Fixed,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let rect @ Rect { w, h, .. } = blueprint.rect;
    let drawn = blueprint.mask().and_then(|mask| mask.bounds());
    // Smaller than its art, so that a near miss goes the player's way.
    let usual = Rect::standing_on(rect.bottom_center(), Size::new(w - w / 8 * 2, h - h / 4));
    Box::new(Enemy {
        body: drawn.map_or(usual, |drawn| drawn.moved(rect.position())),
        track: blueprint.track(TILES_A_SECOND, 0),
        speed: blueprint.units.speed(TILES_A_SECOND),
    })
}

impl Behaviour for Enemy {
    fn body(&self) -> Option<Rect> {
        Some(self.body)
    }

    fn arrive(&self, slot: usize, turn: &mut Turn) {
        let Platformer { actors, world, .. } = &mut *turn.game;
        actors.edit(slot, |enemy| {
            enemy.stats.speed = self.speed;
            if self.track.period() == 0 {
                enemy.body.escape(&world.terrain, turn.layout.tile);
            }
        });
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        if let Some(cause) = turn.with_solid(slot, |turn| self.go(slot, turn)) {
            turn.destroy(slot, cause);
        }
        let enemy = &turn.game.actors[slot];
        let (rect, stats) = (enemy.rect(), &enemy.stats);
        if !turn.game.is_alive()
            || stats.team != Team::Enemy
            || !turn.layout.class(enemy).has_own_contact()
        {
            return;
        }
        let is_met = turn.hero_step().trail().touches_rect(rect);
        if is_met && stats.is_stompable && turn.comes_down_on(rect) {
            turn.stomp(slot);
        } else if (is_met || turn.game.hero_tag.is_some()) && turn.hurtbox_touches_rect(rect) {
            turn.hurt_hero(slot, Cause::Touch, rect.center());
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (look, age) =
            (painter.look("enemy", actor).mirrored(actor.facing < 0), painter.age(actor));
        if actor.is_here() {
            painter.stage.sprite(look.tag("run"), actor.rect());
        } else {
            let sprite = painter.stage.sprite(look.tag("dying").age(0), actor.rect());
            sprite.transform.scale.y = sprite.transform.scale.y / 2;
            sprite.position.y += actor.rect().bottom() - sprite.bounds().bottom();
            sprite.tint = fading(255, age, FLAT_TICKS);
        }
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        add(Outline::Hazard(actor.rect()), None);
    }
}

impl Enemy {
    /// Returns what has ended it, if anything.
    fn go(&self, slot: usize, turn: &mut Turn) -> Option<Cause> {
        let (Platformer { actors, world, tick, .. }, layout) = (&mut *turn.game, turn.layout);
        actors.edit(slot, |enemy| {
            if self.track.period() > 0 {
                let to = enemy.home + self.track.offset(*tick).trunc();
                enemy.face(to.x - enemy.body.position().x);
                enemy.body.teleport(to);
                return None;
            }
            let is_crushed = enemy.body.ride(world.all()).crushed;
            let (pushed, fall) = (knockback(enemy, *tick, layout.tile), enemy.velocity.y);
            let (pace, belt) = match fall == Fixed::ZERO {
                true => {
                    (enemy.stats.speed * enemy.facing, layout.level.floor_under(enemy.rect()).speed)
                }
                false => (Fixed::ZERO, Fixed::ZERO),
            };
            let contacts =
                enemy.body.move_by(world.all(), Vector::new(pushed.unwrap_or(pace) + belt, fall));
            enemy.is_grounded = contacts.floor.is_some() && fall >= Fixed::ZERO;
            enemy.velocity.y =
                if enemy.is_grounded { Fixed::ZERO } else { falling(fall, layout.tile) };
            let is_at_brink =
                || contacts.moved.x != 0 && world.is_at_brink(enemy.rect(), enemy.facing);
            if enemy.is_grounded && pushed.is_none() && (contacts.wall.is_some() || is_at_brink()) {
                enemy.facing = -enemy.facing;
                enemy.body.teleport(enemy.body.position());
            }
            is_crushed
                .then_some(Cause::Crush)
                .or(layout.is_lost(enemy.rect()).then_some(Cause::Fall))
        })
    }
}
