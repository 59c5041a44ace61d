//! What a property may hold, so that one which cannot be read is named instead of passed over.

pub(crate) mod light;

use crate::encoding::same_name;
use crate::error::{quoted, suggestion};
use crate::notation::parse_color;
use crate::properties::{Properties, Value};

/// No property makes anything go farther or faster than this many tiles, or last more seconds.
const LARGEST_AMOUNT: f64 = 10_000.0;

/// A property's name, and what it holds.
pub(crate) type Key = (&'static str, Unit);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unit {
    /// From one number to another, both included.
    Number(f64, f64),
    /// A whole number, in the same way.
    Count(i64, i64),
    Flag,
    Choice(&'static [&'static str]),
    Color,
    /// The name of a class of actor, or of a ready-made kind.
    Class,
    /// A name under `[sprites]`.
    Sprite,
    /// A radius, or a table.
    Light,
    Text,
}

/// What a [`Unit::Class`] and a [`Unit::Sprite`] may be.
#[derive(Default)]
pub(crate) struct Names<'a> {
    pub classes: Vec<&'a str>,
    pub sprites: Vec<&'a str>,
}

/// Tiles, seconds, or tiles a second.
pub(crate) const AMOUNT: Unit = Unit::Number(0.0, LARGEST_AMOUNT);
/// Tiles to either side.
pub(crate) const OFFSET: Unit = Unit::Number(-1e8, 1e8);
/// `auto` is what an editor's list offers for leaving it out.
pub(crate) const DIRECTION: Unit = Unit::Choice(&["left", "right", "up", "down", "auto"]);
pub(crate) const FLAG: Unit = Unit::Flag;
pub(crate) const SIDE: Unit = Unit::Choice(&["left", "right"]);
pub(crate) const TEXT: Unit = Unit::Text;

/// Why a value does not fit its unit.
pub(crate) struct Misfit {
    pub cause: String,
    pub fix: String,
}

impl Misfit {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into() }
    }
}

impl Unit {
    pub fn check(self, value: &Value, names: &Names) -> Result<(), Misfit> {
        let text = value.to_string();
        let is_among = |names: &[&str]| names.iter().any(|name| same_name(name, &text));
        let (what, fix) = match self {
            Self::Number(low, high) => match value.as_float() {
                Some(number) if (low..=high).contains(&number) => return Ok(()),
                Some(_) => ("out of range", format!("write a number from {low} to {high}")),
                None => ("not a number", "write one such as 1.5, with no unit".to_owned()),
            },
            Self::Count(low, high) => match value.as_float().filter(|number| number.fract() == 0.0)
            {
                Some(number) if (low..=high).contains(&(number as i64)) => return Ok(()),
                _ => ("not a whole number in range", format!("write one from {low} to {high}")),
            },
            Self::Class if is_among(&names.classes) => return Ok(()),
            Self::Class => ("no class under [actors]", suggestion(&text, &names.classes)),
            Self::Sprite if is_among(&names.sprites) => return Ok(()),
            Self::Sprite if names.sprites.is_empty() => {
                ("no sprite", "add it under [sprites]".into())
            }
            Self::Sprite => ("no name under [sprites]", suggestion(&text, &names.sprites)),
            Self::Light => return light::light(value, 1).map(drop),
            Self::Text => return Ok(()),
            Self::Flag if value.as_bool().is_some() => return Ok(()),
            Self::Flag => ("not true or false", suggestion(&text, &["true", "false"])),
            Self::Choice(words) if words.iter().any(|word| word.eq_ignore_ascii_case(&text)) => {
                return Ok(());
            }
            Self::Choice(words) => ("none of the choices", suggestion(&text, words)),
            Self::Color if parse_color(&text).is_some() => return Ok(()),
            Self::Color => ("not a colour", "write one such as #4080ff".to_owned()),
        };
        Err(Misfit { cause: format!("{} is {what}", quoted(&text)), fix })
    }
}

/// A table, or the text of one, as it is typed into an editor's property.
pub(crate) fn table(value: &Value, example: &str) -> Result<Properties, Misfit> {
    let typed = value.as_text().and_then(|text| {
        let entries = text.trim().trim_start_matches('{').trim_end_matches('}');
        let entries = entries.lines().map(|line| line.trim().trim_end_matches(','));
        let entries: Vec<_> = entries.filter(|line| !line.is_empty()).collect();
        Value::from_typed_toml(&format!("{{ {} }}", entries.join(", ")))
    });
    match typed.as_ref().unwrap_or(value) {
        Value::Table(table) => Ok(table.clone()),
        _ => Err(Misfit::new(
            format!("{} is no table", quoted(&value.to_string())),
            format!("write one such as {{ {example} }}"),
        )),
    }
}
