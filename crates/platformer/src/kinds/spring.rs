//! Springs, which throw the hero. The mark has the tick of the last throw.

use pixelpond_geom::Fixed;
use pixelpond_level::Kind;
use pixelpond_rules::Event;

use crate::game::{Behaviour, Blueprint, Painter, Spec, Turn};
use crate::pool::ActorState;

const HEIGHT_TILES: i32 = 7;
const SETTLE_TICKS: u32 = 18;

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    sprites: &[("spring", &["idle", "bounce"])],
    ..Spec::new(Kind::Spring, build)
};

#[derive(Debug)]
struct Spring {
    height: i32,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let height = blueprint.units.length("height").filter(|&pixels| pixels > 0);
    Box::new(Spring { height: height.unwrap_or(HEIGHT_TILES * blueprint.tile()) })
}

impl Behaviour for Spring {
    fn touch(&self, slot: usize, turn: &mut Turn) {
        if turn.game.is_alive() && turn.game.hero.velocity().y >= Fixed::ZERO {
            turn.game.hero.launch(self.height);
            turn.game.stamp(slot);
            turn.report(Event::SPRING, turn.game.actors[slot].rect());
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (look, age) = (painter.look("spring", actor), painter.age(actor));
        let is_bouncing = !actor.mark.is_fresh() && age < SETTLE_TICKS;
        painter.stage.sprite(
            if is_bouncing { look.tag("bounce").age(age.into()) } else { look.tag("idle") },
            actor.rect(),
        );
    }
}
