//! The most memory that `pixelpond check` holds for a project of 300 levels, beside one of 3.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use bench_harness::Bench;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn run(bench: &Bench) {
    if bench.wants("memory/300-levels") {
        let program = program();
        match peak_kib(&program, 3).zip(peak_kib(&program, 300)) {
            Some((few, many)) => bench.note(&format!(
                "memory/300-levels: {} MiB at most, against {} MiB for 3",
                many >> 10,
                few >> 10
            )),
            None => bench.note("memory/300-levels: only Linux tells a program's peak"),
        }
    }
}

fn program() -> PathBuf {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--release", "--quiet", "--target-dir", "target"])
        .current_dir(REPOSITORY)
        .status();
    assert!(built.is_ok_and(|it| it.success()), "the program did not build");
    Path::new(REPOSITORY).join("target/release/pixelpond")
}

fn peak_kib(program: &Path, levels: usize) -> Option<u64> {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let text =
        format!("{}P.E\n{}\n", format!("{}\n", "..#.-".repeat(40)).repeat(38), "#".repeat(200));
    (0..levels)
        .try_for_each(|it| fs::write(folder.path().join(format!("{it:03}.txt")), &text))
        .expect("it can be written");
    let mut child = Command::new(program)
        .args(["check", "--quick"])
        .arg(folder.path())
        .stdout(Stdio::null())
        .spawn()
        .expect("it starts");
    let (status, mut peak) = (format!("/proc/{}/status", child.id()), None);
    let end = loop {
        let read = |text: String| {
            text.lines()
                .find_map(|it| it.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok())
        };
        peak = peak.max(fs::read_to_string(&status).ok().and_then(read));
        if let Some(end) = child.try_wait().expect("it can be waited for") {
            break end;
        }
        std::thread::sleep(Duration::from_millis(1));
    };
    assert!(end.success(), "a level was not finished");
    peak
}
