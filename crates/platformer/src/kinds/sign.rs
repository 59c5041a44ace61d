//! Signs, which show their text to a hero who is near.

use pixelpond_geom::Point;
use pixelpond_level::Kind;

use crate::game::{Behaviour, Blueprint, Painter, Spec};
use crate::pool::ActorState;

pub(super) const SPEC: Spec = Spec { sprites: &[("sign", &[])], ..Spec::new(Kind::Sign, build) };

#[derive(Debug)]
struct Sign {
    text: Option<String>,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let text =
        blueprint.object.map_or(blueprint.units.properties.text("text"), |object| object.text());
    Box::new(Sign { text: text.map(str::to_owned) })
}

impl Behaviour for Sign {
    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let (rect, tile) = (actor.rect(), painter.layout.tile);
        if let Some(text) = &self.text
            && painter.game.allows(painter.class(actor))
            && rect.grown(tile * 3 / 2, tile).overlaps(painter.game.hero.rect())
        {
            painter.stage.bubble(text, rect.bottom_center() - Point::new(0, tile * 5 / 4));
        }
        painter.stage.sprite(painter.look("sign", actor), rect);
    }
}
