//! One state of the story, and when one is as good as another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pixelpond_geom::{Fixed, StableHash};
use pixelpond_level::Var;
use pixelpond_rules::{Game, Recording, Rules};

use super::steps::Step;

/// What lasts of a game, as far as more of it is better.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Holdings {
    /// The numbers among the variables, the most health, and how many objects are remembered.
    amounts: BTreeMap<String, Fixed>,
    /// The keys in hand and the like: hashes of what is remembered as on.
    pub kept: BTreeSet<u64>,
    /// The flags that are set.
    flags: BTreeSet<String>,
    /// A hash of the texts, and one of the gained moves.
    texts: u64,
    pub moves: u64,
}

impl Holdings {
    pub fn of<R: Rules>(game: &Game<R>) -> Self {
        let (data, mut holdings) = (game.snapshot(), Self::default());
        let is_passing = |name: &str| {
            name.starts_with("script.") || name.starts_with("hero.") && name != "hero.extra_health"
        };
        for (name, value) in data.under("").filter(|(name, _)| !is_passing(name)) {
            match value {
                _ if name.starts_with("tuning.") => {
                    holdings.moves = (holdings.moves, name, value).stable_hash()
                }
                Var::Flag(is) => holdings.flags.extend(is.then(|| name.to_owned())),
                Var::Int(whole) => drop(holdings.amounts.insert(
                    name.to_owned(),
                    Fixed::from((*whole).clamp(i32::MIN.into(), i32::MAX.into()) as i32),
                )),
                Var::Number(number) => drop(holdings.amounts.insert(name.to_owned(), *number)),
                other => holdings.texts = (holdings.texts, name, other).stable_hash(),
            }
        }
        holdings.amounts.insert(String::new(), Fixed::from(data.memory_count() as i32));
        holdings.kept = data
            .memories()
            .filter(|(_, it)| it.as_bool() == Some(true))
            .map(|(name, _)| name.stable_hash())
            .collect();
        holdings
    }

    /// Whether it has at least as much of each amount as `other`.
    pub fn is_as_rich_as(&self, other: &Self) -> bool {
        other
            .amounts
            .iter()
            .all(|(name, amount)| self.amounts.get(name).is_some_and(|own| own >= amount))
    }

    /// Whether something that `before` had is gone.
    pub fn has_lost(&self, before: &Self) -> bool {
        !self.is_as_rich_as(before)
            || !self.kept.is_superset(&before.kept)
            || !self.flags.is_superset(&before.flags)
    }

    pub fn has_same_story(&self, other: &Self) -> bool {
        (&self.flags, self.texts, self.moves) == (&other.flags, other.texts, other.moves)
    }

    pub fn has_flags_of(&self, other: &Self) -> bool {
        self.flags.is_superset(&other.flags)
            && (self.texts, self.moves) == (other.texts, other.moves)
    }

    pub fn remembers_more_than(&self, other: &Self) -> bool {
        self.amounts.get("") > other.amounts.get("")
    }
}

/// A step that was more than a coin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feat {
    /// One of [`Holdings::kept`] that it added.
    Mark(u64),
    /// Its room, its key, and how often it had been taken before.
    Step(usize, u64, u32),
    /// The same, for one that was paid for. Two shops may together leave too little.
    Payment(usize, u64, u32),
}

/// What a step has done to the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// It has only moved the character.
    Move,
    /// It has only added to an amount.
    Prize,
    /// It has opened a way, set a flag or given a move.
    Gain,
    Loss,
}

pub(super) struct State<R> {
    pub game: Game<R>,
    pub parent: Option<usize>,
    /// The inputs from the parent, and the step that they make.
    pub leg: Recording,
    pub step: Option<Step>,
    pub effect: Effect,
    pub site: usize,
    pub chart: usize,
    pub place: u64,
    pub holdings: Arc<Holdings>,
    pub feats: Arc<BTreeSet<Feat>>,
    /// How many prizes on the way here were of the sort that comes back.
    pub repeats: u32,
    /// How many steps on the way here have gained anything.
    pub gains: u32,
    pub is_ending: bool,
    /// Whether it has just come through a door or an exit.
    pub has_entered: bool,
    /// Whether the game has just been saved, by a door or a checkpoint.
    pub is_saved: bool,
}

impl<R> State<R> {
    /// What a step in another room has left is all in the holdings.
    pub fn has_done(&self, feat: &Feat) -> bool {
        self.feats.contains(feat)
            || matches!(feat, Feat::Mark(mark) if self.holdings.kept.contains(mark))
            || matches!(feat, Feat::Step(site, ..) if *site != self.site)
    }
}
