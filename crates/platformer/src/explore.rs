//! What the game tells the route search: its progress, and how to use its tools.

use pixelpond_geom::{Point, Rng};
use pixelpond_physics::Role;
use pixelpond_rules::{Button, Clues, Recording};

use crate::game::{DIGGING, Pilot, Platformer, pick};

pub(crate) fn clues(game: &Platformer, clues: &mut Clues) {
    let layout = &*game.layout;
    layout.specs.iter().filter_map(|spec| spec.clues).for_each(|add| add(game, clues));

    let status = game.hero.status();
    clues.detail(&[status.is_jumping, status.is_climbing, status.has_dash, status.holds_dash]);
    clues.detail(&[status.coyote_ticks > 0, status.dash_ticks > 0, status.wall_jump_ticks > 0]);
    clues.detail(&status.air_jumps);

    if layout.has_interactions {
        // Counts and not sets, as for foes. A variable may be a clock, which the search finds out.
        game.gains(clues);
        clues.maybe_tally(&game.story().vars);
    }
    if game.max_health() > 1 {
        clues.detail(&(game.health(), game.is_invulnerable()));
    }

    [Button::CUBE, Button::RECALL, Button::SQUARE, Button::ATTACK]
        .into_iter()
        .for_each(|button| clues.ignore(button));
    if game.hero.tuning().dash {
        return;
    }
    clues.ignore(Button::DASH);
    let (hero, tile) = (game.hero.rect(), layout.tile);
    // From the ground, a jump may be worth making for a ladder some way off.
    let near = if status.is_grounded {
        hero.grown(5 * tile, 4 * tile)
    } else {
        hero.grown(tile / 2, tile / 2)
    };
    let has = |role, rect| game.world.terrain.touches(role, rect);
    let mut has_door = game.within_reach().is_some();
    game.each_sensor(near, |it| has_door |= layout.class(it).behaviour.waits_for_up());
    if !has(Role::Ladder, near)
        && !has_door
        && !has(Role::Water, hero)
        && (layout.bites.is_none() || !has(Role::Diggable, near))
    {
        clues.ignore(Button::UP);
        if !status.is_grounded || has(Role::Solid, hero.moved((0, 1))) {
            clues.ignore(Button::DOWN);
        }
    }
}

pub(crate) fn suggest(game: &Platformer, toward: Point, rng: &mut Rng) -> Option<Recording> {
    let tools = game.layout.specs.iter().filter_map(|spec| spec.tool).chain([DIGGING]);
    let at_hand: Vec<_> = tools.filter(|tool| (tool.is_at_hand)(game)).collect();
    let (tool, mut pilot) = (pick(&at_hand, rng)?, Pilot::new(game));
    (tool.apply)(&mut pilot, toward, rng)?;
    Some(pilot.inputs)
}
