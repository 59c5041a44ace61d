//! A slot of the saves that other copies of the game, in other windows or tabs, write to as well.
//!
//! A save is lines of fields with tabs between them. The first field says what the line is.

use crate::platform::{SaveError, Saves};

/// The version of every slot. Each line of version 1 means the same in version 2.
pub const VERSION: u32 = 2;

/// Something that has a slot of its own in the saves.
pub trait Kept: Clone + Default + PartialEq {
    const SLOT: &str;
    /// What [`merged`](Self::merged) needs to know of the game.
    type Context;

    /// Both this copy's changes since `base` and those of another, which has saved `theirs`.
    fn merged(&self, base: &Self, theirs: &Self, context: &Self::Context) -> Self;

    fn to_text(&self) -> String;

    /// Takes in one line, or gives `None` if it makes no sense.
    fn read_line(&mut self, fields: &[&str]) -> Option<()>;

    fn from_text(text: &str) -> Result<Self, String> {
        let mut kept = Self::default();
        match text
            .lines()
            .position(|line| kept.read_line(&line.split('\t').collect::<Vec<_>>()).is_none())
        {
            Some(index) => Err(format!("line {} of the save makes no sense", index + 1)),
            None => Ok(kept),
        }
    }

    /// What the slot holds. One that cannot be used is set aside, and the error says where.
    fn load(saves: &Saves) -> Result<Option<Self>, SaveError> {
        let Some(save) = saves.load(Self::SLOT)? else { return Ok(None) };
        let kept = Self::from_text(&String::from_utf8_lossy(&save.bytes));
        kept.map(Some).map_err(|cause| saves.set_aside(Self::SLOT, &cause))
    }
}

/// Remembers what this copy had when it last met the slot. That tells its own changes from those of
/// the others, so that it never writes an old value over a newer one.
#[derive(Default)]
pub struct Slot<K> {
    base: K,
}

impl<K: Kept> Slot<K> {
    /// `mine` with what other copies have saved since, and then what the slot holds. A save that
    /// cannot be used is set aside, and `tell` hears where it went.
    fn merged(
        &self,
        saves: &Saves,
        mine: &K,
        context: &K::Context,
        tell: &mut impl FnMut(SaveError),
    ) -> Option<(K, K)> {
        let stored = K::load(saves).map_err(tell).ok().flatten()?;
        Some((mine.merged(&self.base, &stored, context), stored))
    }

    /// Brings `mine` up to date with the slot.
    pub fn catch_up(
        &mut self,
        saves: &Saves,
        mine: &mut K,
        context: &K::Context,
        mut tell: impl FnMut(SaveError),
    ) {
        if let Some(newer) = self.merged(saves, mine, context, &mut tell) {
            (*mine, self.base) = newer;
        }
    }

    /// Adds this copy's changes to the slot.
    pub fn save(
        &mut self,
        saves: &Saves,
        mine: &K,
        context: &K::Context,
        mut tell: impl FnMut(SaveError),
    ) {
        saves.exclusively(|| {
            let merged = self.merged(saves, mine, context, &mut tell).map(|(merged, _)| merged);
            let merged = merged.as_ref().unwrap_or(mine);
            let stored = saves.store(K::SLOT, merged.to_text().as_bytes());
            // A browser whose storage is blocked reports that, and keeps it for the page's life.
            if stored.is_ok() || K::load(saves).is_ok_and(|kept| kept.as_ref() == Some(merged)) {
                self.base = mine.clone();
            }
            stored.unwrap_or_else(Some).into_iter().for_each(&mut tell);
        });
    }
}
