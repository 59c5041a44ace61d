//! What goes through a door and into a save, and how a level is set up again from it.

use pixelpond_level::{Kind, Level, Var};
use pixelpond_rules::{Button, SaveData};

use crate::game::spawn::Spawner;
use crate::game::{Class, Life, Platformer};
use crate::mark::Mark;
use crate::pool::{ActorId, ActorState, Presence, Set, Target};

/// What a level remembers of one class of object.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lasting {
    /// That it was taken, and for a key whether it is still in hand.
    Taken,
    /// That it is open, or switched on.
    On,
    /// That it is beaten, and whether what it dropped is gone too.
    Beaten,
}

impl Class {
    fn lasting(&self, game: &Platformer) -> Option<Lasting> {
        // What held a plate down is back in its place when the level is entered again.
        let is_weighed = || {
            let mut switches = self.switches.iter().filter_map(|&id| game.actors.get(id));
            self.behaviour.is_plate()
                || switches.any(|it| game.layout.class(it).behaviour.is_plate())
        };
        match self.spec.kind {
            Kind::Pickup | Kind::Key => Some(Lasting::Taken),
            _ if self.has_gift() => Some(Lasting::Taken),
            Kind::Gate | Kind::Switch if !is_weighed() => Some(Lasting::On),
            _ => (self.properties.bool("respawns") == Some(false)).then_some(Lasting::Beaten),
        }
    }
}

impl Lasting {
    fn of(self, id: ActorId, class: &Class, game: &Platformer) -> Option<bool> {
        let actor = game.actors.get(id);
        let is_its_drop = |it: &ActorState| {
            it.spawner == Some(Target::Actor(id))
                && Some(it.class) == class.stats.drops
                && it.is_here()
        };
        match self {
            Self::Taken => actor.filter(|it| it.presence == Presence::Taken).map(|it| it.mark.on),
            Self::On => actor.is_none_or(|it| it.mark.on || !it.is_here()).then_some(true),
            Self::Beaten => actor
                .is_none_or(|it| !it.is_here())
                .then(|| !game.actors.iter(Set::WITH_STATS).any(is_its_drop)),
        }
    }
}

impl Platformer {
    pub(crate) fn pack(&self, data: &mut SaveData) {
        // In format 1 nothing outlasts a level, but for a visit through a door.
        if self.story.is_none() && !self.is_in_doorway() {
            return;
        }
        let (level, story) = (&self.layout.level, self.story());
        for ((name, _), value) in level.settings().vars.iter().zip(&story.vars) {
            data.set(format!("vars.{name}"), value.clone());
        }
        story
            .tuning
            .iter()
            .for_each(|(field, value)| data.set(format!("tuning.{field}"), &**value));
        // As differences, so that an update which gives the hero more health reaches old saves.
        let vitals = &self.vitals;
        data.set(
            "hero.extra_health",
            i64::from(vitals.most_health) - i64::from(level.settings().hero.health),
        );
        data.set("hero.wounds", vitals.most_health - vitals.health);
        vitals.lives.into_iter().for_each(|lives| data.set("hero.lives", lives));
        data.set("hero.facing", self.hero.facing());
        data.set("script.seed", story.seed.cast_signed());

        let memories = self.layout.placed().filter_map(|(_, class, id)| {
            Some((class.object?, class.lasting(self)?.of(id, class, self).map(Var::from)))
        });
        data.remember(level, memories);
        let checkpoint =
            self.checkpoint.and_then(|(id, _)| self.layout.class(self.actors.get(id)?).object);
        let arrival = story.arrival.and_then(|(id, _)| level.object(id));
        data.set_place(level, checkpoint.map(|index| &level.objects()[index]).or(arrival));
    }

