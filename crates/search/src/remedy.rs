//! Finds the weakest usual moves with which the character gets through a level.

use pixelpond_geom::Fixed;
use pixelpond_level::Level;
use pixelpond_physics::Tuning;
use pixelpond_rules::Rules;

use crate::{Goal, Progress, Route, Search, SearchSettings};

/// A try is given up after this many steps with no discovery, or this many in all.
const PATIENCE: u64 = 500_000;
const MOST_STEPS: u64 = 8_000_000;

#[derive(Clone, Copy)]
enum Move {
    /// So many sevenths of the jump's height, in so many hundredths of its time.
    Higher(i32, i32),
    AirJump,
    WallJump,
    Dash,
}

use Move::{AirJump, Dash, Higher, WallJump};

/// From the weakest. The usual jump is 7 half tiles, so each higher one clears a tile more.
const LADDER: [&[Move]; 11] = [
    &[Higher(9, 113)],
    &[AirJump],
    &[Higher(11, 125)],
    &[WallJump],
    &[Dash],
    &[Higher(13, 136)],
    &[AirJump, WallJump],
    &[AirJump, Dash],
    &[Higher(11, 125), AirJump],
    &[AirJump, WallJump, Dash],
    &[Higher(15, 146), AirJump, WallJump, Dash],
];

/// A change of tuning that has been seen to get the character through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// Fields of the [`Tuning`], with their values as `pixelpond.toml` has them.
    pub changes: Vec<(&'static str, String)>,
    /// Such as `an air jump and a dash`.
    pub words: String,
    /// The run that won with it. A level with no exit has none.
    pub route: Option<Route>,
}

impl Remedy {
    /// Those that would change anything in `level`, from the weakest.
    pub(crate) fn ladder(level: &Level) -> Vec<Self> {
        let mut ladder: Vec<Self> = Vec::new();
        for remedy in LADDER.map(|moves| Self::of(moves, level.tuning())) {
            let is_new = !remedy.changes.is_empty() && !ladder.contains(&remedy);
            ladder.extend((is_new && remedy.applied_to(level).is_some()).then_some(remedy));
        }
        ladder
    }

    fn of(moves: &[Move], tuning: &Tuning) -> Self {
        let (mut changes, mut words) = (Vec::new(), Vec::new());
        for &step in moves {
            let (name, has_it, own) = match step {
                Higher(sevenths, hundredths) => {
                    let height = (tuning.jump_height_px * Fixed::ratio(sevenths, 7)).round();
                    let ticks = tuning.jump_ticks.saturating_mul(hundredths) / 100;
                    let own = vec![
                        ("jump_height_px", height.to_string()),
                        ("jump_ticks", ticks.to_string()),
                    ];
                    ("a higher jump", false, own)
                }
                AirJump => {
                    ("an air jump", tuning.air_jumps > 0, vec![("air_jumps", "1".to_owned())])
                }
                WallJump => {
                    ("wall jumps", tuning.wall_jump, vec![("wall_jump", "true".to_owned())])
                }
                Dash => ("a dash", tuning.dash, vec![("dash", "true".to_owned())]),
            };
            if !has_it {
                changes.extend(own);
                words.push(name);
            }
        }
        let words = match words.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => words.concat(),
        };
        Self { changes, words, route: None }
    }

    /// `level` with the changed tuning; `None` if that is not a possible one.
    pub fn applied_to(&self, level: &Level) -> Option<Level> {
        let mut tuning = level.tuning().clone();
        self.changes.iter().try_for_each(|(name, value)| tuning.set(name, value)).ok()?;
        tuning.validate().ok().map(|()| level.with_tuning(tuning))
    }
}

/// How a [`RemedySearch`] has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Need {
    /// The character gets through as it is.
    Nothing,
    /// It gets through with this.
    Moves(Box<Remedy>),
    /// It was not seen to get through with any of the usual moves.
    Unknown,
}

/// How far a try has come in a level with no exit: the things touched, and the width covered.
type Reach = (usize, i32);

enum Stage {
    AsItIs,
    /// With how far the character came as it is.
    Strongest(Reach),
    /// With the strongest moves' result.
    Rising(Box<Remedy>, Reach),
    Over(Need),
}

/// Tries a level with a higher jump, an air jump, wall jumps and a dash, from the weakest up.
///
/// To get through is to win; or, where there is no exit, to reach nearly as much as all those moves
/// together do.
///
/// ```
/// use pixelpond_level::Level;
/// use pixelpond_platformer::Platformer;
/// use pixelpond_search::{Need, RemedySearch, SearchSettings};
///
/// let level = Level::from_text("...E\n..##\n..##\n..##\nP.##\n####")?;
/// let need = RemedySearch::<Platformer>::new(&level, SearchSettings::default()).finish();
/// assert!(matches!(need, Need::Moves(remedy) if remedy.words == "a higher jump"));
/// # Ok::<(), pixelpond_level::Error>(())
/// ```
pub struct RemedySearch<R> {
    level: Level,
    settings: SearchSettings,
    /// Those yet to be tried, the weakest last.
    untried: Vec<Remedy>,
    trying: Remedy,
    search: Search<R>,
    stage: Stage,
}

