//! When scripts' handlers run, and the state that scripts keep. No handler runs inside another.

use std::collections::BTreeMap;
use std::sync::Arc;

use pixelpond_geom::{Hasher, StableHash, stable_hash};
use pixelpond_level::{Error, Var};

use crate::game::script::{self, Handlers};
use crate::game::upkeep::is_awake;
use crate::game::{Platformer, Turn};
use crate::pool::{ActorState, Set, Target};

/// Handlers set off others. After this many rounds of that, the rest wait for the next chance.
const MOST_ROUNDS: usize = 4;
const MOST_WAITING: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handler {
    Spawn,
    Tick,
    Touch,
    Use,
    Hit,
    Timer,
    Choice,
    Death,
}

#[derive(Clone, Debug)]
pub(crate) enum Call {
    Spawn,
    Tick,
    Touch(Target),
    Use,
    /// By whom and for how much, with the attacker as it then was, since a shot ends at its hit.
    Hit(Option<Target>, u32, Option<Arc<ActorState>>),
    Timer(Arc<str>),
    /// With the class of the one who asked, who may have gone since.
    Choice(u32, Option<u32>),
    Death,
}

impl Call {
    pub fn handler(&self) -> Handler {
        match self {
            Self::Spawn => Handler::Spawn,
            Self::Tick => Handler::Tick,
            Self::Touch(_) => Handler::Touch,
            Self::Use => Handler::Use,
            Self::Hit(..) => Handler::Hit,
            Self::Timer(_) => Handler::Timer,
            Self::Choice(..) => Handler::Choice,
            Self::Death => Handler::Death,
        }
    }
}

impl StableHash for Call {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(&(self.handler() as u32));
        match self {
            Self::Touch(other) => hasher.write(other),
            Self::Hit(other, damage, state) => hasher.write(&(other, damage, state)),
            Self::Timer(name) => hasher.write(name),
            Self::Choice(index, _) => hasher.write(index),
            Self::Spawn | Self::Tick | Self::Use | Self::Death => {}
        }
    }
}

/// What the scripts keep about one actor, or the hero.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mind {
    pub fields: BTreeMap<String, Field>,
    /// A bit for each handler that has run without end, and so is not run again.
    pub stopped: u8,
}

stable_hash!(Mind { fields, stopped });

/// The value of a field that a script has made up.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "scripts"), expect(dead_code, reason = "only scripts make these"))]
pub(crate) enum Field {
    Nothing,
    Plain(Var),
    Someone(Target),
    List(Vec<Field>),
    Map(BTreeMap<String, Field>),
}

impl StableHash for Field {
    fn hash_into(&self, hasher: &mut Hasher) {
        match self {
            Self::Nothing => hasher.write(&0),
            Self::Plain(value) => hasher.write(&(1, value)),
            Self::Someone(who) => hasher.write(&(2, who)),
            Self::List(items) => hasher.write(&(3, items)),
            Self::Map(entries) => hasher.write(&(4, entries)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Timer {
    pub owner: Target,
    pub due: u32,
    pub name: Arc<str>,
}

stable_hash!(Timer { owner, due, name });

impl Platformer {
    fn handlers_of(&self, who: Target, call: &Call) -> Option<&Handlers> {
        match (who.actor(), call) {
            (_, Call::Choice(_, Some(class))) => {
                Some(&self.layout.classes[*class as usize].handlers)
            }
            (Some(id), _) => Some(&self.layout.class(self.actors.get(id)?).handlers),
            (None, _) => Some(&self.layout.hero_handlers),
        }
    }

    /// Has a handler run soon, if `who` has one.
    #[inline]
    pub(crate) fn call(&mut self, who: Target, call: Call) {
        if !self.layout.has_scripts
            || !self.handlers_of(who, &call).is_some_and(|it| it.has(call.handler()))
        {
            return;
        }
        if self.story().calls.len() < MOST_WAITING {
            return self.story_mut().calls.push((who, call));
        }
        let cause =
            format!("scripts have set off more than the limit of {MOST_WAITING} handlers at once");
        self.layout.fail(
            Error::new(self.layout.level.path(), cause)
                .with_fix("look for a `create` in `on_spawn`"),
        );
    }

    pub(crate) fn has_timers(&self, who: Target) -> bool {
        self.story().timers.iter().any(|timer| timer.owner == who)
    }

    #[inline]
    pub(crate) fn stop_timers(&mut self, who: Target) {
        if self.layout.has_scripts && self.has_timers(who) {
            self.story_mut().timers.retain(|timer| timer.owner != who);
        }
    }

    #[inline]
    pub(crate) fn forget(&mut self, who: Target) {
        self.stop_timers(who);
        if self.layout.has_scripts && self.story().minds.contains_key(&who) {
            self.story_mut().minds.remove(&who);
        }
    }
}

impl Turn<'_> {
    /// Runs the handlers that go by the clock. An actor that sleeps misses ticks, and its timers wait.
    #[inline]
    pub(crate) fn tick_scripts(&mut self) {
        if !self.layout.has_scripts {
            return;
        }
        let first_new = self.game.actors.next_serial();
        self.run_calls();
        self.game.wake();
        let (area, tick) = (self.game.waking_area(), self.game.tick);
        let is_due = |game: &Platformer, timer: &Timer| {
            let owner = timer.owner.actor().and_then(|id| game.actors.get(id));
            timer.due <= tick && owner.is_none_or(|it| !it.is_here() || is_awake(it, area))
        };
        // One that is set meanwhile is due in the next tick at the soonest.
        while let Some(index) = self.game.story().timers.iter().position(|it| is_due(self.game, it))
        {
            let Timer { owner, name, .. } = self.game.story_mut().timers.remove(index);
            self.run(owner, &Call::Timer(name));
        }
        if self.game.is_alive() {
            self.run(Target::Hero, &Call::Tick);
        }
        let mut from = 0;
        while let Some(slot) = self.game.actors.next(Set::NEAR, from) {
            from = slot + 1;
            let actor = &self.game.actors[slot];
            if actor.is_here() && actor.id.number() < first_new && is_awake(actor, area) {
                self.run(Target::Actor(actor.id), &Call::Tick);
            }
        }
        self.run_calls();
    }

    /// Ends a tick: runs the handlers that it has set off, and deals the harm that those do.
    #[inline]
    pub(crate) fn settle(&mut self) {
        if self.game.story.is_some() {
            self.run_calls();
            self.deal_pending();
            self.run_calls();
            self.game.open_page(self.events);
        }
    }

    pub(super) fn run_calls(&mut self) {
        for _ in 0..MOST_ROUNDS {
            if self.game.story().calls.is_empty() {
                break;
            }
            for (who, call) in std::mem::take(&mut self.game.story_mut().calls) {
                self.run(who, &call);
            }
        }
    }

    fn run(&mut self, who: Target, call: &Call) {
        let program = self.game.handlers_of(who, call).and_then(|it| it.get(call.handler()));
        let bit = 1 << call.handler() as u8;
        let Some(program) = program.cloned() else { return };
        if self.game.story().minds.get(&who).is_some_and(|mind| mind.stopped & bit != 0) {
            return;
        }
        if let Err(failure) = script::run(&program, who, call, self.game, self.events) {
            self.layout.fail(failure.error);
            if failure.is_endless && self.game.handlers_of(who, call).is_some() {
                Arc::make_mut(self.game.story_mut().minds.entry(who).or_default()).stopped |= bit;
            }
        }
    }
}
