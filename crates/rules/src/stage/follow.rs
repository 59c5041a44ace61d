//! Keeps the camera on the hero, or on what has the focus, inside the room or the zone that it is in.

use pixelpond_geom::{Fixed, Point, Rect, Vector};
use pixelpond_level::{Level, Object, same_name};
use pixelpond_render::{Camera, CameraSettings, Target};

use crate::{Status, Support};

/// A free camera closes a thirtieth of the gap each tick: this is the ticks to close half.
const FREE_HALF_LIFE: Fixed = Fixed::ratio(2045, 100);
/// A glide between rooms may show one part in so many more of empty space than either end of it.
const BEARABLE_SHARE: u64 = 12;

#[derive(Clone, Debug)]
pub(super) struct Follower {
    pub camera: Camera,
    /// The box that it follows.
    pub subject: Rect,
    /// How far above the subject it aims, to show more sky than ground.
    headroom: i32,
    rooms: Vec<Rect>,
    room: Option<Rect>,
    /// The level's rectangles of the class `camera`, smallest first, and the one that holds the view.
    zones: Vec<Rect>,
    zone: Option<Rect>,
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
        let is_zone = |it: &&Object| {
            let name = if it.class.is_empty() { &it.name } else { &it.class };
            level.settings().format() >= 2 && same_name(name, "camera") && !it.rect.is_empty()
        };
        let mut zones: Vec<_> = level.objects().iter().filter(is_zone).map(|it| it.rect).collect();
        zones.sort_by_key(|zone| zone.size().area());
        Self {
            camera,
            subject: Rect::default(),
            headroom,
            rooms,
            room,
            zones,
            zone: None,
            on_focus: false,
        }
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
        self.zone = self.zone_at(center);
        self.camera.set_bounds(self.zone.or(self.room));
    }

    pub fn snap(&mut self, status: &Status) {
        if self.zone.take().is_some() {
            self.camera.set_bounds(self.room);
        }
        let target = self.aim(status);
        self.camera.snap(target);
    }

    pub fn follow(&mut self, status: &Status) {
        let (changed, room) = (self.on_focus != status.focus.is_some(), self.room);
        let target = self.aim(status);
        if self.room != room && self.would_glide_over_nothing(target) {
            self.camera.snap(target);
        } else if changed {
            self.camera.switch_to(target);
        }
        self.camera.follow(target);
    }

    /// Between rooms that share only a corner, any glide shows the empty space beside both. A cut
    /// shows none.
    fn would_glide_over_nothing(&self, target: Target) -> bool {
        const STEPS: i32 = 4;
        let mut arrived = self.camera.clone();
        arrived.snap(target);
        let (from, to) = (self.camera.view().rect(), arrived.view().rect());
        let outside = |step: i32| {
            let Point { x, y } = to.position() - from.position();
            let view = from.moved((x / STEPS * step, y / STEPS * step));
            let inside = self.rooms.iter().filter_map(|room| room.intersection(view));
            view.size().area().saturating_sub(inside.map(|part| part.size().area()).sum())
        };
        let bearable = outside(0).max(outside(STEPS)) + from.size().area() / BEARABLE_SHARE;
        (1..STEPS).any(|step| outside(step) > bearable)
    }

    /// The smallest that holds `point`. One holds on for a moment past its edge, or a hero who
    /// stands there would swing the view to and fro.
    fn zone_at(&self, point: Point) -> Option<Rect> {
        let held =
            self.zone.filter(|zone| zone.grown(self.subject.w, self.subject.h).contains(point));
        let found = self.zones.iter().copied().find(|zone| zone.contains(point));
        match held.zip(found) {
            Some((held, found)) if held.contains_rect(found) => Some(found),
            _ => held.or(found),
        }
    }

    fn aim(&mut self, status: &Status) -> Target {
        (self.subject, self.on_focus) =
            (status.focus.unwrap_or(status.body), status.focus.is_some());
        let center = self.subject.center();
        let before = (self.room, self.zone);
        if !self.room.is_some_and(|room| room.contains(center)) {
            self.room = self.rooms.iter().copied().find(|room| room.contains(center)).or(self.room);
        }
        self.zone = self.zone_at(center);
        // Bounds are set only on entering a room, so that a game may set its own in between.
        if (self.room, self.zone) != before {
            self.camera.set_bounds(self.zone.or(self.room));
        }
        Target {
            position: center - Point::new(0, self.headroom),
            subpixel: if self.on_focus { Vector::ZERO } else { status.subpixel },
            grounded: self.on_focus || status.grounded || status.support() == Support::Hold,
        }
    }
}
