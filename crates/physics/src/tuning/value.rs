//! The kinds of value that a tuning field can have, to and from text.

use std::ops::RangeInclusive;

use pixelpond_geom::Fixed;
use pixelpond_mask::Mask;

type Range = RangeInclusive<i32>;

pub(crate) trait Value: Sized {
    fn from_text(text: &str) -> Option<Self>;
    fn to_text(&self) -> String;
    fn is_within(&self, range: &Range) -> bool;
    /// What a user should write.
    fn expected(range: &Range) -> String;
}

pub(super) fn read<T: Value>(text: &str, range: Range) -> Result<T, String> {
    let value = T::from_text(text.trim()).filter(|value| value.is_within(&range));
    value.ok_or_else(|| problem::<T>(text, &range))
}

pub(super) fn check<T: Value>(value: &T, range: Range) -> Result<(), String> {
    if value.is_within(&range) { Ok(()) } else { Err(problem::<T>(&value.to_text(), &range)) }
}

fn problem<T: Value>(text: &str, range: &Range) -> String {
    let shown: String = text.chars().take(40).collect();
    format!("`{}` is impossible; give {}", shown.escape_debug(), T::expected(range))
}

impl Value for bool {
    fn from_text(text: &str) -> Option<Self> {
        text.to_ascii_lowercase().parse().ok()
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn is_within(&self, _: &Range) -> bool {
        true
    }

    fn expected(_: &Range) -> String {
        "true or false".into()
    }
}

impl Value for i32 {
    fn from_text(text: &str) -> Option<Self> {
        // Editors write a whole number in a float property as `6.0`.
        let number: f64 = text.parse().ok()?;
        (f64::from(number as i32) == number).then_some(number as i32)
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn is_within(&self, range: &Range) -> bool {
        range.contains(self)
    }

    fn expected(range: &Range) -> String {
        format!("a whole number from {} to {}", range.start(), range.end())
    }
}

impl Value for Fixed {
    fn from_text(text: &str) -> Option<Self> {
        Self::from_f64(text.parse().ok()?).ok()
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn is_within(&self, range: &Range) -> bool {
        (Self::from(*range.start())..=Self::from(*range.end())).contains(self)
    }

    fn expected(range: &Range) -> String {
        format!("a number from {} to {}", range.start(), range.end())
    }
}

impl Value for Option<Mask> {
    fn from_text(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("none") {
            return Some(None);
        }
        let rows: Vec<&[u8]> = text.split('/').map(str::as_bytes).collect();
        let (w, h) = (rows[0].len(), rows.len());
        let is_row = |row: &&[u8]| row.len() == w && row.iter().all(|pixel| b"#.".contains(pixel));
        let fits = w.max(h) <= crate::MAX_SIDE as usize;
        let is_set = |x, y| rows[y as usize][x as usize] == b'#';
        (fits && rows.iter().all(is_row)).then(|| Some(Mask::from_fn(w as u32, h as u32, is_set)))
    }

    fn to_text(&self) -> String {
        let Some(mask) = self else { return "none".into() };
        let row = |y| (0..mask.size().w).map(|x| if mask.get(x, y) { '#' } else { '.' }).collect();
        (0..mask.size().h).map(row).collect::<Vec<String>>().join("/")
    }

    fn is_within(&self, range: &Range) -> bool {
        let fits = |mask: &Mask| mask.size().w.max(mask.size().h) <= *range.end();
        self.as_ref().is_none_or(|mask| fits(mask) && mask.count() > 0)
    }

    fn expected(range: &Range) -> String {
        let end = range.end();
        format!("none, or equal rows of # and . joined by /, with a #, up to {end} pixels a side")
    }
}
