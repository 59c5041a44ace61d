//! Playing a recording under some rules.

use pixelpond_geom::StableHash;
use pixelpond_level::{Error, Level};

use crate::recording::Header;
use crate::{Event, Game, Levels, Recording, Rules};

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
        let rules_hash = game.rules_hash();
        Ok(self.outcome(game, level, &tuned, rules_hash))
    }

    /// As [`seal`](Self::seal), for a run of a whole game that began as `first`.
    pub fn seal_game<R: Rules>(&mut self, first: &Game<R>, last: &Game<R>) {
        let mut header = Header::new(first.level(), first.rules().rules_hash(), last.stable_hash());
        header.save = first.saved().as_stored();
        self.header = Some(header);
    }

    /// As [`seal_game`](Self::seal_game), for a run that [follows exits](Self::follows_exits).
    #[doc(hidden)]
    pub fn seal_whole_game<R: Rules>(&mut self, first: &Game<R>, last: &Game<R>) {
        self.seal_game(first, last);
        self.header.iter_mut().for_each(|header| header.follows_exits = true);
    }

    /// The game as the run began in `level`: with its tuning, and from its save if it had one.
    ///
    /// # Errors
    /// As [`tuned`](Self::tuned); and the first of [`Rules::rule_errors`].
    pub fn begin<R: Rules>(&self, level: &Level) -> Result<Game<R>, Error> {
        let tuned = self.tuned(level)?;
        let game = self
            .header
            .as_ref()
            .map_or_else(|| Game::<R>::start(&tuned), |it| Game::resume(&tuned, &it.save));
        game.rules().rule_errors().into_iter().next().map_or(Ok(game), Err)
    }

    /// As [`replay`](Self::replay), going on from `level` through `levels`. `each_tick` is also told
    /// whether the tick was the first in a level that has been entered.
    ///
    /// # Errors
    /// As [`begin`](Self::begin) and [`Levels::step`].
    pub fn replay_game<R: Rules>(
        &self,
        level: &Level,
        levels: &mut Levels<'_>,
        mut each_tick: impl FnMut(&Game<R>, &[Event], bool),
    ) -> Result<Replay<Game<R>>, Error> {
        let (mut game, mut events) = (self.begin::<R>(level)?, Vec::new());
        let (tuned, rules_hash) = (game.level().clone(), game.rules().rules_hash());
        for controls in self.iter() {
            events.clear();
            let has_entered = levels.step(&mut game, &[controls], &mut events)?;
            each_tick(&game, &events, has_entered);
        }
        Ok(self.outcome(game, level, &tuned, rules_hash))
    }

    fn outcome<G: StableHash>(
        &self,
        game: G,
        level: &Level,
        tuned: &Level,
        rules_hash: Option<u64>,
    ) -> Replay<G> {
        let header = self.header.as_ref();
        Replay {
            ends_as_recorded: header.map(|header| header.last_hash == game.stable_hash()),
            level_changed: header.is_some_and(|header| !header.fits(tuned)),
            tuning_changed: tuned.tuning() != level.tuning(),
            rules_changed: header.is_some_and(|header| header.rules_hash != rules_hash),
            game,
        }
    }
}
