//! Names what has killed the character.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{Level, quoted};
use pixelpond_physics::Role;
use pixelpond_rules::{Outline, Rules};

/// A death that comes before the player can do anything.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EarlyDeath {
    /// Such as `"enemy"` in quotes, `a hazard` or `a fall`.
    pub by: String,
    /// Where the character was.
    pub at: Point,
}

impl EarlyDeath {
    /// For a game whose character has died in its last tick.
    pub(crate) fn of(game: &impl Rules, level: &Level) -> Self {
        let body = game.status().body;
        let (near, mut harms, mut actor) = (body.grown(2, 2), Vec::<Rect>::new(), None);
        game.outline(&mut |outline| match outline {
            Outline::Hazard(rect) if rect.overlaps(near) => harms.push(rect),
            _ => {}
        });
        game.list_actors(&mut |it| {
            if actor.is_none() && harms.iter().any(|harm| harm.overlaps(it.body)) {
                actor = Some(quoted(it.class));
            }
        });
        let other = match game.terrain().unwrap_or(level.terrain()) {
            terrain if !harms.is_empty() || terrain.touches(Role::Hazard, near) => "a hazard",
            _ if level.has_fallen_out(body) => "a fall",
            terrain if terrain.touches(Role::Solid, body) => "the ground that it is in",
            _ => "the game's own rules",
        };
        Self { by: actor.unwrap_or_else(|| other.to_owned()), at: body.center() }
    }
}
