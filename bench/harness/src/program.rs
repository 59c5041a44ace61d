//! The `pixelpond` program, for the cases that are whole commands.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A release build, which is brought up to date at the first call. What it prints is dropped.
pub fn program() -> Command {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    let mut command = Command::new(PATH.get_or_init(|| {
        let mut cargo = Command::new(env!("CARGO"));
        let built = cargo
            .args(["build", "--release", "--quiet", "--target-dir", "target"])
            .current_dir(REPOSITORY)
            .status();
        assert!(built.is_ok_and(|it| it.success()), "the program did not build");
        Path::new(REPOSITORY).join("target/release/pixelpond")
    }));
    command.stdout(Stdio::null());
    command
}

/// Runs a command, which must succeed, and gives the most memory that it held. Only Linux tells that.
pub fn peak_mib_of(command: &mut Command) -> Option<f64> {
    let mut child = command.spawn().expect("it starts");
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), None::<u32>);
    let read = |text: String| {
        text.lines()
            .find_map(|it| it.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
    };
    let end = loop {
        peak = peak.max(std::fs::read_to_string(&status).ok().and_then(read));
        if let Some(end) = child.try_wait().expect("it can be waited for") {
            break end;
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    assert!(end.success(), "{command:?} failed");
    peak.map(|kib| f64::from(kib) / 1024.0)
}
