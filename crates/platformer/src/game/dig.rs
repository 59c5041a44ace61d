//! Digging, which takes no button: the hero pushes against soft ground.

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size};
use pixelpond_mask::Mask;
use pixelpond_physics::{Hero, Role};
use pixelpond_rules::{Button, Controls, Event};

use super::{Pilot, Platformer, Tool, Turn};

const TICKS_BETWEEN_BITES: u32 = 6;

/// What one bite takes out, for each way of digging, placed from the hero's box.
#[derive(Debug)]
pub(crate) struct Bites {
    depth: i32,
    /// A tunnel with a rounded roof and a level floor, which reaches to both sides.
    tunnel: Mask,
    /// A shaft with rounded ends.
    shaft: Mask,
}

impl Bites {
    /// `None` for a hero too vast for a mask.
    pub fn new(hero: Size, tile: i32) -> Option<Self> {
        let depth = (tile / 4).max(1);
        let rounded = |w: i32, h: i32, has_flat_floor: bool| {
            Mask::try_from_fn(w as u32, h as u32, |x, y| {
                let from_floor = if has_flat_floor { depth } else { h - 1 - y };
                x.min(w - 1 - x) + y.min(from_floor) >= depth * 3 / 4
            })
        };
        Some(Self {
            depth,
            tunnel: rounded(hero.w + 2 * depth, hero.h + depth, true).ok()?,
            shaft: rounded(hero.w + 2 * depth, hero.h + depth, false).ok()?,
        })
    }
}

/// The way that the hero is digging, if there is soft ground there.
fn heading(hero: &Hero, controls: Controls, is_soft: impl Fn(Rect) -> bool) -> Option<Point> {
    let (wish, rect) = (controls.direction(), hero.rect());
    let is_rising = hero.velocity().y < Fixed::ZERO || hero.status().is_climbing;
    // Ankle-high ground is a slope to walk up, not a wall to dig.
    let chest = Rect { h: rect.h / 2, ..rect };
    let ways = [
        (wish.y > 0, Point::new(0, 1), rect),
        (wish.y < 0 && is_rising, Point::new(0, -1), rect.moved(hero.velocity().trunc())),
        (wish.x != 0, Point::new(wish.x, 0), chest),
    ];
    let mut ways = ways.into_iter();
    ways.find(|&(wanted, way, part)| wanted && is_soft(part.moved(way))).map(|(_, way, _)| way)
}

impl Turn<'_> {
    pub(super) fn dig(&mut self) {
        let Self { layout, game, events, hero_controls: controls, .. } = self;
        game.dig_rest = game.dig_rest.saturating_sub(1);
        let (Some(bites), 0) = (&layout.bites, game.dig_rest) else { return };
        let terrain = &mut game.world.terrain;
        let is_soft = |rect| terrain.touches(Role::Diggable, rect);
        let Some(way) = heading(&game.hero, *controls, is_soft) else { return };
        let (hero, depth) = (game.hero.rect(), bites.depth);
        let bite = match way.y {
            0 => bites.tunnel.at(hero.x - depth, hero.y - depth),
            1 => bites.shaft.at(hero.x - depth, hero.y),
            _ => bites.shaft.at(hero.x - depth, hero.y - 2 * depth),
        };
        if terrain.dig_diggable(bite) > 0 {
            game.dig_rest = TICKS_BETWEEN_BITES;
            let face = hero.center() + Point::new(way.x * hero.w / 2, way.y * hero.h / 2);
            events.push(Event::new(Event::DIG, face).moving(way.into()));
        }
    }
}

/// Digs stairs. A jump that only opens the roof lands where it began, so a search of places alone
/// would drop it.
pub(crate) const TOOL: Tool = Tool { is_at_hand: is_in_reach, apply: climb };

fn is_in_reach(game: &Platformer) -> bool {
    let around = game.hero.rect().grown(2 * game.layout.tile, 2 * game.layout.tile);
    game.layout.bites.is_some() && game.world.terrain.touches(Role::Diggable, around)
}

fn climb(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
    let (mut way, top) = (pilot.way_to(toward, rng), pilot.game.hero.tuning().jump_ticks);
    for _ in 0..rng.range(2..10) {
        let before = pilot.game.hero.position();
        pilot.hold(Controls::toward(0, -1) | Button::JUMP, rng.range(1..top))?;
        pilot.hold_until(Controls::toward(way, -1) | Button::JUMP, 120, |game| {
            game.hero.is_grounded()
        })?;
        pilot.hold(Controls::toward(way, 0), rng.range(1..24))?;
        if pilot.game.hero.position() == before {
            way = -way;
        }
    }
    pilot.tick(Controls::NONE)
}
