//! What is worth doing now, for the search of a whole game.

use std::iter::successors;

use pixelpond_level::{Kind, Var};
use pixelpond_rules::{Deed, Errand, Purpose};

use super::Handler;
use crate::game::{Class, Platformer};
use crate::pool::{ActorState, Set};
use crate::stats::Stats;

/// A foe may drop its own like, so the chain has to be cut somewhere.
const MOST_PHASES: usize = 8;

impl Platformer {
    /// Whether it drops something that opens a way, or has a script that may.
    pub(crate) fn is_worth_beating(&self, actor: &ActorState) -> bool {
        self.drops_an_opener(actor) || !self.layout.class(actor).handlers.is_empty()
    }

    /// It may do so by way of other foes, as the phases of a boss do.
    fn drops_an_opener(&self, actor: &ActorState) -> bool {
        let dropped_by = |stats: &Stats| stats.drops.map(|it| &self.layout.classes[it as usize]);
        let opens = |it: &Class| {
            it.has_gift() || matches!(it.spec.purpose, Some(Purpose::Opener | Purpose::Exit))
        };
        let chain = successors(dropped_by(&actor.stats), |class| dropped_by(&class.stats));
        chain.take(MOST_PHASES).any(opens)
    }

    pub(crate) fn list_errands(&self, add: &mut dyn FnMut(Errand)) {
        for actor in self.actors.iter(Set::ALL).filter(|it| it.is_here()) {
            let class = self.layout.class(actor);
            let is_foe = actor.has_stats
                && actor.can_be_hurt()
                && match actor.spawner {
                    None => self.is_worth_beating(actor),
                    Some(_) => self.drops_an_opener(actor),
                };
            let deeds = [
                self.touch_deed(actor, class),
                class.is_usable().then_some(Deed::Use),
                is_foe.then_some(Deed::Beat),
            ];
            for deed in
                deeds.into_iter().flatten().filter(|&it| it == Deed::Beat || self.allows(class))
            {
                // What is solid is touched from outside.
                let is_solid = deed != Deed::Beat && (actor.solid.is_some() || class.is_ground);
                let rect = actor.rect().grown(i32::from(is_solid), i32::from(is_solid));
                let object = class.object.map(|index| &self.layout.level.objects()[index]);
                // What is dropped has a new number each time, but comes from the same one.
                let id = match actor.spawner.and_then(|it| it.actor()).filter(|_| object.is_none())
                {
                    Some(_) if deed == Deed::Beat => {
                        u64::from(actor.class) << 32 | u64::from(u32::MAX)
                    }
                    Some(spawner) => u64::from(spawner.number()) | u64::from(actor.class) << 32,
                    None => actor.id.number().into(),
                };
                let name =
                    object.map(|it| &it.name).filter(|it| !it.is_empty()).unwrap_or(&class.name);
                let mut errand = Errand::new(id, deed, rect, name);
                errand.object = object.map(|it| it.id);
                add(errand);
            }
        }
    }

    fn touch_deed(&self, actor: &ActorState, class: &Class) -> Option<Deed> {
        if let Some(gift) =
            class.interaction.as_ref().map(|it| &it.gift).filter(|it| !it.is_empty())
        {
            let amounts = || {
                gift.gives.iter().map(|(_, given)| match given {
                    Var::Int(amount) => Some(amount.signum()),
                    Var::Number(amount) => Some(amount.signum().into()),
                    _ => None,
                })
            };
            let is_plain = gift.tuning.is_empty()
                && actor.kind != Kind::Key
                && amounts().all(|it| it.is_some());
            return Some(match amounts().any(|it| it == Some(-1)) {
                true => Deed::Buy,
                false if is_plain => Deed::Collect,
                false => Deed::Touch,
            });
        }
        let holds_key = || self.actors.of_kind(Kind::Key).any(|key| !key.is_here() && key.mark.on);
        let is_wanted = match actor.kind {
            // Only `pickups_left` makes anything of a plain pickup.
            Kind::Pickup if !self.layout.needy.is_empty() || self.layout.has_scripts => {
                return Some(Deed::Collect);
            }
            Kind::Key => true,
            Kind::Switch => !actor.mark.on && !class.behaviour.is_plate(),
            Kind::Gate => !actor.mark.on && class.switches.is_empty() && holds_key(),
            _ => {
                class.handlers.has(Handler::Touch)
                    && actor.stats.damage == 0
                    && !actor.stats.movement.is_attack()
            }
        };
        is_wanted.then_some(Deed::Touch)
    }
}
