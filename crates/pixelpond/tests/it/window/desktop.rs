//! The program in a window of a private X display, with hands on its keys and an eye on its pixels.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::{Duration, Instant};

use pixelpond_testkit::{Screenshot, X11Window, Xvfb, skip};
use tempfile::TempDir;

/// Tries until it gives something, for long enough that a busy machine does not matter.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed().as_secs() < 120, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A child that ends with the test.
struct Program(Child);

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    program: Program,
    window: X11Window,
    log: PathBuf,
    xvfb: Xvfb,
}

impl Desktop {
    /// Runs the program in `folder`, and waits until its window has the keys.
    pub fn open(backend: &str, folder: &TempDir, arguments: &[&str]) -> Option<Self> {
        Self::open_program(env!("CARGO_BIN_EXE_pixelpond").as_ref(), backend, folder, arguments)
    }

    /// The same for an exported copy of the program.
    pub fn open_program(
        program: &Path,
        backend: &str,
        folder: &TempDir,
        arguments: &[&str],
    ) -> Option<Self> {
        let (xvfb, log) = (Xvfb::start()?, folder.path().join("stderr"));
        let mut command = xvfb.command(program);
        command.args(arguments).current_dir(folder).stderr(File::create(&log).unwrap());
        command.env("PIXELPOND_BACKEND", backend).env("PIXELPOND_ALSA_DEVICE", "null");
        command.env("PIXELPOND_DATA_DIR", folder.path().join("saves"));
        let mut program = Program(command.spawn().unwrap());
        let window = eventually("a window", || match program.0.try_wait().unwrap() {
            Some(_) => Some(None),
            None => {
                xvfb.xdotool(&["search", "--onlyvisible", "--name", "."]).parse().ok().map(Some)
            }
        });
        let said = read(&log);
        if window.is_none() && said.contains("wgpu: ") {
            return skip(&format!("there is no Vulkan driver: {said}"));
        }
        let window = X11Window::new(&xvfb, window.expect(&said));
        let desktop = Self { program, window, log, xvfb };
        desktop.send(&format!("windowfocus --sync {}", desktop.window.id()));
        Some(desktop)
    }

    /// Gives xdotool these words.
    pub fn send(&self, words: &str) {
        self.xvfb.xdotool(&words.split(' ').collect::<Vec<_>>());
    }

    pub fn click(&self, x: i32, y: i32) {
        self.send(&format!("mousemove --window {} {x} {y} sleep 0.1 click 1", self.window.id()));
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        eventually(words, || read(&self.log).contains(words).then_some(()));
    }

    pub fn screenshot(&self) -> Screenshot {
        self.window.screenshot().unwrap()
    }

    /// The exit status, if the program has ended.
    pub fn status(&mut self) -> Option<i32> {
        self.program.0.try_wait().unwrap()?.code()
    }

    /// Ends the program with no chance to tidy up.
    pub fn kill(self) {
        drop(self.program);
    }
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}
