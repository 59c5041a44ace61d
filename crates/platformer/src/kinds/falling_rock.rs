//! Rocks that hang until the hero is under them, and break where they land. The mark is on from the
//! first tremble.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_mask::{Mask, Placed};
use pixelpond_render::{Color, Image};
use pixelpond_rules::palette::{CLAY, INK, PEACH, TAN, UMBER};
use pixelpond_rules::{Outline, Purpose};

use crate::game::{
    AddShape, Behaviour, Blueprint, Cause, Depth, Harms, Painter, Phase, Platformer, Spec, Turn,
    disc,
};
use crate::pool::ActorState;
use crate::stats::{Move, Stats};

const TREMBLE_TICKS: i32 = 24;

pub(super) const SPEC: Spec = Spec {
    phase: Some(Phase::AfterHero),
    harms: Harms::ByOwnShape,
    stats: Stats { damage: 1, ..Stats::HARMLESS },
    depth: Depth::Creatures,
    sprites: &[("falling_rock", &[])],
    purpose: Some(Purpose::Timing),
    ..Spec::new(Kind::FallingRock, build)
};

#[derive(Debug)]
struct Rock {
    delay: u32,
    disc: Mask,
    picture: Option<Image>,
}

fn build(blueprint: &Blueprint) -> Box<dyn Behaviour> {
    let disc = disc(blueprint.rect.size()).unwrap_or_else(|| Mask::filled(1, 1));
    let delay = blueprint.units.ticks("delay").unwrap_or(TREMBLE_TICKS) as u32;
    Box::new(Rock { delay, picture: paint(&disc, (blueprint.tile() / 16).max(1)), disc })
}

/// A boulder on just the pixels of `disc`, lit from the upper left.
fn paint(disc: &Mask, dot: i32) -> Option<Image> {
    let (size, is_out) = (disc.size(), |x, y| !disc.get(x, y));
    let color = |x: i32, y: i32| match () {
        _ if is_out(x, y) => Color::CLEAR,
        _ if [(-dot, 0), (dot, 0), (0, -dot), (0, dot)]
            .iter()
            .any(|way| is_out(x + way.0, y + way.1)) =>
        {
            INK
        }
        _ if is_out(x + 2 * dot, y + 2 * dot) => UMBER,
        _ if is_out(x - dot, y - 2 * dot) => PEACH,
        _ if is_out(x + size.w / 4, y + size.h / 4) || (x / dot * 7 + y / dot * 3) % 17 == 0 => {
            CLAY
        }
        _ => TAN,
    };
    Image::from_fn(size.w as u32, size.h as u32, color).ok()
}

impl Behaviour for Rock {
    fn step(&self, slot: usize, turn: &mut Turn) {
        let (game, rock) = (&*turn.game, &turn.game.actors[slot]);
        let (rect, mark) = (rock.rect(), rock.mark);
        let is_landed = mark.on && mark.age(game.tick) > self.delay && rock.is_grounded;
        if turn.layout.class(rock).has_own_contact() && turn.hurtbox_touches(self.shape(rock)) {
            turn.hurt_hero(slot, Cause::Touch, rect.center());
        }
        if !mark.on {
            turn.game.set_mark(slot, is_over_hero(turn.game, &turn.game.actors[slot]));
        } else if is_landed {
            turn.destroy(slot, Cause::Crush);
        }
        let mark = turn.game.actors[slot].mark;
        if mark.on && mark.age(turn.game.tick) == self.delay {
            turn.game.actors.edit(slot, |rock| rock.stats.movement = Move::Fall);
        }
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        let age = painter.age(actor) as usize;
        let is_trembling = actor.is_here() && actor.mark.on && age < self.delay as usize;
        let tremble =
            if is_trembling { [-1, 0, 1, 0][age / 2 % 4] * painter.stage.art_pixel() } else { 0 };
        let (look, rect) = (painter.look("falling_rock", actor), actor.rect().moved((tremble, 0)));
        match self.picture.as_ref().filter(|_| painter.stage.shows_engine_art(look)) {
            Some(picture) => painter.stage.image(picture, rect.position()),
            None => painter.stage.sprite(look, rect),
        };
    }

    fn shapes(&self, actor: &ActorState, _: &Platformer, add: AddShape) {
        add(Outline::Hazard(actor.rect()), Some(self.shape(actor)));
    }
}

impl Rock {
    fn shape(&self, rock: &ActorState) -> Placed<'_> {
        self.disc.at_point(rock.body.position())
    }
}

/// It notices a hero who is a tile and a half to the side, so that a runner sees it coming.
fn is_over_hero(game: &Platformer, rock: &ActorState) -> bool {
    let (rect, hero) = (rock.rect(), game.hero.rect());
    let below =
        Rect { y: rect.bottom(), h: rock.stats.sight, ..rect }.grown(game.layout.tile * 3 / 2, 0);
    let foot = Point::new(rect.center().x, rect.bottom() - 1);
    game.is_alive() && below.overlaps(hero) && game.world.has_line_of_sight(foot, hero.center())
}
