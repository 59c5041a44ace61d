//! The values that a designer attaches to a level, a layer, a tile or an object.

use crate::encoding::same_name;
use pixelpond_geom::Point;
use std::fmt;
use std::sync::Arc;
use toml::de::DeValue;

/// One value of a Tiled property, an LDtk field or a key of `pixelpond.toml`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An empty field, or a reference to nothing.
    None,
    /// A tick box.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, a colour such as `#ff8800`, a file's path as written, or the name of an enum's value.
    Text(String),
    /// A place in the level, in pixels.
    Point(Point),
    /// A reference to the object with this [`id`](crate::Object::id).
    Object(u32),
    /// An array.
    List(Vec<Value>),
    /// The members of a class, or a table.
    Table(Properties),
}

impl Value {
    /// The value as yes or no. Old maps keep everything as text, so `"true"`, `"no"` and `1` count.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            Self::Int(value @ (0 | 1)) => Some(*value == 1),
            Self::Text(text) => match text.trim().to_ascii_lowercase().as_str() {
                "true" | "yes" | "on" | "1" => Some(true),
                "false" | "no" | "off" | "0" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value as a finite number, also when it is text. That may have a decimal comma, unless
    /// it could as well separate thousands, as in `1,500`.
    pub fn as_float(&self) -> Option<f64> {
        let number = match self {
            Self::Int(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::Text(text) => text.trim().parse().ok().or_else(|| with_comma(text.trim())),
            _ => None,
        };
        number.filter(|number| number.is_finite())
    }

    /// The value as a whole number. A fraction is rounded, halves to the even neighbour.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value) => Some(*value),
            _ => self.as_float().map(|number| number.round_ties_even() as i64),
        }
    }

    /// The value if it is text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn from_toml(toml: &DeValue) -> Self {
        match toml {
            DeValue::String(text) => Self::Text(text.to_string()),
            DeValue::Integer(n) => i64::from_str_radix(n.as_str(), n.radix())
                .map_or_else(|_| Self::Text(n.to_string()), Self::Int),
            DeValue::Float(n) => n.as_str().parse().map_or(Self::None, Self::Float),
            DeValue::Boolean(is) => Self::Bool(*is),
            DeValue::Datetime(time) => Self::Text(time.to_string()),
            DeValue::Array(items) => {
                Self::List(items.iter().map(|item| Self::from_toml(item.get_ref())).collect())
            }
            DeValue::Table(table) => Self::Table(
                table
                    .iter()
                    .map(|(k, v)| (k.get_ref().to_string(), Self::from_toml(v.get_ref())))
                    .collect(),
            ),
        }
    }

    /// One TOML value, such as `{ coins = 1 }`.
    pub(crate) fn from_typed_toml(text: &str) -> Option<Self> {
        DeValue::parse(text).ok().map(|value| Self::from_toml(value.get_ref()))
    }

    /// Whether an editor has left it blank.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::List(values) => values.is_empty(),
            _ => self.to_string().trim().is_empty(),
        }
    }

    /// The same, with `by` added to each object's id.
    pub(crate) fn renumbered(&self, by: u32) -> Self {
        match self {
            Self::Object(id) => Self::Object(id.wrapping_add(by)),
            Self::List(values) => Self::List(values.iter().map(|it| it.renumbered(by)).collect()),
            Self::Table(table) => Self::Table(table.renumbered(by)),
            other => other.clone(),
        }
    }

    /// Calls `visit` on this value, or on every value inside it.
    pub(crate) fn each_leaf(&self, visit: &mut impl FnMut(&Value)) {
        match self {
            Self::List(values) => values.iter().for_each(|value| value.each_leaf(visit)),
            Self::Table(table) => table.iter().for_each(|(_, value)| value.each_leaf(visit)),
            leaf => visit(leaf),
        }
    }
}

fn with_comma(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once(',')?;
    let is_digits = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let may_be_thousands = fraction.len() == 3 && whole.parse::<i32>().is_ok_and(|it| it != 0);
    (is_digits && !may_be_thousands).then(|| format!("{whole}.{fraction}").parse().ok())?
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match self {
            Self::None => Ok(()),
            Self::Bool(value) => value.fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
            Self::Point(point) => write!(f, "{},{}", point.x, point.y),
            Self::Object(id) => write!(f, "object {id}"),
            Self::List(list) => {
                write!(f, "[{}]", joined(list.iter().map(Self::to_string).collect()))
            }
            Self::Table(table) => {
                write!(
                    f,
                    "{{{}}}",
                    joined(table.iter().map(|(k, v)| format!("{k} = {v}")).collect())
                )
            }
        }
    }
}

/// Named values, in the order of their names. Clones are cheap.
///
/// A lookup ignores letter case, spaces and punctuation, so `next_level` finds `NextLevel`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Arc<[(String, Value)]>);

impl Properties {
    /// The value called `name`.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let exact = self.iter().find(|(key, _)| *key == name);
        exact.or_else(|| self.iter().find(|(key, _)| same_name(key, name))).map(|(_, value)| value)
    }

    /// The value called `name`, as [`Value::as_bool`] reads it.
    pub fn bool(&self, name: &str) -> Option<bool> {
        self.get(name)?.as_bool()
    }

    /// The value called `name`, as [`Value::as_int`] reads it.
    pub fn int(&self, name: &str) -> Option<i64> {
        self.get(name)?.as_int()
    }

    /// The value called `name`, as [`Value::as_float`] reads it.
    pub fn float(&self, name: &str) -> Option<f64> {
        self.get(name)?.as_float()
    }

    /// The text called `name`, unless it is empty.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text().filter(|text| !text.is_empty())
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn renumbered(&self, by: u32) -> Self {
        self.iter().map(|(name, value)| (name, value.renumbered(by))).collect()
    }

    /// These values and one more, in place of any that a lookup of `name` would find.
    pub(crate) fn with(&self, name: &str, value: Value) -> Self {
        let others = self.iter().filter(|(own, _)| !same_name(own, name));
        others.map(|(own, value)| (own, value.clone())).chain([(name, value)]).collect()
    }

    /// These values, and those of `base` that they do not replace.
    pub(crate) fn over(&self, base: &Self) -> Self {
        match (self.is_empty(), base.is_empty()) {
            (true, _) => base.clone(),
            (_, true) => self.clone(),
            _ => base.0.iter().chain(&*self.0).cloned().collect(),
        }
    }
}

/// Of two values with one name, the later stays.
impl<N: Into<String>> FromIterator<(N, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (N, Value)>>(values: I) -> Self {
        let mut values: Vec<_> = values.into_iter().map(|(k, v)| (k.into(), v)).collect();
        values.reverse();
        values.sort_by(|a, b| a.0.cmp(&b.0));
        values.dedup_by(|a, b| a.0 == b.0);
        Self(values.into())
    }
}
