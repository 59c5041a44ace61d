//! The tuning's fields by name, for settings files and the headers of recordings.

use super::Tuning;

/// Why a tuning cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tuning field `{}`: {problem}", .field.escape_debug())]
pub struct TuningError {
    field: String,
    problem: String,
}

impl TuningError {
    pub(super) fn new(field: &str, problem: impl Into<String>) -> Self {
        Self { field: field.to_owned(), problem: problem.into() }
    }

    pub(super) fn unknown(field: &str) -> Self {
        let likeness = |known: &&str| (strsim::jaro_winkler(known, field) * 1000.0) as i32;
        let nearest = Tuning::fields().map(|field| field.name).max_by_key(likeness);
        Self::new(field, format!("there is none; did you mean `{}`?", nearest.unwrap_or_default()))
    }

    /// The name of the field at fault.
    pub fn field(&self) -> &str {
        &self.field
    }
}

/// One field of [`Tuning`], as [`Tuning::fields`] lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TuningField {
    /// Its name, as in the struct.
    pub name: &'static str,
    /// What it means, in one line.
    pub doc: &'static str,
}

/// Declares the struct, and from the same list its defaults, ranges, hash and access by name.
macro_rules! tuning {
    (
        $(#[$meta:meta])*
        pub struct Tuning {
            $(#[doc = $doc:literal] $name:ident: $kind:ty = $default:expr, $range:expr;)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct Tuning {
            $(#[doc = $doc] pub $name: $kind,)*
        }

        pixelpond_geom::stable_hash!(Tuning { $($name),* });

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Tuning {
            /// Every field, in the order of the struct.
            pub fn fields() -> impl Iterator<Item = TuningField> {
                [$(TuningField { name: stringify!($name), doc: $doc.trim() },)*].into_iter()
            }

            /// A field as text with no spaces, which [`set`](Self::set) reads back exactly.
            pub fn get(&self, field: &str) -> Option<String> {
                match field {
                    $(stringify!($name) => Some(value::Value::to_text(&self.$name)),)*
                    _ => None,
                }
            }

            /// Sets a field from text: a number, `true` or `false`, or for a mask `none` or rows
            /// of `#` and `.` joined by `/`. Fractions are rounded to the nearest 1/65536.
            /// Call [`validate`](Self::validate) after the last field.
            ///
            /// # Errors
            /// If there is no such field, or the text is no value within the field's range.
            pub fn set(&mut self, field: &str, text: &str) -> Result<(), TuningError> {
                let set = match field {
                    $(stringify!($name) => value::read(text, $range).map(|new| self.$name = new),)*
                    _ => return Err(TuningError::unknown(field)),
                };
                set.map_err(|problem| TuningError::new(field, problem))
            }

            fn check_ranges(&self) -> Result<(), TuningError> {
                $(check_field(stringify!($name), &self.$name, $range)?;)*
                Ok(())
            }
        }
    };
}

pub(super) use tuning;
