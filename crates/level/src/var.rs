//! The values that last for a whole game.

use crate::encoding::same_name;
use crate::properties::Value;
use pixelpond_geom::{Fixed, Hasher, StableHash};
use std::fmt;
use std::sync::Arc;

/// The value of one of `[vars]`, or of anything else that a save keeps. It is never a float.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Var {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Number(Fixed),
    /// Words.
    Text(Arc<str>),
}

impl Var {
    /// The value if it is a flag.
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Flag(is) = *self { Some(is) } else { None }
    }

    /// The value if it is a number, without its fraction.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Self::Int(number) => Some(number),
            Self::Number(number) => Some(number.to_bits() / Fixed::ONE.to_bits()),
            _ => None,
        }
    }

    /// The value if it is a number.
    pub fn as_number(&self) -> Option<Fixed> {
        match *self {
            Self::Int(number) => {
                Some(Fixed::from_bits(number.saturating_mul(Fixed::ONE.to_bits())))
            }
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The value if it is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Which sort of value it is, for a message. A variable keeps to one sort.
    pub fn sort(&self) -> &'static str {
        match self {
            Self::Flag(_) => "true or false",
            Self::Int(_) | Self::Number(_) => "a number",
            Self::Text(_) => "text",
        }
    }

    pub(crate) fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Bool(is) => Self::Flag(*is),
            Value::Int(number) => Self::Int(*number),
            Value::Float(number) => Self::Number(Fixed::from_f64(*number).ok()?),
            Value::Text(text) => text.as_str().into(),
            _ => return None,
        })
    }

    /// `value` as the same sort as this one. An editor may keep any value as text.
    pub(crate) fn alike(&self, value: &Value) -> Option<Self> {
        match self {
            Self::Flag(_) => value.as_bool().map(Self::Flag),
            Self::Text(_) => value.as_text().map(Self::from),
            _ => match value.as_float()? {
                number if number.fract() == 0.0 => value.as_int().map(Self::Int),
                number => Self::of(&Value::Float(number)),
            },
        }
    }
}

/// The place of the variable called `name`: as it is written, or else in any letter case.
pub(crate) fn index_of(vars: &[(String, Var)], name: &str) -> Option<usize> {
    let exact = vars.iter().position(|(own, _)| own == name);
    exact.or_else(|| vars.iter().position(|(own, _)| same_name(own, name)))
}

impl From<bool> for Var {
    fn from(is: bool) -> Self {
        Self::Flag(is)
    }
}

macro_rules! from_whole {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Var {
            fn from(number: $whole) -> Self {
                Self::Int(number.into())
            }
        }
    )*};
}

from_whole!(i32, u32, i64);

impl From<Fixed> for Var {
    fn from(number: Fixed) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Var {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(is) => is.fmt(f),
            Self::Int(number) => number.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl StableHash for Var {
    fn hash_into(&self, hasher: &mut Hasher) {
        match self {
            Self::Flag(is) => hasher.write(&(0, is)),
            Self::Int(number) => hasher.write(&(1, number)),
            Self::Number(number) => hasher.write(&(2, number)),
            Self::Text(text) => hasher.write(&(3, text)),
        }
    }
}
