//! Things to collect. The mark is on once one is taken.

use pixelpond_geom::Rect;
use pixelpond_level::Kind;
use pixelpond_rules::palette::{CREAM, MINT};
use pixelpond_rules::{Event, Purpose, Stage};

use crate::game::{Behaviour, Depth, Painter, Platformer, Spec, Turn};
use crate::pool::{ActorState, Presence};

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    depth: Depth::Prizes,
    hud: Some(count),
    sprites: &[("pickup", &[])],
    purpose: Some(Purpose::Bonus),
    ..Spec::new(Kind::Pickup, |_| Box::new(Pickup))
};

#[derive(Debug)]
struct Pickup;

impl Behaviour for Pickup {
    fn touch(&self, slot: usize, turn: &mut Turn) {
        turn.take(slot, Event::PICKUP);
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        painter.prize(actor, painter.look("pickup", actor).age(painter.ripple_clock(actor).into()));
    }
}

impl Platformer {
    /// How many pickups have been taken, and how many the level has, with those that were dropped.
    pub fn pickups(&self) -> (u32, u32) {
        let pickups = self.actors.of_kind(Kind::Pickup);
        pickups.fold((0, 0), |(taken, all), it| {
            (taken + u32::from(it.presence == Presence::Taken), all + 1)
        })
    }
}

fn count(painter: &mut Painter, slot: Rect) -> bool {
    let Some(first) = painter.game.actors.of_kind(Kind::Pickup).next() else { return false };
    let (taken, all) = painter.game.pickups();
    let style = Stage::text_style(if taken == all { MINT } else { CREAM });
    painter.stage.hud_icon(painter.look("pickup", first), slot);
    painter.stage.hud_styled(format_args!("{taken}/{all}"), painter.beside(slot), style);
    true
}
