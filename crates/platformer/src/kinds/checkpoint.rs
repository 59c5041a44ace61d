//! Checkpoints, where the hero comes back.

use pixelpond_level::Kind;
use pixelpond_rules::Purpose;

use crate::game::{Behaviour, Painter, Platformer, Spec, Turn};
use crate::pool::ActorState;

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    sprites: &[("checkpoint", &["off", "on"])],
    purpose: Some(Purpose::Bonus),
    ..Spec::new(Kind::Checkpoint, |_| Box::new(Checkpoint))
};

#[derive(Debug)]
struct Checkpoint;

impl Behaviour for Checkpoint {
    /// The active one stays so while it is touched, or two side by side would flicker.
    fn touch(&self, slot: usize, turn: &mut Turn) {
        if turn.game.is_alive()
            && (turn.checkpoint.is_none() || is_active(turn.game, &turn.game.actors[slot]))
        {
            turn.checkpoint = Some(slot);
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (look, is_on) = (painter.look("checkpoint", actor), is_active(painter.game, actor));
        if is_on {
            painter.lamp(look, actor.rect(), 3);
        }
        painter.stage.sprite(look.tag(if is_on { "on" } else { "off" }), actor.rect());
    }
}

fn is_active(game: &Platformer, checkpoint: &ActorState) -> bool {
    game.checkpoint.is_some_and(|(id, _)| id == checkpoint.id)
}
