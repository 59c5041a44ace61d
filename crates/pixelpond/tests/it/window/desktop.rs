//! The program in a window of a private X display, with hands on its keys and an eye on its pixels.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::{Duration, Instant};

use pixelpond::render::Frame;
use pixelpond_testkit::{Xvfb, skip};
use tempfile::TempDir;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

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
    x11: RustConnection,
    window: u32,
    log: PathBuf,
    xvfb: Xvfb,
}

impl Desktop {
    /// Runs the program in `folder`, and waits until its window has the keys.
    pub fn open(backend: &str, folder: &TempDir, arguments: &[&str]) -> Option<Self> {
        let (xvfb, log) = (Xvfb::start()?, folder.path().join("stderr"));
        let mut command = xvfb.command(env!("CARGO_BIN_EXE_pixelpond"));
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
        let x11 = x11rb::connect(Some(xvfb.display())).unwrap().0;
        let desktop = Self { program, x11, window: window.expect(&said), log, xvfb };
        desktop.send(&format!("windowfocus --sync {}", desktop.window));
        Some(desktop)
    }

    /// Gives xdotool these words.
    pub fn send(&self, words: &str) {
        self.xvfb.xdotool(&words.split(' ').collect::<Vec<_>>());
    }

    pub fn click(&self, x: i32, y: i32) {
        self.send(&format!("mousemove --window {} {x} {y} sleep 0.1 click 1", self.window));
    }

    #[track_caller]
    pub fn says(&self, words: &str) {
        eventually(words, || read(&self.log).contains(words).then_some(()));
    }

    pub fn screenshot(&self) -> Screenshot {
        let size = self.x11.get_geometry(self.window).unwrap().reply().unwrap();
        let image = self.x11.get_image(
            ImageFormat::Z_PIXMAP,
            self.window,
            0,
            0,
            size.width,
            size.height,
            !0,
        );
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels = bytes.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect();
        Screenshot { width: size.width.into(), pixels }
    }

    /// Ends the program with no chance to tidy up.
    pub fn kill(self) {
        drop(self.program);
    }
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

pub struct Screenshot {
    pub width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Screenshot {
    /// Whether it is exactly `frame`, enlarged by a whole number.
    pub fn shows(&self, frame: &Frame) -> bool {
        let (columns, rows) = (frame.size().w as usize, frame.size().h as usize);
        let (scale, small) = (self.width / columns, frame.pixels().as_chunks::<4>().0);
        let under =
            |at: usize| &small[at / self.width / scale * columns + at % self.width / scale][..3];
        self.pixels.len() == columns * rows * scale * scale
            && self.pixels.iter().enumerate().all(|(at, pixel)| pixel == under(at))
    }

    pub fn count(&self, color: [u8; 3]) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}