    /// Takes in all of `data` that still applies. It is for a game at its tick 0.
    pub(crate) fn unpack(&mut self, data: &SaveData) {
        let Some(wounds) = data.get("hero.wounds").and_then(Var::as_int) else { return };
        let number = |name| data.get(name).and_then(Var::as_int);
        let count = |number: i64| number.clamp(1, u32::MAX.into()) as u32;
        self.story_mut().seed = number("script.seed").unwrap_or(0).cast_unsigned();
        for (name, value) in data.under("vars.") {
            self.set_var(name, value.clone());
        }
        let gained =
            data.under("tuning.").filter_map(|(field, value)| Some((field, value.as_text()?)));
        let gained: Vec<_> = gained.collect();
        if self.gain(gained.iter().copied()).is_err() {
            gained.iter().for_each(|(field, value)| drop(self.gain_tuning(field, value)));
        }
        self.recall_objects(data);
        self.come_in(data);

        let layout = self.layout.clone();
        let hero = &layout.level.settings().hero;
        let most = number("hero.extra_health").unwrap_or(0).saturating_add(hero.health.into());
        let wounds = if data.is_loaded() { 0 } else { wounds };
        self.set_health(count(most.saturating_sub(wounds)), count(most));
        let least = hero.lives.filter(|_| data.is_loaded()).unwrap_or(1);
        self.vitals.lives =
            self.vitals.lives.map(|all| number("hero.lives").map_or(all, count).max(least));
    }

    fn recall_objects(&mut self, data: &SaveData) {
        let layout = self.layout.clone();
        let memories = data.recall(&layout.level);
        for (_, class, id) in layout.placed() {
            let memory = class.object.and_then(|object| memories.get(&object)?.as_bool());
            let Some((on, lasting)) =
                memory.zip(class.lasting(self)).filter(|_| self.actors.get(id).is_some())
            else {
                continue;
            };
            self.actors.edit(id.slot(), |actor| actor.mark = Mark::long_ago(on));
            match lasting {
                Lasting::Taken => {
                    self.disembody(id.slot());
                    self.actors.edit(id.slot(), |actor| actor.presence = Presence::Taken);
                }
                Lasting::On => self.set_solid(id.slot(), false),
                Lasting::Beaten => {
                    let beaten = Spawner::of(&self.actors[id.slot()]);
                    self.discard(id.slot());
                    if let Some(drop) = class.stats.drops.filter(|_| !on) {
                        self.with_turn(&mut Vec::new(), &mut (), |turn| {
                            turn.spawn_from(beaten, drop, None)
                        });
                    }
                }
            }
        }
    }

    fn come_in(&mut self, data: &SaveData) {
        let layout = self.layout.clone();
        let Some(object) = data.place(&layout.level) else { return };
        let is_it = |actor: &&ActorState| {
            layout.class(actor).object.is_some_and(|it| layout.level.objects()[it].id == object.id)
        };
        self.checkpoint =
            self.actors.of_kind(Kind::Checkpoint).find(is_it).map(|it| (it.id, it.rect()));
        self.story_mut().arrival = Some((object.id, self.standing_room(object)));
        self.respawn();
        data.get("hero.facing")
            .and_then(Var::as_int)
            .into_iter()
            .for_each(|way| self.hero.set_facing(way.signum() as i32));
        if !data.is_loaded() {
            // What was held on the way in must not count as pressed.
            self.story_mut().stale =
                (Button::JUMP | Button::DASH | Button::ATTACK | Button::UP).to_bits();
            self.set_life(Life::Alive);
        }
    }

    /// Takes all that lasts from `old`, which was played in `level` before an edit. A variable whose
    /// first value has been edited takes that.
    pub(crate) fn take_over(&mut self, old: &Self, level: &Level) {
        let mut data = SaveData::default();
        old.pack(&mut data);
        let edited = level
            .settings()
            .vars
            .iter()
            .filter(|var| !old.layout.level.settings().vars.contains(var));
        edited.for_each(|(name, value)| data.set(format!("vars.{name}"), value.clone()));
        self.unpack(&data);
    }
}
