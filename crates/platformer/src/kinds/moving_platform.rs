//! Lifts, which go along their paths: always, or while a switch is on. The mark counts that time.

use pixelpond_geom::Vector;
use pixelpond_level::Kind;
use pixelpond_rules::{Fit, Purpose};

use crate::game::{Behaviour, Blueprint, Depth, Painter, Phase, Spec, Turn};
use crate::pool::{ActorState, Set};
use crate::track::Track;

const TILES_A_SECOND: i32 = 3;
const WAIT_TICKS: i32 = 30;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::Machines),
    before_hero: Some(follow_solids),
    moves_itself: true,
    depth: Depth::Machines,
    sprites: &[("platform", &[])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::MovingPlatform, build)
};

#[derive(Debug)]
struct Lift {
    track: Track,
    is_one_way: bool,
    is_switched: bool,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    Box::new(Lift {
        track: blueprint.track(TILES_A_SECOND, WAIT_TICKS),
        is_one_way: blueprint.units.flag("one_way") == Some(true),
        is_switched: blueprint.is_switched,
    })
}

impl Behaviour for Lift {
    fn arrive(&self, slot: usize, turn: &mut Turn) {
        turn.game.add_solid(slot, |solid| if self.is_one_way { solid.one_way() } else { solid });
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        let game = &mut *turn.game;
        game.set_mark(slot, game.is_switched(&game.actors[slot]));
        let lift = &game.actors[slot];
        let time = if self.is_switched { lift.mark.time_on(game.tick) } else { game.tick };
        if let Some(solid) = lift.solid.and_then(|solid| game.world.solids.get_mut(solid)) {
            solid.move_to(Vector::from(lift.home) + self.track.offset(time));
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        // A mechanic may have taken its solid away.
        if actor.solid.is_some_and(|solid| painter.game.world.solids.get(solid).is_none()) {
            return;
        }
        let (look, mut rect) = (painter.look("platform", actor), actor.rect());
        if painter.stage.shows_engine_art(look) {
            let shape = painter.class(actor).mask.as_ref().and_then(|mask| mask.bounds());
            let shape = shape.unwrap_or(rect.size().into());
            painter.track(actor, shape.moved(actor.home).center());
            rect = shape.moved(rect.position());
        }
        painter.stage.sprite(look.fit(Fit::Sliced), rect);
    }
}

fn follow_solids(turn: &mut Turn) {
    let (game, mut from) = (&mut *turn.game, 0);
    while let Some(slot) = game.actors.next(Set::of(Kind::MovingPlatform), from) {
        from = slot + 1;
        if let Some(solid) = game.actors[slot].solid.and_then(|solid| game.world.solids.get(solid))
        {
            game.move_actor_to(slot, solid.rect().position());
        }
    }
}
