//! `gives` and `tuning`: what the hero gets from a touch or a choice.

use super::{Fact, Name, Scope};
use crate::encoding::same_name;
use crate::error::{quoted, suggestion};
use crate::properties::Value;
use crate::unit::{Misfit, table};
use crate::var::Var;
use pixelpond_physics::Tuning;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gift {
    /// A number is added, and anything else is set.
    pub gives: Vec<(Name, Var)>,
    /// Fields of the hero's tuning, with their values as text.
    pub tuning: Vec<(&'static str, String)>,
}

impl Gift {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn set_gives(&mut self, value: &Value, scope: Scope) -> Result<(), Misfit> {
        let read = |(word, value): (&str, &Value)| {
            let (name, like) = scope.name(word)?;
            if name == Name::Fact(Fact::PickupsLeft) {
                return Err(Misfit::new("pickups_left cannot be given", "name one of [vars]"));
            }
            let cause = || {
                format!("{} is {}, not {}", quoted(word), like.sort(), quoted(&value.to_string()))
            };
            let given = like
                .alike(value)
                .ok_or_else(|| Misfit::new(cause(), "give it a value of that sort"))?;
            Ok((name, given))
        };
        self.gives = table(value, "coins = 1")?.iter().map(read).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub(super) fn set_tuning(&mut self, value: &Value) -> Result<(), Misfit> {
        let (fields, mut tuning) =
            (Vec::from_iter(Tuning::fields().map(|it| it.name)), Tuning::default());
        let refused = |error: pixelpond_physics::TuningError| {
            Misfit::new(error.to_string(), "correct the value")
        };
        let read = |(word, value): (&str, &Value)| {
            let unknown = || {
                Misfit::new(
                    format!("{} is no field of the tuning", quoted(word)),
                    suggestion(word, &fields),
                )
            };
            let field = fields.iter().find(|it| same_name(it, word)).ok_or_else(unknown)?;
            tuning.set(field, &value.to_string()).map_err(refused)?;
            Ok((*field, value.to_string()))
        };
        self.tuning = table(value, "air_jumps = 1")?.iter().map(read).collect::<Result<_, _>>()?;
        tuning.validate().map_err(refused)
    }
}
