//! Playing a recording under some rules.

use pixelpond_level::{Error, Level};

use crate::recording::Header;
use crate::{Event, Recording, Rules};

/// How a [`Recording`] played out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay<R> {
    /// The game after the last tick.
    pub game: R,
    /// Whether it ended in the recorded state; `None` for typed inputs, which record none.
    pub ends_as_recorded: Option<bool>,
    /// Whether the level has been edited since.
    pub level_changed: bool,
    /// Whether the level now has another tuning. The recorded one was used.
    pub tuning_changed: bool,
    /// Whether the [`Rules::rules_hash`] is another: an actor's settings or shape have changed.
    pub rules_changed: bool,
}

impl Recording {
    /// Adds the header: the run was played on `level`, and ended in `last`.
    pub fn seal(&mut self, level: &Level, last: &impl Rules) {
        self.header = Some(Header::new(level, last.rules_hash(), last.stable_hash()));
    }

    /// Plays the run on `level`, calling `each_tick` after every tick.
    ///
    /// # Errors
    /// As [`tuned`](Self::tuned).
    pub fn replay<R: Rules>(
        &self,
        level: &Level,
        mut each_tick: impl FnMut(&R, &[Event]),
    ) -> Result<Replay<R>, Error> {
        let tuned = self.tuned(level)?;
        let (mut game, mut events) = (R::start(&tuned), Vec::new());
        for controls in self.iter() {
            events.clear();
            game.step(&[controls], &mut events);
            each_tick(&game, &events);
        }
        let header = self.header.as_ref();
        Ok(Replay {
            ends_as_recorded: header.map(|header| header.last_hash == game.stable_hash()),
            level_changed: header.is_some_and(|header| !header.fits(&tuned)),
            tuning_changed: tuned.tuning() != level.tuning(),
            rules_changed: header.is_some_and(|header| header.rules_hash != game.rules_hash()),
            game,
        })
    }
}
