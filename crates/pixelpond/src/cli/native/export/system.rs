//! The systems that a game can be exported for, and the program that plays it on each.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use crate::cli::Failure;
use crate::cli::engine::VERSION;
use crate::cli::native::output::warn;
use crate::level::Error;

/// Every program of this release has these bytes in it, since it looks for them in the others.
const RELEASE: &str = concat!("<pixelpond release ", env!("CARGO_PKG_VERSION"), ">");

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum System {
    Windows,
    #[value(alias = "mac")]
    Macos,
    Linux,
}

impl System {
    pub const HERE: Self = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => Self::Windows,
        (_, true) => Self::Macos,
        _ => Self::Linux,
    };

    /// By its first bytes, since macOS and Linux name their programs alike.
    fn of_program(path: &Path) -> Option<Self> {
        let mut start = [0; 4];
        fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).ok()?;
        match start {
            [b'M', b'Z', ..] => Some(Self::Windows),
            [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe] => Some(Self::Macos),
            [0x7f, b'E', b'L', b'F'] => Some(Self::Linux),
            _ => None,
        }
    }

    /// The running program, or this system's beside it: any whose name begins with `pixelpond`.
    pub fn player(self) -> Result<PathBuf, Failure> {
        let running = fs::canonicalize(env::current_exe()?)?;
        if self == Self::HERE {
            return Ok(running);
        }
        let folder = running.parent().unwrap_or(&running);
        let is_named = |file: &fs::DirEntry| {
            file.file_name().to_string_lossy().to_lowercase().starts_with("pixelpond")
        };
        let beside = fs::read_dir(folder)?.flatten().filter(is_named).map(|file| file.path());
        let found =
            beside.filter(|path| path.is_file() && Self::of_program(path) == Some(self)).min();
        let name = match self {
            Self::Windows => "pixelpond.exe",
            Self::Macos => "pixelpond-macos",
            Self::Linux => "pixelpond-linux",
        };
        let found = found.ok_or_else(|| {
            Error::new(folder, format!("it holds no pixelpond program for {self}"))
                .with_fix(format!("take the program from the {self} download of pixelpond {VERSION}, and put it there as {name}"))
        })?;
        if !holds(&super::read(&found)?, std::hint::black_box(RELEASE)) {
            warn(
                Error::new(
                    &found,
                    format!("it is not of pixelpond {VERSION}, and may not play this game"),
                )
                .to_warning(),
            );
        }
        Ok(found)
    }
}

pub fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Windows => "Windows",
            Self::Macos => "macOS",
            Self::Linux => "Linux",
        })
    }
}
