//! `game.data`: the files of an exported game, in one.
//!
//! It is the line `pixelpond-bundle 1`, then for each file a line with its length, its CRC-32 and
//! its path, followed by its bytes, and last the line `end`.

use std::path::{Component, Path, PathBuf};

use crate::level::{Error, Memory};

pub const FILE_NAME: &str = "game.data";
const SIGNATURE: &str = "pixelpond-bundle ";
const FORMAT_VERSION: &str = "1";
const LAST_LINE: &str = "end";

/// It goes on above the project's folder as it does on a disk, so that the search for a file whose
/// path is wrong finds in a bundle what it found while the game was made.
pub fn folder_above(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back() {
        None | Some(Component::ParentDir) => Some(folder.join("..")),
        Some(_) => folder.parent().map(Path::to_owned),
    }
}

pub fn missing(path: &Path) -> Error {
    Error::new(path, "it is missing, and holds the game's levels, pictures and sounds").with_fix(
        "keep it in the same folder as the program; if they came in a zip, unpack all of it",
    )
}

/// The files of the bundle beside the page, if there is one.
#[cfg(target_arch = "wasm32")]
pub fn find() -> Result<Option<Memory>, Error> {
    crate::platform::web::bundle().map(|bytes| unpack(FILE_NAME.as_ref(), &bytes)).transpose()
}

/// The files of the bundle beside the program, if there is one. An exported program must have one.
#[cfg(not(target_arch = "wasm32"))]
pub fn find() -> Result<Option<Memory>, Error> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize);
    // An app's signature covers all of its program, so it is known by its place and has no mark.
    let contents = program
        .as_ref()
        .ok()
        .and_then(|it| it.parent().filter(|it| it.ends_with("Contents/MacOS"))?.parent());
    let in_app = contents.map(|contents| contents.join("Resources").join(FILE_NAME));
    let is_app = in_app.is_some();
    let path = in_app.map_or_else(|| program.map(|program| program.with_file_name(FILE_NAME)), Ok);
    let path = match path {
        Ok(path) if path.is_file() => path,
        path if is_app || super::native::is_stamped() => {
            return Err(missing(&path.unwrap_or(FILE_NAME.into())));
        }
        _ => return Ok(None),
    };
    let bytes = std::fs::read(&path);
    let bytes = bytes.map_err(|error| Error::new(&path, format!("it cannot be read: {error}")))?;
    unpack(&path, &bytes).map(Some)
}

/// The bytes of a bundle. No path may hold a line break.
#[cfg(not(target_arch = "wasm32"))]
pub fn pack<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut packed = format!("{SIGNATURE}{FORMAT_VERSION}\n").into_bytes();
    for (path, bytes) in files {
        packed.extend(format!("{} {:08x} {path}\n", bytes.len(), crc32fast::hash(bytes)).bytes());
        packed.extend(bytes);
    }
    packed.extend(format!("{LAST_LINE}\n").bytes());
    packed
}

fn unpack(path: &Path, mut bytes: &[u8]) -> Result<Memory, Error> {
    let damaged = || Error::new(path, "it is damaged or cut short").with_fix("get the game again");
    match take_line(&mut bytes).and_then(|line| line.strip_prefix(SIGNATURE)) {
        Some(FORMAT_VERSION) => read_files(bytes).ok_or_else(damaged),
        Some(_) => Err(Error::new(path, "it was packed by a later release of pixelpond")
            .with_fix("use the program that came with it")),
        None => Err(damaged()),
    }
}

fn read_files(mut bytes: &[u8]) -> Option<Memory> {
    let mut files = Memory::new();
    loop {
        let line = take_line(&mut bytes)?;
        if line == LAST_LINE {
            return Some(files);
        }
        let (length, rest) = line.split_once(' ')?;
        let (checksum, path) = rest.split_once(' ')?;
        let file = bytes.split_off(..length.parse::<usize>().ok()?)?;
        if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(file)) {
            return None;
        }
        files.insert(path, file.to_vec());
    }
}

fn take_line<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    let line = bytes.split_off(..=bytes.iter().position(|&byte| byte == b'\n')?)?;
    str::from_utf8(line).ok()?.strip_suffix('\n')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Source;

    #[test]
    fn a_bundle_opens_whole_or_not_at_all() {
        let packed = pack([("a b/é.txt", &b"end\n"[..]), ("../up.png", &[])]);
        let files = unpack(FILE_NAME.as_ref(), &packed).unwrap();
        assert_eq!(files.read("a b/é.txt".as_ref()).unwrap(), b"end\n");
        assert_eq!(files.read("../up.png".as_ref()).unwrap(), b"");
        for length in 0..packed.len() {
            assert!(unpack(FILE_NAME.as_ref(), &packed[..length]).is_err(), "cut at {length}");
        }
        let altered = String::from_utf8(packed).unwrap().replacen("end", "and", 1);
        assert!(unpack(FILE_NAME.as_ref(), altered.as_bytes()).is_err());
    }
}
