//! A tour of the built-in game's levels, built both natively and as wasm.
//!
//! A frame is all that the play loop asks of the engine for one: a tick of the rules, a tick of the
//! stage, and the planes and the HUD drawn for a window.

use std::path::Path;

use include_dir::{Dir, include_dir};
use pixelpond::level::{Kind, Source};
use pixelpond::render::Planes;
use pixelpond::{Button, Event, Fixed, Frame, Level, Platformer, Point, Project, Rules, Stage};

/// How many frames are timed together: few enough to be undisturbed on a busy machine.
pub const FRAMES: u32 = 5;
const MOST_STOPS: usize = 12;

struct Game;

impl Source for Game {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../crates/pixelpond/game");
        Ok(FILES.get_file(path).ok_or(std::io::ErrorKind::NotFound)?.contents().to_vec())
    }
}

/// The built-in game's levels, in order.
pub fn levels() -> Vec<Level> {
    let project = Project::load_from(&Game, "", &Default::default()).unwrap();
    project.levels().iter().map(|entry| project.load_level(&Game, entry).unwrap()).collect()
}

/// One level, and places all over it for the hero to start from.
pub struct Tour {
    pub stops: Vec<Point>,
    game: Platformer,
    stage: Stage,
    events: Vec<Event>,
    planes: Planes,
    hud: Frame,
}

impl Tour {
    pub fn new(level: &Level) -> Self {
        let marks = [Kind::Checkpoint, Kind::Pickup].map(|kind| level.objects_of(kind));
        let feet = marks.into_iter().flatten().map(|mark| mark.rect.bottom_center());
        let mut stops: Vec<_> = feet.chain([level.spawn()]).collect();
        stops.sort_by_key(|stop| (stop.x, stop.y));
        let stops = stops.iter().copied().step_by(stops.len().div_ceil(MOST_STOPS)).collect();
        let (game, stage) = (Platformer::start(level), Stage::new(level));
        Self {
            stops,
            game,
            stage,
            events: Vec::new(),
            planes: Planes::new(),
            hud: Frame::new(0, 0),
        }
    }

    pub fn go_to(&mut self, stop: usize) {
        self.game = Platformer::start(self.stage.level());
        self.game.place(self.stops[stop]);
        self.stage.snap(&self.game, 0);
    }

    /// Runs right and hops, so that the camera is between pixels.
    pub fn play(&mut self) {
        for _ in 0..FRAMES {
            let frame = self.stage.now();
            let held =
                if frame % 30 < 15 { Button::RIGHT.into() } else { Button::RIGHT | Button::JUMP };
            self.events.clear();
            self.game.step(&[held], &mut self.events);
            self.stage.tick(&self.game, &self.events);
            self.stage.render_planes(&self.game, Fixed::HALF, &mut self.planes, &mut self.hud);
        }
    }

    /// Of the last frame's pixels.
    pub fn checksum(&self) -> i32 {
        let pixels = self.planes.iter().flat_map(|plane| plane.pixels()).chain(self.hud.pixels());
        pixels.fold(0, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    }
}

/// What the page calls.
#[cfg(target_arch = "wasm32")]
mod exports {
    use std::cell::RefCell;

    use super::{Tour, levels};

    thread_local!(static TOUR: RefCell<Option<Tour>> = const { RefCell::new(None) });

    fn with_tour<T>(act: impl FnOnce(&mut Tour) -> T) -> T {
        TOUR.with_borrow_mut(|tour| act(tour.as_mut().expect("`open` comes first")))
    }

    #[unsafe(no_mangle)]
    extern "C" fn open(level: usize) {
        TOUR.set(Some(Tour::new(&levels()[level])));
    }

    #[unsafe(no_mangle)]
    extern "C" fn go_to(stop: usize) {
        with_tour(|tour| tour.go_to(stop));
    }

    #[unsafe(no_mangle)]
    extern "C" fn play() {
        with_tour(Tour::play);
    }

    #[unsafe(no_mangle)]
    extern "C" fn checksum() -> i32 {
        with_tour(|tour| tour.checksum())
    }
}
