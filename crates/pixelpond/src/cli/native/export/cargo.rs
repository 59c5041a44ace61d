//! Builds a crate's program with cargo, for this machine or for the web.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::cli::Failure;
use crate::cli::native::output::shown;
use crate::level::Error;

const WEB_TARGET: &str = "wasm32-unknown-unknown";
/// Names a cargo that has the web's target, where the usual one has not.
const WEB_CARGO: &str = "PIXELPOND_WASM_CARGO";
/// So that a player on Windows needs no Visual C++ runtime.
const STATIC_RUNTIME: &str =
    r#"target.'cfg(target_env = "msvc")'.rustflags = ["-Ctarget-feature=+crt-static"]"#;
const SIMD: &str = "-Ctarget-feature=+simd128";

pub struct Cargo(Command);

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn missing_rust(program: &Path, error: &std::io::Error) -> Error {
    Error::new(program, format!("it is needed to build the game, and cannot be run: {error}"))
        .with_fix("install Rust with rustup")
}

impl Cargo {
    fn at(program: PathBuf) -> Self {
        let mut command = Command::new(program);
        command.args(["build", "--release", "--message-format=json-render-diagnostics"]);
        // `assets!` reads this, and leaves the files to `game.data`.
        command.env("PIXELPOND_EXPORTING", "1");
        Self(command)
    }

    pub fn native() -> Self {
        let mut cargo = Self::at(variable("CARGO").unwrap_or("cargo".into()));
        cargo.0.args(["--config", STATIC_RUNTIME]);
        cargo
    }

    pub fn for_web() -> Result<Self, Failure> {
        let chosen = variable(WEB_CARGO);
        let beside =
            |cargo: &PathBuf| cargo.with_file_name(format!("rustc{}", env::consts::EXE_SUFFIX));
        let rustc =
            chosen.as_ref().map(beside).or_else(|| variable("RUSTC")).unwrap_or("rustc".into());
        check_web_target(&rustc)?;
        let mut cargo = chosen.map_or_else(Self::native, Self::at);
        cargo.0.args(["--target", WEB_TARGET]).env("RUSTC", rustc);
        cargo.0.env("CARGO_ENCODED_RUSTFLAGS", web_flags().join("\x1f"));
        Ok(cargo)
    }

    /// Builds the crate in `folder`, with cargo's progress on standard error, and gives its program.
    pub fn build(mut self, folder: &Path) -> Result<PathBuf, Error> {
        let manifest = folder.join("Cargo.toml");
        let built =
            self.0.current_dir(folder).stdin(Stdio::null()).stderr(Stdio::inherit()).output();
        let built = built.map_err(|error| missing_rust(self.0.get_program().as_ref(), &error))?;
        if !built.status.success() {
            return Err(
                Error::new(manifest, "cargo could not build it").with_fix("see its messages above")
            );
        }
        let messages = String::from_utf8_lossy(&built.stdout);
        let programs = messages.lines().filter_map(|line| {
            let message: Value = serde_json::from_str(line).ok()?;
            let is_main =
                Path::new(message["target"]["src_path"].as_str()?).ends_with("src/main.rs");
            Some((is_main, PathBuf::from(message["executable"].as_str()?)))
        });
        programs.max().map(|(_, program)| program).ok_or_else(|| {
            Error::new(manifest, "it builds no program")
                .with_fix("put the game's `main` in src/main.rs")
        })
    }
}

fn check_web_target(rustc: &Path) -> Result<(), Failure> {
    let answer =
        Command::new(rustc).args(["--print", "target-libdir", "--target", WEB_TARGET]).output();
    let answer = answer.map_err(|error| missing_rust(rustc, &error))?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(format!(
        "{} cannot build for the web: the target {WEB_TARGET} is missing.\n  \
         Fix: run `rustup target add {WEB_TARGET}`, or set {WEB_CARGO} to a cargo that has it.",
        shown(rustc)
    )
    .into())
}

/// The user's own flags, vector instructions, and no trace of the user's name in panic messages.
fn web_flags() -> Vec<String> {
    let split = |name, separator| -> Option<Vec<String>> {
        let flags = env::var(name).ok()?;
        Some(flags.split(separator).filter(|flag| !flag.is_empty()).map(str::to_owned).collect())
    };
    let own = split("CARGO_ENCODED_RUSTFLAGS", '\x1f').or_else(|| split("RUSTFLAGS", ' '));
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    own.into_iter().flatten().chain([SIMD.to_owned()]).chain(home).collect()
}
