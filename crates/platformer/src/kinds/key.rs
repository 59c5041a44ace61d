//! Keys, and the colours that they share with gates. The mark is on while the hero holds one.

use pixelpond_geom::Rect;
use pixelpond_level::{Kind, Properties};
use pixelpond_rules::{Event, Look, Purpose};

use crate::game::{Behaviour, Depth, KeyRing, Painter, Spec, Turn};
use crate::pool::{ActorState, Presence};

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    depth: Depth::Prizes,
    hud: Some(keys_in_hand),
    sprites: &[("key", &["*"])],
    purpose: Some(Purpose::Opener),
    ..Spec::new(Kind::Key, |it| Box::new(Key(Coloring::new(it.keys, it.units.properties))))
};

#[derive(Debug)]
struct Key(Coloring);

impl Behaviour for Key {
    fn touch(&self, slot: usize, turn: &mut Turn) {
        turn.take(slot, Event::KEY);
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        painter.prize(actor, self.0.on(painter.look("key", actor), painter));
    }

    fn draw_icon(&self, actor: &ActorState, painter: &mut Painter, slot: Rect) {
        painter.stage.hud_icon(self.0.on(painter.look("key", actor), painter), slot);
    }
}

pub(super) fn is_in_hand(key: &ActorState) -> bool {
    key.mark.on && key.presence == Presence::Taken
}

fn keys_in_hand(painter: &mut Painter, first: Rect) -> bool {
    let mut slot = first;
    for key in painter.game.actors.of_kind(Kind::Key).filter(|key| is_in_hand(key)) {
        painter.class(key).behaviour.draw_icon(key, painter, slot);
        slot.x = slot.x.saturating_add(slot.w);
    }
    slot != first
}

/// The tags for a key or a gate: whatever the level calls its colour, and one that has art.
#[derive(Debug)]
pub(super) struct Coloring {
    own: Option<String>,
    with_art: &'static str,
}

impl Coloring {
    pub fn new(keys: &KeyRing, properties: &Properties) -> Self {
        let (own, with_art) = keys.tags(properties);
        Self { own, with_art }
    }

    pub fn on<'a>(&'a self, look: Look<'a>, painter: &Painter) -> Look<'a> {
        let own = self.own.as_deref().filter(|_| !painter.stage.shows_engine_art(look));
        look.tag(own.unwrap_or(self.with_art))
    }
}
