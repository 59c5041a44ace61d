//! Blocks that give way. The mark is on from the first step on one until it is whole again.

use pixelpond_level::Kind;
use pixelpond_rules::{Event, Fit, Purpose};

use crate::game::{Behaviour, Blueprint, Depth, GHOST, Painter, Phase, Spec, Turn};
use crate::pool::ActorState;

const CRUMBLE_TICKS: i32 = 30;
const REGROW_TICKS: i32 = 150;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::Machines),
    waits_for_hero: true,
    depth: Depth::Machines,
    sprites: &[("crumble", &["idle", "shake"])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::Crumble, build)
};

/// Both count from the first step.
#[derive(Debug)]
struct Crumble {
    falls_after: u32,
    returns_after: u32,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let ticks = |name, default| {
        blueprint.units.ticks(name).filter(|&ticks| ticks > 0).unwrap_or(default) as u32
    };
    let falls_after = ticks("delay", CRUMBLE_TICKS);
    Box::new(Crumble { falls_after, returns_after: falls_after + ticks("respawn", REGROW_TICKS) })
}

impl Behaviour for Crumble {
    fn arrive(&self, slot: usize, turn: &mut Turn) {
        turn.game.add_solid(slot, |solid| solid);
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        let game = &mut *turn.game;
        let (rect, mark, hero) =
            (game.actors[slot].rect(), game.actors[slot].mark, game.hero.rect());
        if !mark.on {
            game.set_mark(slot, game.hero.is_grounded() && hero.moved((0, 1)).overlaps(rect));
        } else if mark.age(game.tick) == self.falls_after {
            game.set_solid(slot, false);
            turn.report(Event::CRUMBLE, rect);
        } else if mark.age(game.tick) >= self.returns_after && !hero.overlaps(rect) {
            game.set_solid(slot, true);
            game.set_mark(slot, false);
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (rect, age) = (actor.rect(), painter.age(actor));
        let look = painter.look("crumble", actor).fit(Fit::Repeated).tag("idle");
        if !actor.mark.on {
            painter.stage.sprite(look, rect);
        } else if age < self.falls_after {
            let tremble = [-1, 0, 1, 0][age as usize / 2 % 4] * painter.stage.art_pixel();
            painter.stage.sprite(look.tag("shake").age(age.into()), rect.moved((tremble, 0)));
        } else {
            painter.stage.sprite(look, rect).tint.a = GHOST;
        }
    }
}
