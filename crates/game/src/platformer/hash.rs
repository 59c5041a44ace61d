//! The hash of the ready-made rules' state. Recordings store it, so it must not change lightly.

use pixelpond_geom::{Hasher, StableHash};

use super::{Life, Platformer, World};

/// The level is left out, so that a run which an edit did not disturb still ends as recorded.
impl StableHash for Platformer {
    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
            layout: _,
            tick,
            hero,
            life,
            life_since,
            checkpoint,
            world: World { terrain, solids, squares },
            marks,
            cube,
            rockets,
            enemies,
            held_square,
            dig_rest,
        } = self;
        let piece = |index: Option<usize>| index.map(|index| self.layout.pieces[index].rect);
        hasher.write(&(tick, hero, held_square, dig_rest));
        match *life {
            Life::Spawning => hasher.write(&0),
            Life::Alive => hasher.write(&1),
            Life::Dying => hasher.write(&2),
            Life::Won { exit } => hasher.write(&(3, piece(exit))),
        }
        hasher.write(&(life_since, piece(*checkpoint)));
        hasher.write(&(terrain.edits_hash(), solids, squares));
        hasher.write(&(cube, rockets, enemies));
        for (index, mark) in marks.changed() {
            hasher.write(&(piece(Some(index)), mark));
        }
    }
}