impl<R: Rules> RemedySearch<R> {
    /// Begins with the level's own tuning.
    pub fn new(level: &Level, settings: SearchSettings) -> Self {
        let settings = SearchSettings { goal: Goal::Route, ..settings };
        let mut untried = Remedy::ladder(level);
        untried.reverse();
        let (trying, search) = (Remedy::of(&[], level.tuning()), Search::new(level, settings));
        Self { level: level.clone(), settings, untried, trying, search, stage: Stage::AsItIs }
    }

    /// For a level in which a [`Search`] has found no route already.
    pub fn after_failure(level: &Level, settings: SearchSettings) -> Self {
        let mut search = Self::new(level, settings);
        search.judge();
        search
    }

    /// Does one round of work, and returns whether there is more.
    pub fn advance(&mut self) -> bool {
        if self.need().is_none() {
            let is_thorough = matches!(self.stage, Stage::AsItIs) && self.has_exit();
            let patience = PATIENCE * u64::from(self.settings.effort.max(1));
            let is_stale = |search: &Search<R>| {
                search.passes.idle_steps() > patience || search.survey.visited.steps > MOST_STEPS
            };
            if !self.search.advance() || !is_thorough && is_stale(&self.search) {
                self.judge();
            }
        }
        self.need().is_none()
    }

    /// Figures for a progress bar, of the moves that it is trying now.
    pub fn progress(&self) -> Progress {
        Progress { doing: "trying other moves", ..self.search.progress() }
    }

    /// What it has found, once it has ended.
    pub fn need(&self) -> Option<&Need> {
        if let Stage::Over(need) = &self.stage { Some(need) } else { None }
    }

    /// The weakest moves that have been seen to work so far.
    pub fn best(&self) -> Option<&Remedy> {
        match &self.stage {
            Stage::Rising(remedy, _) | Stage::Over(Need::Moves(remedy)) => Some(remedy),
            _ => None,
        }
    }

    /// Advances to the end.
    pub fn finish(mut self) -> Need {
        while self.advance() {}
        self.need().cloned().unwrap_or(Need::Unknown)
    }

    fn exits(&self) -> impl Iterator<Item = u32> {
        let atlas = &self.search.survey.atlas;
        atlas.things().filter(|&thing| atlas.leads_out(thing))
    }

    fn has_exit(&self) -> bool {
        self.exits().next().is_some()
    }

    fn reach(&self) -> Reach {
        let reached =
            self.search.survey.visited.reached.runs().into_iter().reduce(|a, b| a.union(b));
        (self.search.progress().things.0, reached.map_or(0, |area| area.w))
    }

    fn judge(&mut self) {
        let (reach, has_exit) = (self.reach(), self.has_exit());
        let tried = Box::new(Remedy { route: self.search.route.clone(), ..self.trying.clone() });
        let is_enough =
            |own: Reach, most: Reach| own.0 * 4 >= most.0 * 3 && own.1 * 4 >= most.1 * 3;
        let is_walled_in =
            has_exit && self.exits().all(|it| self.search.survey.atlas.is_walled_in[it as usize]);
        let is_cut_short = self.search.survey.visited.steps > MOST_STEPS;
        let has_won = tried.route.is_some();
        self.stage = match std::mem::replace(&mut self.stage, Stage::AsItIs) {
            Stage::AsItIs if has_won || !has_exit && is_cut_short => Stage::Over(Need::Nothing),
            Stage::AsItIs if is_walled_in => Stage::Over(Need::Unknown),
            Stage::AsItIs => Stage::Strongest(reach),
            Stage::Strongest(_) if has_exit && !has_won => Stage::Over(Need::Unknown),
            Stage::Strongest(own) if !has_exit && is_enough(own, reach) => {
                Stage::Over(Need::Nothing)
            }
            Stage::Strongest(_) => Stage::Rising(tried, reach),
            Stage::Rising(_, most) if has_won || !has_exit && is_enough(reach, most) => {
                Stage::Over(Need::Moves(tried))
            }
            other => other,
        };
        let next = match self.stage {
            Stage::Strongest(_) if !self.untried.is_empty() => Some(self.untried.remove(0)),
            Stage::Rising(..) => self.untried.pop(),
            Stage::Over(_) => return,
            _ => None,
        };
        match next.and_then(|next| Some((next.applied_to(&self.level)?, next))) {
            Some((level, next)) => {
                (self.search, self.trying) = (Search::new(&level, self.settings), next)
            }
            None => {
                self.stage = Stage::Over(
                    self.best().cloned().map(Box::new).map_or(Need::Unknown, Need::Moves),
                )
            }
        }
    }
}

impl<R> std::fmt::Debug for RemedySearch<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RemedySearch").field("trying", &self.trying).finish_non_exhaustive()
    }
}
