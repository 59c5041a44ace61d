//! The variables: what needs them, and what gives to them.

use pixelpond_level::story::{Condition, Fact, Gift, Name};
use pixelpond_level::{Error, Kind, Var, same_name};
use pixelpond_physics::TuningError;
use pixelpond_rules::Clues;

use crate::game::{Class, Platformer};
use crate::pool::{Set, Target};

impl Platformer {
    /// One of `[vars]`.
    ///
    /// ```
    /// use pixelpond_level::{Level, LoadOptions, Memory, Var};
    /// use pixelpond_platformer::Platformer;
    /// use pixelpond_rules::Rules;
    ///
    /// let files = Memory::new().with("pixelpond.toml", b"format = 2\nvars.coins = 0").with("a.txt", b"P\n#");
    /// let mut game = Platformer::start(&Level::load_from(&files, "a.txt", &LoadOptions::default())?);
    /// assert!(game.set_var("coins", 3) && !game.set_var("coins", true));
    /// assert_eq!(game.var("coins"), Some(&Var::Int(3)));
    /// # Ok::<(), pixelpond_level::Error>(())
    /// ```
    pub fn var(&self, name: &str) -> Option<&Var> {
        self.story().vars.get(self.var_index(name)?)
    }

    /// Sets one of `[vars]`. Returns false if there is none of that name and [sort](Var::sort).
    pub fn set_var(&mut self, name: &str, value: impl Into<Var>) -> bool {
        let value = value.into();
        let index =
            self.var_index(name).filter(|&index| self.story().vars[index].sort() == value.sort());
        index.map(|index| self.story_mut().vars[index] = value).is_some()
    }

    fn var_index(&self, name: &str) -> Option<usize> {
        match Name::find(name, &self.layout.level.settings().vars)? {
            Name::Var(index) => Some(index),
            Name::Fact(_) => None,
        }
    }

    /// Sets a field of the hero's tuning for the rest of the game, as `tuning` on an actor does.
    ///
    /// # Errors
    /// If there is no such field, or the value is impossible. Nothing is changed then.
    pub fn gain_tuning(&mut self, field: &str, value: &str) -> Result<(), TuningError> {
        self.gain([(field, value)].into_iter())
    }

    /// All at once, since one field may be possible only with another.
    pub(super) fn gain<'a>(
        &mut self,
        fields: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    ) -> Result<(), TuningError> {
        let mut tuning = self.hero.tuning().clone();
        fields.clone().try_for_each(|(field, value)| tuning.set(field, value))?;
        self.hero.set_tuning(tuning)?;
        for (field, value) in fields {
            let gained = &mut self.story_mut().tuning;
            gained.retain(|own, _| !same_name(own, field));
            gained.insert(field.to_owned(), value.to_owned());
        }
        Ok(())
    }

    /// How many pickups, and actors that give something, are still to be taken in this level.
    pub fn pickups_left(&self) -> u32 {
        let gives =
            |class: &Class| class.interaction.as_ref().is_some_and(|it| !it.gift.gives.is_empty());
        let givers = self
            .actors
            .iter(Set::ALL)
            .filter(|actor| actor.has_stats)
            .filter(|it| it.kind != Kind::Pickup && gives(self.layout.class(it)));
        self.actors.of_kind(Kind::Pickup).chain(givers).filter(|it| it.is_here()).count() as u32
    }

    /// What may open a way, for the route search: the gained tuning and which `needs` hold. What
    /// is only for sale, and how much is left to take while any do not hold, lead up to that.
    pub(crate) fn gains(&self, clues: &mut Clues) {
        let mut is_held_back = false;
        for class in self.layout.needy.iter().map(|&class| &self.layout.classes[class]) {
            let holds = self.allows(class);
            if class.has_gift() || class.is_usable() {
                clues.tally(&holds)
            } else {
                clues.progress(&holds)
            }
            is_held_back |= !holds;
        }
        clues.progress(&self.story().tuning);
        clues.tally(&is_held_back.then(|| self.pickups_left()));
    }

    pub(crate) fn look_up(&self, name: Name) -> Var {
        match name {
            Name::Var(index) => self.story().vars[index].clone(),
            Name::Fact(Fact::PickupsLeft) => self.pickups_left().into(),
            Name::Fact(Fact::Health) => self.health().into(),
            Name::Fact(Fact::MaxHealth) => self.max_health().into(),
            Name::Fact(Fact::Lives) => self.lives().unwrap_or(0).into(),
        }
    }

    pub(super) fn holds(&self, needs: Option<&Condition>) -> bool {
        needs.is_none_or(|needs| needs.holds(&|name| self.look_up(name)))
    }

    /// Whether what the class `needs` holds.
    #[inline]
    pub(crate) fn allows(&self, class: &Class) -> bool {
        class.interaction.as_ref().is_none_or(|it| self.holds(it.needs.as_ref()))
    }

    pub(super) fn give(&mut self, gift: &Gift) {
        let plus = |old: u32, more: &Var| {
            i64::from(old).saturating_add(more.as_int().unwrap_or(0)).clamp(0, 1_000_000) as u32
        };
        // The most health comes first, so that there is room for the health.
        let is_room = |(name, _): &&(Name, Var)| *name == Name::Fact(Fact::MaxHealth);
        for (name, given) in
            gift.gives.iter().filter(is_room).chain(gift.gives.iter().filter(|it| !is_room(it)))
        {
            match *name {
                Name::Var(index) => {
                    let var = &mut self.story_mut().vars[index];
                    *var = sum(var, given).unwrap_or_else(|| given.clone());
                }
                Name::Fact(Fact::MaxHealth) => {
                    self.set_health(self.vitals.health, plus(self.max_health(), given))
                }
                Name::Fact(Fact::Health) => match given.as_int().filter(|&amount| amount < 0) {
                    Some(loss) => self.hurt(
                        Target::Hero,
                        loss.unsigned_abs().min(1_000_000) as u32,
                        self.hero.center(),
                    ),
                    None => self.set_health(plus(self.vitals.health, given), self.max_health()),
                },
                Name::Fact(Fact::Lives) => {
                    self.vitals.lives = self.vitals.lives.map(|lives| plus(lives, given).max(1))
                }
                Name::Fact(Fact::PickupsLeft) => {}
            }
        }
        if !gift.tuning.is_empty()
            && let Err(error) =
                self.gain(gift.tuning.iter().map(|(field, value)| (*field, &**value)))
        {
            let cause = format!("the `tuning` that is given does not fit this level's: {error}");
            self.layout.fail(Error::new(self.layout.level.path(), cause));
        }
    }
}

fn sum(a: &Var, b: &Var) -> Option<Var> {
    match (a, b) {
        (Var::Int(a), Var::Int(b)) => Some(Var::Int(a.saturating_add(*b))),
        _ => Some(Var::Number(a.as_number()? + b.as_number()?)),
    }
}
