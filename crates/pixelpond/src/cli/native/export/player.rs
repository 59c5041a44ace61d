//! The ready-made rules as wasm, which plays any project that has no code of its own.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cargo::Cargo;
use super::package::Entry;
use crate::cli::Failure;
use crate::cli::engine::{Engine, VERSION};
use crate::cli::native::output::{note, shown, unwritable};
use crate::level::Error;

/// A player that was built already, in the program's folder.
const BUILT: &str = "pixelpond.wasm";

const MAIN: &str = r#"fn main() -> std::process::ExitCode {
    pixelpond::run::<pixelpond::Platformer>(pixelpond::assets!("$CARGO_MANIFEST_DIR/src"))
}
"#;

/// The player beside the program, or else one that cargo builds and keeps in the user's cache.
pub fn wasm() -> Result<PathBuf, Failure> {
    let beside = fs::canonicalize(env::current_exe()?)?.with_file_name(BUILT);
    if beside.exists() {
        return Ok(checked(beside)?);
    }
    let (cargo, engine) = (Cargo::for_web()?, Engine::find()?);
    let cache = dirs::cache_dir()
        .ok_or("there is no cache folder to build the web player in.\n  Fix: set HOME.")?;
    let folder = cache.join("pixelpond").join(format!("web-player-{VERSION}"));
    if !folder.exists() {
        note(format_args!(
            "Building the web player in {}. Only the first time takes minutes.",
            shown(&folder)
        ));
    }
    write_crate(&folder, &engine).map_err(|error| unwritable(&folder, &error))?;
    Ok(cargo.build(&folder)?)
}

/// The licences of all that is in a player, which the download has beside the program.
pub fn licences(is_for_web: bool) -> Option<Entry> {
    let name = if is_for_web { "pixelpond-web-licences.txt" } else { "pixelpond-licences.txt" };
    let path = env::current_exe().and_then(fs::canonicalize).ok()?.with_file_name(name);
    Some(Entry { name: name.to_owned(), bytes: fs::read(path).ok()?, runs: false })
}

fn checked(path: PathBuf) -> Result<PathBuf, Error> {
    let mut start = [0; 4];
    let read = fs::File::open(&path).and_then(|mut file| file.read_exact(&mut start));
    match read.is_ok() && &start == b"\0asm" {
        true => Ok(path),
        false => Err(Error::new(path, "it is not WebAssembly")
            .with_fix("remove it, so that cargo builds one")),
    }
}

fn write_crate(folder: &Path, engine: &Engine) -> io::Result<()> {
    // The exact version, since the page's script goes only with wasm of its own release.
    let dependencies =
        engine.dependencies().replace(&format!("\"{VERSION}\""), &format!("\"={VERSION}\""));
    // Players download all of it, so only what takes most of a frame is built for speed.
    let fast = ["geom", "mask", "physics", "render", "rules"]
        .map(|name| format!("package.pixelpond-{name}.opt-level = 3\n"))
        .concat();
    let manifest = format!(
        "[package]\nname = \"web-player\"\nedition = \"2024\"\n\n{dependencies}\n\n\
         [profile.release]\nstrip = true\nlto = true\ncodegen-units = 1\nopt-level = \"z\"\n\
         package.pixelpond-platformer.opt-level = \"s\"\n{fast}\n[workspace]\n"
    );
    fs::create_dir_all(folder.join("src"))?;
    let (manifest_path, main_path) = (folder.join("Cargo.toml"), folder.join("src/main.rs"));
    // Cargo builds again whatever has been written again.
    let holds = |path: &Path, text: &str| fs::read(path).is_ok_and(|old| old == text.as_bytes());
    if !holds(&manifest_path, &manifest) || !holds(&main_path, MAIN) {
        engine.lock_file().map(|lock| fs::write(folder.join("Cargo.lock"), lock)).transpose()?;
        fs::write(main_path, MAIN)?;
        fs::write(manifest_path, manifest)?;
    }
    Ok(())
}
