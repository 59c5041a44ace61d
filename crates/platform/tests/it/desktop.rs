//! A real window under Xvfb, with real key presses, on both back ends.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use pixelpond_geom::Size;
use pixelpond_testkit::{X11Window, Xvfb, skip};

use crate::picture::{Picture, eventually, is_fitted, take_line};
use crate::probe::{self, VIEW, WIDE_VIEW};

/// A child that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The probe, running in a second copy of this test program.
struct Running {
    process: Process,
    log: Receiver<String>,
    lines: Vec<String>,
}

/// In the second copy, runs the probe and never returns. In the first, gives a folder to use.
fn become_probe_if_asked() -> PathBuf {
    if std::env::var_os("PIXELPOND_TEST_PROBE").is_some() {
        probe::run();
        std::process::exit(0);
    }
    crate::scratch(std::thread::current().name().unwrap())
}

impl Running {
    fn start(mut command: Command) -> Self {
        command.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]);
        command.env("PIXELPOND_TEST_PROBE", "1").stdout(Stdio::null()).stderr(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());
        let errors = BufReader::new(process.0.stderr.take().unwrap());
        let (sender, log) = mpsc::channel();
        std::thread::spawn(move || {
            errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, log, lines: Vec::new() }
    }

    #[track_caller]
    fn expect(&mut self, start: &str) -> String {
        eventually(|| {
            self.lines.extend(self.log.try_iter());
            take_line(&mut self.lines, start)
        })
    }
}

struct Desktop {
    probe: Running,
    window: X11Window,
    folder: PathBuf,
    xvfb: Xvfb,
}

impl Desktop {
    /// `device` is an ALSA device, in which `DIR` stands for the test's folder.
    fn open(backend: &str, device: &str) -> Option<Self> {
        let folder = become_probe_if_asked();
        let xvfb = Xvfb::start()?;
        let mut command = xvfb.command(std::env::current_exe().unwrap());
        command.env("PIXELPOND_BACKEND", backend).env("PIXELPOND_DATA_DIR", &folder);
        command.env("PIXELPOND_ALSA_DEVICE", device.replace("DIR", folder.to_str().unwrap()));
        let mut probe = Running::start(command);
        probe.expect("loaded Ok(None)");
        let first = eventually(|| {
            probe.lines.extend(probe.log.try_iter());
            take_line(&mut probe.lines, "ready on")
                .or_else(|_| take_line(&mut probe.lines, "run returned"))
        });
        if first.contains("wgpu: ") {
            return skip(&format!("there is no Vulkan driver: {first}"));
        }
        assert!(first.to_lowercase().starts_with(backend), "{first}");
        let window = xvfb.xdotool(&["search", "--sync", "--name", "^probe"]).parse().unwrap();
        let desktop = Self { probe, window: X11Window::new(&xvfb, window), folder, xvfb };
        desktop.send("windowfocus --sync WINDOW");
        Some(desktop)
    }

    fn send(&self, words: &str) {
        let words = words.replace("WINDOW", &self.window.id().to_string());
        self.xvfb.xdotool(&words.split(' ').collect::<Vec<_>>());
    }

    #[track_caller]
    fn shows(&self, window: (i32, i32), view: Size, scale: i32, scrolled: bool) {
        let picture = Picture { window: window.into(), view, scale, scrolled };
        eventually(|| picture.matches(&self.window.screenshot()?.pixels));
    }

    fn signal(&self, name: &str) {
        let id = self.probe.process.0.id().to_string();
        assert!(Command::new("kill").args([name, &id]).status().unwrap().success());
    }
}

fn shows_exact_pixels_through_resizes(backend: &str) {
    let Some(mut desktop) = Desktop::open(backend, "null") else { return };
    desktop.shows((160, 120), VIEW, 4, false);
    desktop.send("windowsize WINDOW 317 222");
    desktop.shows((317, 222), VIEW, 7, false);
    desktop.send("windowsize WINDOW 300 225 key 3");
    eventually(|| is_fitted(&desktop.window.screenshot()?.pixels, Size::new(300, 225), 8));
    desktop.send("windowsize WINDOW 331 250 key 4 key 1");
    desktop.shows((331, 250), VIEW, 8, true);
    desktop.send("windowsize WINDOW 1 1 sleep 0.1 windowsize WINDOW 300 201 key 2");
    desktop.shows((300, 201), WIDE_VIEW, 4, true);
    desktop.window.ask_to_close();
    assert_eq!(desktop.probe.expect("closing:"), "Ok(None)");
    assert_eq!(desktop.probe.expect("run returned"), "Ok(())");
    assert!(desktop.folder.join("probe/closed.save").is_file());
}

#[test]
fn wgpu_shows_exact_pixels_through_resizes() {
    shows_exact_pixels_through_resizes("wgpu");
}

#[test]
fn softbuffer_shows_exact_pixels_through_resizes() {
    shows_exact_pixels_through_resizes("softbuffer");
}

