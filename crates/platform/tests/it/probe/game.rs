//! A game that shows a known picture, logs what it is told, and obeys a few keys.

use pixelpond_geom::{Fixed, Size};
use pixelpond_platform::{
    Audio, Clock, Control, Input, Key, PadButton, Plane, Playback, Saves, Scaling, Sound,
    TouchButton, Window, WindowSettings, log, web,
};

pub const VIEW: Size = Size::new(40, 30);
pub const WIDE_VIEW: Size = Size::new(64, 20);
/// Premultiplied: a half-clear red.
pub const GLASS: [u8; 4] = [128, 0, 0, 128];

pub fn world_pixel(x: i32, y: i32) -> [u8; 4] {
    [(x * 37 + 5) as u8, (y * 59 + 1) as u8, ((x ^ y) * 23) as u8, 255]
}

struct Probe {
    clock: Clock,
    audio: Audio,
    saves: Saves,
    view: Size,
    scrolled: bool,
    last_tick: Input,
    ticks: u32,
    frames: u32,
}

pub fn run() {
    let mut probe = Probe {
        clock: Clock::per_second(60),
        audio: Audio::open(),
        saves: Saves::new("probe", 1),
        view: VIEW,
        scrolled: false,
        last_tick: Input::default(),
        ticks: 0,
        frames: 0,
    };
    log(&format!("bundle {:?}, level {:?}", web::bundle(), web::parameter("level")));
    probe.obey_load();
    let settings = WindowSettings {
        title: "probe <\"1\">".to_owned(),
        size: VIEW,
        scale: Some(4),
        touch_buttons: vec![
            TouchButton::new("Jump", PadButton::South),
            TouchButton::new("<b>", Key::X),
            TouchButton::new("II", PadButton::Start),
        ],
        ..WindowSettings::default()
    };
    let ended = pixelpond_platform::run(settings, move |window| probe.frame(window));
    log(&format!("run returned {ended:?}"));
}

impl Probe {
    fn frame(&mut self, window: &mut Window) {
        self.frames += 1;
        if self.frames == 2 {
            log(&format!("ready on {:?}", window.backend()));
        }
        let due = self.clock.advance(window.elapsed());
        if window.elapsed().as_millis() > 400 {
            log(&format!("stalled, then ran {due}"));
        }
        for _ in 0..due {
            self.tick(window);
        }
        window.input().presses().for_each(|control| self.obey(control, window));
        if window.input().wheel() != 0 {
            log(&format!("wheel {}", window.input().wheel()));
        }
        window.tap().into_iter().for_each(|at| log(&format!("tap {:?}", <[i32; 2]>::from(at))));
        if window.swipe().y != 0 {
            log(&format!("swipe {}", window.swipe().y));
        }
        if window.lost_focus() {
            log("lost focus");
        }
        web::chosen_file().into_iter().for_each(|file| log(&format!("chosen {file:?}")));
        if window.is_closing() {
            log(&format!("closing: {:?}", self.saves.store("closed", b"yes")));
        }
        self.draw(window);
    }

    fn tick(&mut self, window: &mut Window) {
        let input = window.tick_input();
        for control in Control::all().filter(|&c| input.held(c) != self.last_tick.held(c)) {
            log(&format!("{} {control}", if input.held(control) { "down" } else { "up" }));
        }
        if input.pad(1).is_some() != self.last_tick.pad(1).is_some() {
            log(&format!("second pad {:?}", input.pad(1).map(|pad| pad.left_stick().x)));
        }
        self.last_tick = input;
        self.ticks += 1;
    }

    fn obey(&mut self, control: Control, window: &mut Window) {
        // 0.1 s that is loud on the left and, upside down, half as loud on the right.
        let sound = || Sound::from_samples(48_000, 2, [16_384, -8192].repeat(4800)).unwrap();
        match control {
            Control::Key(Key::Digit1) => self.scrolled = true,
            Control::Key(Key::Digit2) => self.view = WIDE_VIEW,
            Control::Key(Key::Digit3) => window.set_scaling(Scaling::Fit),
            Control::Key(Key::Digit4) => window.set_scaling(Scaling::Whole),
            Control::Key(Key::C) => window.capture(true, true),
            Control::Key(Key::W) => log(&format!("printed {:?}", window.keycaps().on(Key::W))),
            Control::Key(Key::E) => web::offer_file("kept.bin", &[7, 0, 200]),
            Control::Key(Key::I) => web::ask_for_file(),
            Control::Key(Key::F) => window.set_fullscreen(!window.is_fullscreen()),
            Control::Key(Key::T) => log(&format!("counts {} {}", self.frames, self.ticks)),
            Control::Key(Key::B) => {
                self.audio.play_with(&sound(), Playback { pan: 0.5, ..Default::default() })
            }
            Control::Key(Key::N) => self.audio.play_music(&sound(), 1.0),
            Control::Key(Key::M) => self.audio.set_muted(!self.audio.is_muted()),
            Control::Key(Key::H) => log(&format!("silent {}", self.audio.problem().is_some())),
            Control::Key(Key::S) => {
                log(&format!("stored {:?}", self.saves.store("slot", &[0, 200, 10])))
            }
            Control::Key(Key::L) => self.obey_load(),
            Control::Key(Key::P) => panic!("as asked"),
            Control::Key(Key::Q) => window.close(),
            Control::Mouse(_) => {
                log(&format!("click {:?}", window.input().mouse().map(<[i32; 2]>::from)))
            }
            _ => {}
        }
    }

    fn obey_load(&self) {
        log(&format!(
            "loaded {:?}",
            self.saves.load("slot").map(|save| save.map(|save| save.bytes))
        ));
    }

    fn draw(&self, window: &mut Window) {
        let size = Size::new(self.view.w + 1, self.view.h + 1);
        let pixels: Vec<u8> =
            (0..size.w * size.h).flat_map(|i| world_pixel(i % size.w, i / size.w)).collect();
        let world = Plane::new(&pixels, size);
        if !self.scrolled {
            return window.show(self.view, &[world]);
        }
        let glass = GLASS.repeat(6);
        window.show(
            self.view,
            &[
                world.at((Fixed::ratio(-1, 4), Fixed::ratio(-3, 4))),
                Plane::new(&glass, Size::new(3, 2)).at((Fixed::ratio(11, 2), 3)),
                Plane::new(&[255, 255, 255, 255, 0, 0, 0, 0], Size::new(2, 1)).at((1, 1)).zoomed(1),
            ],
        );
    }
}
