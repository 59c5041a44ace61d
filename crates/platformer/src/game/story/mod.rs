//! What makes a whole game of a level: variables, gifts, talk, doors, scripts and the save.

mod calls;
mod doors;
mod errands;
mod meet;
mod memory;
mod talk;
mod vars;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use pixelpond_geom::{Point, stable_hash};
use pixelpond_level::{Level, Var};

#[cfg(feature = "scripts")]
pub(crate) use calls::Field;
pub(crate) use calls::{Call, Handler, Mind, Timer};
use talk::Talk;

use super::Platformer;
use crate::pool::{ActorId, Target};

/// A game that uses none of this has none, and so clones and hashes as it always has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Story {
    /// In the order of `[vars]`.
    pub vars: Vec<Var>,
    /// The fields of the hero's tuning that have been gained.
    tuning: BTreeMap<String, String>,
    /// Who was touching whom in the last tick, in order.
    touching: Vec<(ActorId, Target)>,
    /// Whether the hero was on a checkpoint in the last tick.
    is_resting: bool,
    /// The object that the hero came in at, and the feet there.
    pub arrival: Option<(u32, Point)>,
    /// The exits that the hero has come out in, and not yet left.
    doorways: Vec<ActorId>,
    /// The level and the door that a script or a mechanic has asked for.
    bound_for: Option<(String, Option<String>)>,
    talk: Talk,
    /// Buttons, as bits, that count only once they have been let go.
    stale: u32,
    music: Option<String>,
    pub seed: u64,
    pub minds: BTreeMap<Target, Arc<Mind>>,
    pub timers: Vec<Timer>,
    /// The handlers that are yet to run.
    calls: Vec<(Target, Call)>,
}

stable_hash!(Story {
    vars,
    tuning,
    touching,
    is_resting,
    arrival,
    doorways,
    bound_for,
    talk,
    stale,
    music,
    seed,
    minds,
    timers,
    calls
});

impl Story {
    pub fn new(level: &Level) -> Option<Arc<Self>> {
        let vars = level.settings().vars.iter().map(|(_, value)| value.clone()).collect();
        (level.settings().format() >= 2).then(|| Arc::new(Self { vars, ..Self::default() }))
    }
}

impl Platformer {
    #[inline]
    pub(crate) fn story(&self) -> &Story {
        static NONE: LazyLock<Story> = LazyLock::new(Story::default);
        self.story.as_deref().unwrap_or_else(|| &NONE)
    }

    pub(crate) fn story_mut(&mut self) -> &mut Story {
        Arc::make_mut(self.story.get_or_insert_default())
    }

    /// Loops an entry of `[sounds]` in place of the level's music, until the level is left. `None`
    /// brings the level's own back, and any other name is silence. For a single sound, push an
    /// [`Event`](pixelpond_rules::Event) of its name.
    pub fn set_music(&mut self, name: Option<&str>) {
        self.story_mut().music = name.map(str::to_owned);
    }

    pub(crate) fn own_music(&self) -> Option<&str> {
        self.story().music.as_deref()
    }
}
