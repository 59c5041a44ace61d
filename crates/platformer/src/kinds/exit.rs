//! Exits, which win the level, and doors.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_render::Color;
use pixelpond_rules::{Button, Purpose};

use crate::game::{Behaviour, Painter, Platformer, Spec, Turn};
use crate::pool::ActorState;

/// The tint of one whose `needs` do not hold.
const SHUT: Color = Color::rgb(110, 104, 130);

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    sprites: &[("exit", &[])],
    purpose: Some(Purpose::Exit),
    ..Spec::new(Kind::Exit, |it| {
        Box::new(Exit { waits_for_up: it.units.flag("press_up") == Some(true) })
    })
};

#[derive(Debug)]
struct Exit {
    waits_for_up: bool,
}

impl Behaviour for Exit {
    fn touch(&self, slot: usize, turn: &mut Turn) {
        let enters = match self.waits_for_up {
            _ if turn.game.has_come_by(&turn.game.actors[slot]) => false,
            // Somebody who stands in the doorway is talked to instead.
            true => turn.hero_controls.holds(Button::UP) && turn.game.within_reach().is_none(),
            false => is_open(turn.game, &turn.game.actors[slot]),
        };
        turn.exit = turn.exit.or(enters.then_some(slot));
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (look, rect) = (painter.look("exit", actor), actor.rect());
        if !painter.game.allows(painter.class(actor)) {
            painter.stage.sprite(look, rect).tint = SHUT;
            return;
        }
        if self.waits_for_up
            && !painter.game.has_come_by(actor)
            && rect.overlaps(painter.game.hero.rect())
        {
            let top = Point::new(rect.bottom_center().x, rect.y - painter.layout.tile / 4);
            painter.stage.bubble("{up} to enter", top);
        }
        painter.lamp(look, rect, 5);
        painter.stage.sprite(look, rect);
    }

    fn waits_for_up(&self) -> bool {
        self.waits_for_up
    }
}

/// An exit that the hero starts in is the way in, unless it is the only one.
fn is_open(game: &Platformer, exit: &ActorState) -> bool {
    let start = Rect::standing_on(game.layout.level.spawn(), game.hero.tuning().size());
    let is_entrance = |exit: &ActorState| exit.rect().overlaps(start);
    let is_door = game.story.is_some() && game.layout.way(game.layout.class(exit)).1.is_some();
    is_door || !is_entrance(exit) || game.actors.of_kind(Kind::Exit).all(is_entrance)
}
