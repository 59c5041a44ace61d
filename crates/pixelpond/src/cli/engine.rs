//! Where a new crate gets the engine from: the very source that this program was built from.
//!
//! A program from a registry names its own version. One from a checkout or from `cargo install
//! --git` names the folder of its source, so that it works with versions that are on no registry.

use std::fs;
use std::path::{Path, PathBuf};

use crate::level::Error;

/// Names a checkout of pixelpond to use instead.
const VARIABLE: &str = "PIXELPOND_SOURCE";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const PARTS: [&str; 11] = [
    "geom",
    "lanes",
    "mask",
    "physics",
    "render",
    "level",
    "rules",
    "search",
    "platformer",
    "game",
    "platform",
];

/// The folder of the `pixelpond` crate, or `None` for a registry.
pub struct Engine(Option<PathBuf>);

impl Engine {
    pub fn find() -> Result<Self, Error> {
        let is_crate = |folder: &PathBuf| folder.join("src/cli/engine.rs").is_file();
        let Some(chosen) = std::env::var_os(VARIABLE).filter(|value| !value.is_empty()) else {
            let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
            let is_from_registry = folder.ancestors().any(|above| above.ends_with("registry/src"));
            return Ok(Self(Some(folder).filter(|folder| !is_from_registry && is_crate(folder))));
        };
        let root = std::path::absolute(&chosen).unwrap_or_else(|_| chosen.into());
        let found = [root.join("crates/pixelpond"), root.clone()].into_iter().find(is_crate);
        found.map(|folder| Self(Some(folder))).ok_or_else(|| {
            Error::new(root, format!("{VARIABLE} names it, but it is no checkout of pixelpond"))
                .with_fix("correct the variable, or unset it")
        })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// The `[dependencies]` of a manifest, and any table that they need.
    pub fn dependencies(&self) -> String {
        let Some(folder) = self.folder() else {
            return format!("[dependencies]\npixelpond = \"{VERSION}\"");
        };
        let mut text = format!(
            "[dependencies]\n# `path` is the source that your pixelpond program was built from. To build on another\n\
             # machine, point it at a checkout there, or replace it with `git = \"...\"`.\n\
             pixelpond = {{ version = \"{VERSION}\", path = {} }}",
            toml_string(&folder.to_string_lossy())
        );
        // Unpacked packages lie side by side, and would look for one another in the registry.
        let part = |part| (part, folder.with_file_name(format!("pixelpond-{part}-{VERSION}")));
        let unpacked = PARTS.map(part);
        if unpacked.iter().all(|(_, folder)| folder.is_dir()) {
            text += "\n\n[patch.crates-io]";
            for (part, folder) in unpacked {
                let path = toml_string(&folder.to_string_lossy());
                text += &format!("\npixelpond-{part} = {{ path = {path} }}");
            }
        }
        text
    }

    /// The versions of other crates that the engine is tested with, for a new crate to start from.
    pub fn lock_file(&self) -> Option<Vec<u8>> {
        let mut folders = self.folder()?.ancestors().take(3);
        folders.find_map(|folder| fs::read(folder.join("Cargo.lock")).ok())
    }
}

/// `text` in quotes. Every escape that JSON writes is one of TOML's too.
pub fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

/// A name for a crate or a program: `My Game!` gives `my-game`.
pub fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.take(8).collect::<Vec<_>>().join("-").to_lowercase();
    // Cargo or Windows keeps these names for itself.
    let kept = ["build", "deps", "examples", "incremental", "test", "con", "prn", "aux", "nul"];
    match slug.as_str() {
        "" => "game".to_owned(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("game-{name}"),
        name if kept.contains(&name) => format!("{name}-game"),
        _ => slug,
    }
}
