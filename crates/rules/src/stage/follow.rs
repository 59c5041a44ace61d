//! Keeps the camera on the hero, or on what has the focus, inside the room that it is in.

use pixelpond_geom::{Fixed, Point, Rect, Vector};
use pixelpond_level::Level;
use pixelpond_render::{Camera, CameraSettings, Target};

use crate::{Status, Support};

/// A free camera closes a thirtieth of the gap each tick: this is the ticks to close half.
const FREE_HALF_LIFE: Fixed = Fixed::ratio(2045, 100);

#[derive(Clone, Debug)]
pub(super) struct Follower {
    pub camera: Camera,
    /// The box that it follows.
    pub subject: Rect,
    /// How far above the subject it aims, to show more sky than ground.
    headroom: i32,
    rooms: Vec<Rect>,
    room: Option<Rect>,
    on_focus: bool,
}

impl Follower {
    pub fn new(level: &Level) -> Self {
        let (tile, view) = (level.tile_size().h, level.view_size());
        let is_free = level.has_free_camera();
        let room = (!is_free).then(|| level.bounds());
        let rooms = level.rooms().iter().map(|room| room.bounds).filter(|_| !is_free).collect();
        let headroom = if is_free { 0 } else { view.h / 12 };
        let mut camera = Camera::new(view, room);
        camera.settings = match is_free {
            true => CameraSettings {
                half_life: FREE_HALF_LIFE,
                margin: tile,
                ..CameraSettings::default()
            },
            false => CameraSettings::platformer(tile),
        };
        camera.settings.margin = camera.settings.margin.saturating_add(headroom);
        Self { camera, subject: Rect::default(), headroom, rooms, room, on_focus: false }
    }

    /// Goes on from where the camera of an earlier version of the level is.
    pub fn take_over(&mut self, old: Self) {
        (self.subject, self.on_focus) = (old.subject, old.on_focus);
        let (size, settings) = (self.camera.view().size, self.camera.settings);
        let center = self.subject.center();
        self.room = self.rooms.iter().copied().find(|room| room.contains(center)).or(self.room);
        self.camera = old.camera;
        self.camera.settings = settings;
        self.camera.set_size(size);
        self.camera.set_bounds(self.room);
    }

    pub fn snap(&mut self, status: &Status) {
        let target = self.aim(status);
        self.camera.snap(target);
    }

    pub fn follow(&mut self, status: &Status) {
        let changed = self.on_focus != status.focus.is_some();
        let target = self.aim(status);
        if changed {
            self.camera.switch_to(target);
        }
        self.camera.follow(target);
    }

    fn aim(&mut self, status: &Status) -> Target {
        (self.subject, self.on_focus) =
            (status.focus.unwrap_or(status.body), status.focus.is_some());
        let center = self.subject.center();
        // Bounds are set only on entering a room, so that a game may set its own in between.
        if !self.room.is_some_and(|room| room.contains(center))
            && let Some(&room) = self.rooms.iter().find(|room| room.contains(center))
        {
            self.room = Some(room);
            self.camera.set_bounds(room);
        }
        Target {
            position: center - Point::new(0, self.headroom),
            subpixel: if self.on_focus { Vector::ZERO } else { status.subpixel },
            grounded: self.on_focus || status.grounded || status.support() == Support::Hold,
        }
    }
}
