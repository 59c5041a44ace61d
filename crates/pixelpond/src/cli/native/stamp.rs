//! The mark on the copy of this program that `export` ships, by which it knows that its game is the
//! one in `game.data` and never the one inside it.
//!
//! The mark follows the program's last byte, where loaders do not look. So it survives a new name.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

const STAMP: &[u8; 25] = b"\npixelpond-exported-game\n";

/// The bytes of a program, with the mark.
pub fn stamped(mut program: Vec<u8>) -> Vec<u8> {
    if !program.ends_with(STAMP) {
        program.extend(STAMP);
    }
    program
}

/// Whether the running program has the mark.
pub fn is_stamped() -> bool {
    let last_bytes = || -> io::Result<_> {
        let (mut program, mut last) = (File::open(std::env::current_exe()?)?, [0; STAMP.len()]);
        program.seek(SeekFrom::End(-(STAMP.len() as i64)))?;
        program.read_exact(&mut last).map(|()| last)
    };
    last_bytes().is_ok_and(|last| last == *STAMP)
}
