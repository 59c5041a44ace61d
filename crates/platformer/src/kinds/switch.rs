//! Switches and plates. The mark is on while one is pressed.

use pixelpond_geom::Rect;
use pixelpond_level::Kind;
use pixelpond_rules::{Clues, Event, Outline, Purpose};

use super::cube;
use crate::game::{AddShape, Behaviour, Depth, Painter, Phase, Platformer, Spec, Turn};
use crate::pool::{ActorState, Layers, Set};

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::Machines),
    depth: Depth::Machines,
    sprites: &[("switch", &["off", "on"]), ("plate", &["off", "on"])],
    purpose: Some(Purpose::Opener),
    clues: Some(clues),
    ..Spec::new(Kind::Switch, |it| {
        Box::new(Switch { is_plate: it.units.flag("hold") == Some(true) })
    })
};

#[derive(Debug)]
struct Switch {
    is_plate: bool,
}

impl Behaviour for Switch {
    fn step(&self, slot: usize, turn: &mut Turn) {
        let actor = &turn.game.actors[slot];
        let rect = reach(actor);
        let is_pressed =
            || is_weighed_down(turn.game, rect) && turn.game.allows(turn.layout.class(actor));
        let is_on = !self.is_plate && actor.mark.on || is_pressed();
        if turn.game.set_mark(slot, is_on) {
            turn.report(Event::SWITCH, rect);
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let look = painter.look(if self.is_plate { "plate" } else { "switch" }, actor);
        painter.stage.sprite(look.tag(if actor.mark.on { "on" } else { "off" }), actor.rect());
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        add(Outline::Sensor(actor.rect()), None);
    }

    fn is_plate(&self) -> bool {
        self.is_plate
    }
}

/// One pixel more, so that standing on a plate set into the floor counts.
fn reach(switch: &ActorState) -> Rect {
    switch.rect().grown(0, 1)
}

fn is_weighed_down(game: &Platformer, rect: Rect) -> bool {
    game.is_alive() && game.hero.rect().overlaps(rect)
        || cube::set_down(game).is_some_and(|cube| cube.overlaps(rect))
        || has_lasting_weight(game, rect)
}

/// A square, or a solid actor such as a crate.
fn has_lasting_weight(game: &Platformer, rect: Rect) -> bool {
    let mut is_there = game.world.has_square_in(rect);
    if game.actors.may_have(Set::WITH_STATS) {
        game.actors.each_near(Layers::ALL, rect, |it| {
            let is_floor = it.rect().y >= rect.bottom() - 1;
            is_there |=
                it.solid.is_some() && it.stats.is_solid && !is_floor && it.rect().overlaps(rect);
        });
    }
    is_there
}

fn clues(game: &Platformer, clues: &mut Clues) {
    for switch in game.actors.of_kind(Kind::Switch) {
        // The hero and the cube soon leave a plate.
        let lasts = || {
            !game.layout.class(switch).behaviour.is_plate()
                || has_lasting_weight(game, reach(switch))
        };
        clues.progress(&(switch.mark.on && lasts()));
    }
}
