//! The driver that takes a [`Game`] from one level to the next.

use pixelpond_level::{Error, Level, LevelEntry, Source};

use crate::{Controls, Departure, Event, Game, Rules};

/// Loads each level that a [`Game`] comes to, and keeps it for the next time.
///
/// ```
/// use pixelpond_level::{Level, LoadOptions, Memory};
/// use pixelpond_platformer::Platformer;
/// use pixelpond_rules::{Button, Game, Levels};
///
/// let files = Memory::new()
///     .with("pixelpond.toml", b"format = 2\nlevels = ['shore.txt', 'cave.txt']")
///     .with("shore.txt", b"P.E\n###")
///     .with("cave.txt", b"P...\n####");
/// let mut game = Game::<Platformer>::start(&Level::load_from(&files, "shore.txt", &LoadOptions::default())?);
/// let mut levels = Levels::new(&files);
/// for _ in 0..100 {
///     levels.step(&mut game, &[Button::RIGHT.into()], &mut Vec::new())?;
/// }
/// assert_eq!(game.level().name(), "cave");
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
pub struct Levels<'a> {
    source: &'a dyn Source,
    follows_exits: bool,
    loaded: Vec<(LevelEntry, Level)>,
}

impl<'a> Levels<'a> {
    /// Follows doors and exits, to the end of the game.
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, follows_exits: true, loaded: Vec::new() }
    }

    /// Follows doors, and stays in a level that is complete.
    pub fn doors_only(source: &'a dyn Source) -> Self {
        Self { follows_exits: false, ..Self::new(source) }
    }

    /// Takes `game` through the door or exit that it reached in the last tick, if any, and plays a
    /// tick. Returns whether it has entered a level, so that a [`Stage`](crate::Stage) must
    /// [follow](crate::Stage::enter).
    ///
    /// # Errors
    /// If that level or its door cannot be found or loaded; and the first of [`Rules::rule_errors`].
    pub fn step<R: Rules>(
        &mut self,
        game: &mut Game<R>,
        controls: &[Controls],
        events: &mut Vec<Event>,
    ) -> Result<bool, Error> {
        let is_followed = game
            .departure()
            .is_some_and(|it| self.follows_exits || matches!(it, Departure::Door(..)));
        let entry = if is_followed { game.destination(self.source)? } else { None };
        if let Some(entry) = &entry {
            game.enter(&self.load(game.level(), entry)?)?;
        }
        game.step(controls, events);
        game.rules().rule_errors().into_iter().next().map_or(Ok(entry.is_some()), Err)
    }

    fn load(&mut self, from: &Level, entry: &LevelEntry) -> Result<Level, Error> {
        let is_it = |(known, _): &&(LevelEntry, _)| {
            (&known.path, &known.level) == (&entry.path, &entry.level)
        };
        if let Some((_, level)) = self.loaded.iter().find(is_it) {
            return Ok(level.clone());
        }
        let level = from.load_other(self.source, entry)?;
        Ok(self.loaded.push_mut((entry.clone(), level)).1.clone())
    }
}

impl std::fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Levels").field("follows_exits", &self.follows_exits).finish_non_exhaustive()
    }
}
