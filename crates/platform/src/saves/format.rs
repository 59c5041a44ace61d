//! The bytes of a save: one line of text, then what the game stored.
//!
//! ```text
//! pixelpond-save 1 GAME_VERSION LENGTH CRC32
//! ```
//! The checksum covers the game's version, as four little-endian bytes, and what it stored.

use super::Save;

const FORMAT: u32 = 1;
pub(super) const MAX_HEADER: usize = 64;

fn header(bytes: &[u8], version: u32) -> String {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&version.to_le_bytes());
    checksum.update(bytes);
    format!("pixelpond-save {FORMAT} {version} {} {:08x}\n", bytes.len(), checksum.finalize())
}

pub(super) fn encode(bytes: &[u8], version: u32) -> Vec<u8> {
    [header(bytes, version).as_bytes(), bytes].concat()
}

/// The save in `file`, or why a game whose format is at `newest` cannot use it.
pub(super) fn decode(file: &[u8], newest: u32) -> Result<Save, String> {
    let damaged = |how: &str| format!("the save is damaged ({how})");
    let newer = |what: &str, found: u32, known: u32| {
        format!("the save is from a newer {what} (format {found}; this one reads up to {known})")
    };
    let end = file.iter().take(MAX_HEADER).position(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let (line, bytes) = (String::from_utf8_lossy(&file[..end]), &file[end..]);
    let fields = line.strip_prefix("pixelpond-save ").unwrap_or_default().split_whitespace();
    let mut numbers = fields.map(|field| field.parse::<u32>().ok());
    let mut number = || numbers.next().flatten().ok_or_else(|| damaged("it has no header"));
    let format = number()?;
    if format > FORMAT {
        return Err(newer("pixelpond", format, FORMAT));
    }
    let (version, length) = (number()?, number()?);
    if bytes.len() != length as usize {
        return Err(damaged(&format!("it holds {} bytes, not {length}", bytes.len())));
    }
    if line != header(bytes, version) {
        return Err(damaged("its checksum is wrong"));
    }
    if version > newest {
        return Err(newer("version of the game", version, newest));
    }
    Ok(Save { version, bytes: bytes.to_vec() })
}