#[test]
fn keys_and_the_mouse_arrive_and_losing_focus_lets_go() {
    let Some(mut desktop) = Desktop::open("", "null") else { return };
    desktop.send("key --delay 0 space");
    desktop.probe.expect("down Space");
    desktop.probe.expect("up Space");
    desktop
        .send("windowsize --sync WINDOW 170 130 mousemove --window WINDOW 16 13 click 1 click 4");
    assert_eq!(desktop.probe.expect("click"), "Some([2, 2])");
    assert!(desktop.probe.expect("wheel").parse::<i32>().unwrap() > 0);
    desktop.send("mousemove 900 900 keydown Right");
    desktop.probe.expect("down Right");
    desktop.send(&format!("windowfocus {}", desktop.window.root()));
    desktop.probe.expect("lost focus");
    desktop.probe.expect("up Right");
    desktop.send("keyup Right windowfocus --sync WINDOW key q");
    assert_eq!(desktop.probe.expect("run returned"), "Ok(())");
}

#[test]
fn a_window_destroyed_from_outside_still_gets_its_last_frame() {
    let Some(mut desktop) = Desktop::open("softbuffer", "null") else { return };
    desktop.send("windowclose WINDOW");
    assert_eq!(desktop.probe.expect("closing:"), "Ok(None)");
    desktop.probe.expect("run returned");
}

#[test]
fn frames_are_paced_and_a_stall_is_not_made_up() {
    let Some(mut desktop) = Desktop::open("softbuffer", "null") else { return };
    let counts = |desktop: &mut Desktop| -> Vec<f64> {
        desktop.send("key t");
        desktop.probe.expect("counts").split(' ').map(|count| count.parse().unwrap()).collect()
    };
    let (started, before) = (Instant::now(), counts(&mut desktop));
    std::thread::sleep(Duration::from_millis(500));
    let after = counts(&mut desktop);
    // A busy machine can only lower the counts.
    let most = started.elapsed().as_secs_f64() * 61.0 + 8.0;
    assert!(
        (0..2).all(|i| (1.0..most).contains(&(after[i] - before[i]))),
        "{before:?} to {after:?}"
    );
    desktop.signal("-STOP");
    std::thread::sleep(Duration::from_millis(600));
    desktop.signal("-CONT");
    assert_eq!(desktop.probe.expect("stalled, then ran"), "1");
}

#[test]
fn full_screen_fills_the_display_and_comes_back() {
    let Some(desktop) = Desktop::open("softbuffer", "null") else { return };
    let manager =
        desktop.xvfb.command("openbox").stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let Some(_manager) = manager.ok().map(Process).or_else(|| skip("openbox is not installed"))
    else {
        return;
    };
    let id = desktop.window.id().to_string();
    eventually(|| {
        desktop.send("windowactivate WINDOW");
        let active = desktop.xvfb.xdotool(&["getactivewindow"]);
        if active == id { Ok(()) } else { Err(format!("{active:?} is active")) }
    });
    desktop.send("key f");
    desktop.shows((1920, 1200), VIEW, 40, false);
    desktop.send("key f");
    desktop.shows((160, 120), VIEW, 4, false);
}

#[test]
fn sound_reaches_the_alsa_device_sample_for_sample() {
    let Some(mut desktop) = Desktop::open("softbuffer", "file:'DIR/heard',raw") else { return };
    desktop.send("sleep 0.2 key h");
    if desktop.probe.expect("silent") == "true" {
        return skip("ALSA is not installed").unwrap_or(());
    }
    desktop.send("key b");
    let panned_right = [8192_i16, -8192].map(i16::to_le_bytes).concat();
    eventually(|| {
        let heard = std::fs::read(desktop.folder.join("heard")).unwrap_or_default();
        let loud: Vec<_> = heard.chunks_exact(4).filter(|frame| *frame != [0; 4]).collect();
        if loud == [&panned_right; 4800] { Ok(()) } else { Err(format!("{} frames", loud.len())) }
    });
}

#[test]
fn with_no_sound_device_the_game_runs_on_and_says_nothing() {
    let Some(mut desktop) = Desktop::open("softbuffer", "no-such-device") else { return };
    eventually(|| {
        desktop.send("key b key n key h");
        Some(desktop.probe.expect("silent"))
            .filter(|silent| silent == "true")
            .ok_or("it plays".into())
    });
    assert!(
        !desktop.probe.lines.iter().any(|line| line.contains("ALSA")),
        "{:?}",
        desktop.probe.lines
    );
}

#[test]
fn no_display_and_an_unknown_back_end_are_errors_of_their_own() {
    let folder = become_probe_if_asked();
    for (backend, error) in
        [("", "Err(NoDisplay(\"neither"), ("opengl", "Err(UnknownBackend(\"opengl\"")]
    {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command.env("PIXELPOND_BACKEND", backend).env("PIXELPOND_DATA_DIR", &folder);
        command.env("PIXELPOND_ALSA_DEVICE", "null");
        Running::start(command).expect(&format!("run returned {error}"));
    }
}
