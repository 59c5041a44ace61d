//! The hash of the game's state. Recordings store it, so its layout is frozen: what a game does not
//! use adds nothing.

use pixelpond_geom::{Hasher, StableHash};
use pixelpond_level::Kind;
use pixelpond_rules::Button;

use crate::game::{Freeze, Life, Platformer, Vitals};
use crate::kinds::cube::Cube;
use crate::pool::{ActorState, Set};
use crate::world::World;

/// The level is left out, so that a run which an edit did not disturb still ends as recorded.
impl StableHash for Platformer {
    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
            tick,
            hero,
            vitals,
            hero_tag,
            life,
            life_since,
            checkpoint,
            held,
            dig_rest,
            freeze,
            world: World { terrain, solids, squares },
            actors,
            struck,
            pending,
            story,
            layout,
            // The cube's mode says the first, and the others decide nothing.
            steered: _,
            troubles: _,
            caches: _,
        } = self;
        hasher.write(&(tick, hero, layout.has_squares && held.holds(Button::SQUARE), dig_rest));
        match *life {
            Life::Spawning => hasher.write(&0),
            Life::Alive => hasher.write(&1),
            Life::Dying => hasher.write(&2),
            Life::Won { exit } => hasher.write(&(3, exit.map(|(_, rect)| rect))),
        }
        hasher.write(&(life_since, checkpoint.map(|(_, rect)| rect)));
        hasher.write(&(terrain.edits_hash(), solids, squares, Cube::of(self)));
        write_list(hasher, actors.of_kind(Kind::RocketPad), |pad| {
            (pad.point, pad.velocity, pad.timer)
        });
        write_list(hasher, actors.of_kind(Kind::Enemy), |enemy| {
            (&enemy.body, enemy.facing, enemy.velocity.y)
        });
        for (index, class, id) in layout.placed() {
            match actors.get(id) {
                Some(actor) if !actor.mark.is_fresh() => {
                    hasher.write(&(Some(class.rect), actor.mark))
                }
                None if class.spec.kind != Kind::Square => hasher.write(&("removed", index)),
                _ => {}
            }
        }

        actors.iter(Set::WITH_STATS).for_each(|actor| hasher.write(actor));
        let holds_attack = layout.hero_attack.is_some() && held.holds(Button::ATTACK);
        let is_frozen = *freeze != Freeze::default();
        let is_plain = *vitals == Vitals::PLAIN && hero_tag.is_none() && !is_frozen;
        if !is_plain || holds_attack || !struck.is_empty() || !pending.is_empty() {
            // A freeze keeps the buttons that are pressed anew, so all that are held count.
            let held = if is_frozen { held.to_bits() } else { holds_attack.into() };
            hasher.write(&((vitals, hero_tag), (freeze, held), struck, pending));
        }
        story.iter().for_each(|story| hasher.write(&(story, held.to_bits())));
    }
}

/// Writes what a `Vec` of the items would.
fn write_list<'a, T: StableHash>(
    hasher: &mut Hasher,
    actors: impl Iterator<Item = &'a ActorState> + Clone,
    item: impl Fn(&'a ActorState) -> T,
) {
    hasher.write(&(actors.clone().count() as u64));
    actors.for_each(|actor| hasher.write(&item(actor)));
}
