//! A recording as text.

use std::fmt;

use super::{FORMAT_VERSION, HEADER_MARK, Header, Recording, SIGNATURE};
use crate::Button;

pub(super) struct Text<'a> {
    pub recording: &'a Recording,
    pub buttons: &'a [Button],
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(header) = &self.recording.header {
            write_header(header, f)?;
        }
        for &(ticks, controls) in &self.recording.stretches {
            let held = self
                .buttons
                .iter()
                .chain(&[Button::CONTINUE])
                .filter(|&&button| controls.holds(button));
            let names: Vec<_> = held.map(|button| button.name()).collect();
            write!(
                f,
                "{ticks} {}",
                if names.is_empty() { "none".into() } else { names.join("+") }
            )?;
            if let Some(pointer) = controls.pointer() {
                write!(f, " @{},{}", pointer.x, pointer.y)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn write_header(header: &Header, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let version = if header.classes_hash.is_some() { FORMAT_VERSION } else { 1 };
    writeln!(f, "{HEADER_MARK} {SIGNATURE} {version}")?;
    if let Some(name) = &header.level_name {
        writeln!(f, "{HEADER_MARK} level {}", pixelpond_level::printable(name))?;
    }
    if header.follows_exits {
        writeln!(f, "{HEADER_MARK} follows exits")?;
    }
    if header.is_guessed {
        writeln!(f, "{HEADER_MARK} guessing everywhere")?;
    }
    writeln!(f, "{HEADER_MARK} level-hash {:016x}", header.level_hash)?;
    for (key, hash) in [("classes-hash", header.classes_hash), ("rules-hash", header.rules_hash)] {
        hash.into_iter().try_for_each(|hash| writeln!(f, "{HEADER_MARK} {key} {hash:016x}"))?;
    }
    writeln!(f, "{HEADER_MARK} last-hash {:016x}", header.last_hash)?;
    for line in header.save.to_text().lines() {
        writeln!(f, "{HEADER_MARK} save {}", line.replace('\t', " "))?;
    }
    for fields in header.tuning.chunks(4) {
        write!(f, "{HEADER_MARK} tuning")?;
        fields.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))?;
        writeln!(f)?;
    }
    Ok(())
}
