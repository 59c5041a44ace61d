//! A run as the buttons that were held, which the exact simulation turns back into the same game.

mod read;
mod write;

use std::path::Path;

use pixelpond_level::{Disk, Error, Guessing, Level, Source};

use crate::{Button, Controls, SaveData};

/// The newest format that this release reads, and the one that it writes.
const FORMAT_VERSION: u32 = 2;
/// Header lines are comments to any other reader of inputs files.
const HEADER_MARK: &str = "#!";
const SIGNATURE: &str = "pixelpond-recording";

/// One player's controls for each tick of a run.
///
/// As text it is one line for each stretch: a number of ticks, then the buttons held.
///
/// ```
/// use pixelpond_level::Level;
/// use pixelpond_platformer::Platformer;
/// use pixelpond_rules::{Outcome, Recording, Rules};
///
/// let level = Level::from_text("P..^..E\n#######")?;
/// let inputs = "30 none\n14 right\n12 right+jump\n40 right";
/// let run = Recording::parse("run.txt", inputs, &Platformer::buttons())?;
/// let replay = run.replay::<Platformer>(&level, |_game, _events| {})?;
/// assert_eq!(replay.game.status().outcome, Outcome::Won);
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recording {
    /// Never empty stretches, and never two alike in a row.
    stretches: Vec<(u64, Controls)>,
    ticks: u64,
    pub(crate) header: Option<Header>,
}

/// What a run was played with, and how it ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    level_name: Option<String>,
    level_hash: u64,
    /// Format 1 has none.
    classes_hash: Option<u64>,
    /// Whether the level had no project, and was read with the second pass.
    is_guessed: bool,
    /// Whether it goes on past exits, even in a project of format 1.
    pub follows_exits: bool,
    pub rules_hash: Option<u64>,
    pub last_hash: u64,
    /// Each field's name and value.
    tuning: Vec<(String, String)>,
    /// What the run went on from; empty for a new game.
    pub save: SaveData,
}

impl Header {
    pub fn new(level: &Level, rules_hash: Option<u64>, last_hash: u64) -> Self {
        let value = |name: &str| Some((name.to_owned(), level.tuning().get(name)?));
        let is_bare = level.settings().path.is_none();
        let is_one_of_many = level.level_names().len() > 1
            || level.settings().format() >= 2 && !is_bare && level.index() != Some(0);
        let fields = pixelpond_physics::Tuning::fields();
        Self {
            save: SaveData::default(),
            level_name: is_one_of_many.then(|| level.name().to_owned()),
            level_hash: level.hash(),
            classes_hash: Some(level.classes_hash()),
            follows_exits: false,
            is_guessed: is_bare && level.weighs_evidence(),
            rules_hash,
            last_hash,
            tuning: fields.filter_map(|field| value(field.name)).collect(),
        }
    }

    pub fn fits(&self, level: &Level) -> bool {
        self.level_hash == level.hash()
            && self.classes_hash.is_none_or(|hash| hash == level.classes_hash())
    }
}

impl Recording {
    /// The most ticks that an inputs file may hold: 24 hours.
    pub const MAX_TICKS: u64 = 24 * 60 * 60 * 60;

    /// Reads an inputs file or a recording, for rules that have `buttons`.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>, buttons: &[Button]) -> Result<Self, Error> {
        let path = path.as_ref();
        let unreadable = |error| Error::new(path, format!("it cannot be read: {error}"));
        Self::parse(path, Disk.read(path).map_err(unreadable)?, buttons)
    }

    /// Reads the bytes of an inputs file or a recording. `name` is for error messages.
    ///
    /// # Errors
    /// Names the first line that is no stretch of `buttons`, or a header from a later release.
    pub fn parse(
        name: impl AsRef<Path>,
        bytes: impl Into<Vec<u8>>,
        buttons: &[Button],
    ) -> Result<Self, Error> {
        read::read(
            name.as_ref(),
            &pixelpond_level::clean_text(bytes.into()),
            &Button::distinct(buttons),
        )
    }

    /// The text that [`parse`](Self::parse) reads back.
    pub fn to_text(&self, buttons: &[Button]) -> String {
        write::Text { recording: self, buttons }.to_string()
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The controls of each tick.
    pub fn iter(&self) -> impl Iterator<Item = Controls> + '_ {
        self.stretches.iter().flat_map(|&(ticks, controls)| (0..ticks).map(move |_| controls))
    }

    /// Adds one tick. This drops the header, which no longer says how the run ends.
    pub fn push(&mut self, controls: Controls) {
        self.hold(1, controls);
    }

    /// Adds a stretch of `ticks`, and drops the header.
    pub fn hold(&mut self, ticks: u64, controls: impl Into<Controls>) {
        let controls = controls.into();
        match self.stretches.last_mut() {
            Some((length, last)) if *last == controls => *length += ticks,
            _ if ticks > 0 => self.stretches.push((ticks, controls)),
            _ => {}
        }
        self.ticks += ticks;
        self.header = None;
    }

    /// Keeps only the first `ticks`, as after a rewind. If that cuts any, it drops the header.
    pub fn truncate(&mut self, ticks: u64) {
        while self.ticks > ticks
            && let Some((length, controls)) = self.stretches.pop()
        {
            self.ticks -= length;
            self.hold(ticks.saturating_sub(self.ticks), controls);
        }
    }

    /// Which level of an LDtk file or of a project the run began in, if the header says.
    pub fn level_name(&self) -> Option<&str> {
        self.header.as_ref()?.level_name.as_deref()
    }

    /// Whether it is a run of a whole game, which goes on past each exit whatever the project's format.
    pub fn follows_exits(&self) -> bool {
        self.header.as_ref().is_some_and(|header| header.follows_exits)
    }

    /// How to [load](Level::load_guessing) the level so that it is read as it was for this run.
    /// `None` for typed inputs.
    pub fn guessing(&self) -> Option<Guessing> {
        self.header.as_ref().map(|header| match header.classes_hash {
            None => Guessing::Off,
            Some(_) if header.is_guessed => Guessing::Everywhere,
            Some(_) => Guessing::InProjects,
        })
    }

    /// `level` with the tuning that the run was played with, so that a recording outlives a change
    /// of the defaults. Typed inputs leave the level as it is.
    ///
    /// # Errors
    /// If the recorded fields and the level's others do not make a possible tuning.
    pub fn tuned(&self, level: &Level) -> Result<Level, Error> {
        let Some(header) = &self.header else { return Ok(level.clone()) };
        let mut tuning = level.tuning().clone();
        let set = header.tuning.iter().try_for_each(|(name, value)| tuning.set(name, value));
        set.and_then(|()| tuning.validate()).map_err(|error| {
            Error::new(level.path(), format!("the recording does not fit it: {error}"))
        })?;
        Ok(level.with_tuning(tuning))
    }
}

impl FromIterator<Controls> for Recording {
    fn from_iter<I: IntoIterator<Item = Controls>>(ticks: I) -> Self {
        let mut recording = Self::default();
        ticks.into_iter().for_each(|controls| recording.push(controls));
        recording
    }
}
