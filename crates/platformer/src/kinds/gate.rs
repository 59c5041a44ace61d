//! Gates, which a key, a switch or what they need opens. The mark is on while one is open.

use pixelpond_level::Kind;
use pixelpond_render::Color;
use pixelpond_rules::{Clues, Fit};

use super::key::{self, Coloring};
use crate::game::{
    Behaviour, Blueprint, Depth, GHOST, Painter, Phase, Platformer, Spec, Turn, fading,
};
use crate::pool::ActorState;

/// How long one takes to fade.
const FADE_TICKS: u32 = 14;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::Machines),
    depth: Depth::Machines,
    sprites: &[("gate", &["*"]), ("lock", &["*"])],
    clues: Some(clues),
    ..Spec::new(Kind::Gate, build)
};

#[derive(Debug)]
struct Gate {
    is_switched: bool,
    /// `None` if no key fits it.
    coloring: Option<Coloring>,
    has_needs: bool,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let Blueprint { keys, channel, is_switched, has_needs, .. } = *blueprint;
    let takes_key = !is_switched && (!has_needs || channel.is_some());
    let best = keys.best_for(channel).filter(|_| takes_key);
    let colored = best.map(|key| if channel.is_some() { blueprint.units.properties } else { key });
    Box::new(Gate {
        is_switched,
        has_needs,
        coloring: colored.map(|properties| Coloring::new(keys, properties)),
    })
}

/// Whether a key that fits is of another colour than the gate, and so is used last.
fn misfit(gate: Option<&str>, key: Option<&str>) -> Option<bool> {
    (gate.is_none() || key.is_none() || gate == key).then_some(gate != key)
}

impl Behaviour for Gate {
    fn arrive(&self, slot: usize, turn: &mut Turn) {
        turn.game.add_solid(slot, |solid| solid);
    }

    fn step(&self, slot: usize, turn: &mut Turn) {
        let (gate, hero) = (&turn.game.actors[slot], turn.game.hero.rect());
        let (rect, was_open) = (gate.rect(), gate.mark.on);
        let is_open = if !was_open && !turn.game.allows(turn.layout.class(gate)) {
            false
        } else if self.is_switched {
            // It waits for the doorway to clear.
            turn.game.is_switched(gate) || was_open && hero.overlaps(rect)
        } else if self.has_needs && self.coloring.is_none() {
            true
        } else if !was_open
            && hero.overlaps(rect.grown(2, 2))
            && let Some(key) = best_key_in_hand(turn.game, gate)
        {
            turn.game.set_mark(key, false)
        } else {
            was_open
        };
        turn.set_gate(slot, is_open);
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let look = painter.look("gate", actor);
        let look = self.coloring.as_ref().map_or(look.tag("plain"), |it| it.on(look, painter));
        let least = if self.is_switched { GHOST } else { 0 };
        let alpha = if actor.mark.on {
            fading(255, painter.age(actor), FADE_TICKS).a.max(least)
        } else {
            255
        };
        let tint = Color::WHITE.with_alpha(alpha);
        let bars = painter.stage.sprite(look.fit(Fit::Repeated), actor.rect());
        bars.tint = bars.tint.tinted(tint);
        if let Some(coloring) =
            self.coloring.as_ref().filter(|_| painter.stage.shows_engine_art(look))
        {
            let lock = coloring.on("lock".into(), painter).fit(Fit::Centered);
            painter.stage.sprite(lock, actor.rect()).tint = tint;
        }
    }
}

fn best_key_in_hand(game: &Platformer, gate: &ActorState) -> Option<usize> {
    let channel = |actor| game.layout.class(actor).channel.as_deref();
    let held = game.actors.of_kind(Kind::Key).filter(|key| key::is_in_hand(key));
    let fitting =
        held.filter_map(|key| Some((misfit(channel(gate), channel(key))?, key.id.slot())));
    fitting.min().map(|(_, slot)| slot)
}

fn clues(game: &Platformer, clues: &mut Clues) {
    let locked =
        game.actors.of_kind(Kind::Gate).filter(|gate| game.layout.class(gate).switches.is_empty());
    if locked.inspect(|gate| clues.progress(&gate.mark.on)).count() > 0 {
        game.actors.of_kind(Kind::Key).for_each(|key| clues.progress(&key::is_in_hand(key)));
    }
}
