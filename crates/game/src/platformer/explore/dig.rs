//! Digging stairs. A jump that only opens the roof lands where it began, so a search of places
//! alone would drop it.

use pixelpond_geom::{Point, Rng};
use pixelpond_physics::Role;

use super::Pilot;
use crate::platformer::Platformer;
use crate::search::steer;
use crate::{Button, Controls};

pub(super) fn is_in_reach(game: &Platformer) -> bool {
    let around = game.hero.rect().grown(2 * game.layout.tile, 2 * game.layout.tile);
    game.layout.bites.is_some() && game.world.terrain.touches(Role::Diggable, around)
}

pub(super) fn climb(pilot: &mut Pilot, toward: Point, rng: &mut Rng) -> Option<()> {
    let (mut way, top) = (pilot.way_to(toward, rng), pilot.game.hero.tuning().jump_ticks);
    for _ in 0..rng.range(2..10) {
        let before = pilot.game.hero.position();
        pilot.hold(steer(0, -1) | Button::JUMP, rng.range(1..top))?;
        pilot.hold_until(steer(way, -1) | Button::JUMP, 120, |game| game.hero.is_grounded())?;
        pilot.hold(steer(way, 0), rng.range(1..24))?;
        if pilot.game.hero.position() == before {
            way = -way;
        }
    }
    pilot.tick(Controls::NONE)
}
