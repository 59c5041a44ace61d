//! Two games in one program, each a row on the other's title screen.

use std::mem::take;
use std::path::PathBuf;

use super::PlayOptions;
use super::load::Files;
use super::player::Player;
use crate::game::Rules;
use crate::level::{Error, Guessing};
use crate::overwrite::Guard;

#[derive(Clone)]
pub struct Member {
    /// What its row says.
    pub label: &'static str,
    pub path: PathBuf,
    pub options: PlayOptions,
}

/// Each keeps its own settings and saves.
#[derive(Clone)]
pub struct Pair {
    pub open: Member,
    pub other: Member,
}

impl<R: Rules> Player<R> {
    pub fn of_pair(files: Files, pair: Pair) -> Result<Self, Error> {
        let (guard, guessing) = (Guard::new(false), Guessing::default());
        let mut player = Self::new(files, &pair.open.path, &pair.open.options, guard, guessing)?;
        player.pair = Some(pair);
        Ok(player)
    }

    pub fn open_other_game(&mut self) -> Result<(), Error> {
        let Some(Pair { open, other }) = self.pair.clone() else { return Ok(()) };
        let pair = Pair { open: other, other: open };
        let mut left = std::mem::replace(self, Self::of_pair(self.files.afresh(), pair)?);
        // The window, the speakers and the player's hands are as they were.
        (self.screen, self.device) = (left.screen, left.device);
        (self.jukebox, self.shell.curtain) =
            (take(&mut left.jukebox), take(&mut left.shell.curtain));
        if self.preferences.muted != left.preferences.muted {
            self.swap_mute();
        }
        self.refresh_bindings();
        Ok(())
    }
}
