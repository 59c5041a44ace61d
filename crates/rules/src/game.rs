//! A whole game as one value: the rules in one level, and what lasts beyond it.

use std::sync::Arc;

use pixelpond_geom::{Hasher, StableHash};
use pixelpond_level::{Error, Level, LevelEntry, Source};

use crate::{Button, Controls, Departure, Event, Outcome, Rules, SaveData, Status};

/// [`Rules`] across levels. A clone is a snapshot of the whole game, so rewinding and rolling back
/// cross a door as they do any other tick. [`Levels`](crate::Levels) plays it.
///
/// It is saved on entering a level, and at each [`Event::SAVE`].
#[derive(Clone, Debug)]
pub struct Game<R> {
    rules: R,
    level: Level,
    /// What this level was entered with, and the last save in it.
    entered: Arc<SaveData>,
    saved: Arc<SaveData>,
    /// Whether the rules began from nothing. Then they are all of the state, as in old recordings.
    is_plain: bool,
    /// With all that lasts, as it was in the tick in which the rules first asked.
    leaving: Option<Arc<(Departure, SaveData)>>,
}

impl<R: Rules> Game<R> {
    /// A new game, which begins in `level`.
    pub fn start(level: &Level) -> Self {
        Self::entered(level, Arc::default())
    }

    /// A game that goes on from what [`saved`](Self::saved) gave in `level`.
    pub fn resume(level: &Level, saved: &SaveData) -> Self {
        let mut data = saved.clone();
        data.is_loaded = true;
        Self::entered(level, Arc::new(data))
    }

    fn entered(level: &Level, data: Arc<SaveData>) -> Self {
        let is_plain = data.is_empty();
        let rules = if is_plain { R::start(level) } else { R::enter(level, &data) };
        Self {
            rules,
            level: level.clone(),
            entered: data.clone(),
            saved: data,
            is_plain,
            leaving: None,
        }
    }

    /// The state of the level that is being played.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The same, to change by hand.
    pub fn rules_mut(&mut self) -> &mut R {
        &mut self.rules
    }

    /// The level that is being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The rules' status. On the way through a door, the game is not won.
    pub fn status(&self) -> Status {
        match (self.rules.status(), self.departure()) {
            (status, Some(Departure::Door(..))) => {
                Status { state: "idle", ..status.with_outcome(Outcome::Playing) }
            }
            (status, _) => status,
        }
    }

    /// The last save, which is of this level.
    pub fn saved(&self) -> &SaveData {
        &self.saved
    }

    /// What a save would hold now; once the rules have asked to leave, what goes along.
    pub fn snapshot(&self) -> SaveData {
        if let Some((_, data)) = self.leaving.as_deref() {
            return data.clone();
        }
        let mut data = self.saved.as_stored();
        self.rules.save(&mut data);
        data
    }

    /// Plays one tick in this level. Once there is a [`departure`](Self::departure), more ticks are
    /// only for show: they change nothing that goes along.
    pub fn step(&mut self, controls: &[Controls], events: &mut Vec<Event>) {
        if controls.first().is_some_and(|held| held.holds(Button::CONTINUE)) {
            return self.load_last_save();
        }
        let first_event = events.len();
        self.rules.step(controls, events);
        if self.leaving.is_none() && events[first_event..].iter().any(|it| it.name == Event::SAVE) {
            self.saved = Arc::new(self.snapshot());
        }
        match self.rules.departure() {
            None => self.leaving = None,
            Some(Departure::LastSave) => self.load_last_save(),
            Some(_) if self.leaving.is_some() => {}
            Some(departure) => {
                let mut data = self.snapshot();
                data.set_place(&self.level, None);
                self.leaving = Some(Arc::new((departure, data)));
            }
        }
    }

    fn load_last_save(&mut self) {
        *self = Self { entered: self.entered.clone(), ..Self::resume(&self.level, &self.saved) };
    }

    /// The exit or the door that has been reached.
    pub fn departure(&self) -> Option<&Departure> {
        self.leaving.as_deref().map(|(departure, _)| departure)
    }

    /// The level that the [`departure`](Self::departure) leads to. `None` if there is no departure,
    /// or the game ends here.
    ///
    /// # Errors
    /// If it names a level that does not exist.
    pub fn destination(&self, source: &dyn Source) -> Result<Option<LevelEntry>, Error> {
        match self.departure() {
            Some(Departure::Door(name, _) | Departure::Exit(Some(name))) => {
                self.level.level_called(source, name).map(Some)
            }
            Some(_) => self.level.after(source, None),
            None => Ok(None),
        }
    }

    /// Goes on in `level`, which is the loaded [`destination`](Self::destination).
    ///
    /// # Errors
    /// If it lacks the other end of the door. Nothing is changed then. In format 1 the hero comes
    /// out at the start instead.
    pub fn enter(&mut self, level: &Level) -> Result<(), Error> {
        let mut data = self.snapshot();
        let door = match self.departure() {
            Some(Departure::Door(room, Some(door))) => match level.arrival(Some(room), door) {
                Err(_) if level.settings().format() < 2 => None,
                found => Some(found?),
            },
            _ => None,
        };
        data.set_place(level, door);
        *self = Self::entered(level, Arc::new(data));
        Ok(())
    }

    /// Goes back to the moment at which this level was entered.
    pub fn restart(&mut self) {
        *self = Self::entered(&self.level, self.entered.clone());
    }

    /// Goes on in an edited `level`, as [`Rules::reloaded`] does.
    pub fn reload(&mut self, level: &Level) {
        (self.rules, self.level, self.leaving) = (self.rules.reloaded(level), level.clone(), None);
    }
}

impl<R: StableHash> StableHash for Game<R> {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&self.rules);
        if !self.is_plain {
            hasher.write(&self.saved);
        }
    }
}
