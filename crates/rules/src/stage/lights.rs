//! A level's darkness and lamps, the lights that the rules add, and what casts shadows.

use pixelpond_geom::{Fixed, Point, Rect};
use pixelpond_level::{Kind, Level};
use pixelpond_mask::Placed;
use pixelpond_physics::Terrain;
use pixelpond_render::{Color, Light};

use super::Stage;
use crate::Status;

/// How much each channel of the ambient light changes in a tick, between joined rooms.
pub(super) const EASING: u8 = 6;

#[derive(Clone, Debug)]
pub(super) struct Lights {
    /// Those of objects that the rules do not move.
    fixed: Vec<Light>,
    /// Where the rules have put one in this frame.
    carried: Vec<Point>,
    /// Tells the terrain whose shadows the scene has.
    edits: u64,
    /// The room's own light, as far as it has been eased to.
    ambient: Color,
}

impl Lights {
    pub fn new(level: &Level, ambient: Color) -> Self {
        let objects =
            level.objects().iter().filter(|it| matches!(it.kind(), None | Some(Kind::Start)));
        let fixed = objects.filter_map(|object| {
            let mut light = level.light(object.properties.get("light")?)?;
            (light.position, light.phase) = (object.rect.center(), object.id);
            Some(light)
        });
        let edits = level.terrain().edits_hash();
        Self { fixed: fixed.collect(), carried: Vec::with_capacity(64), edits, ambient }
    }

    pub fn begin_frame(&mut self) {
        self.carried.clear();
    }
}

fn steadied(mut light: Light, is_calm: bool) -> Light {
    if is_calm {
        light.flicker = Fixed::ZERO;
    }
    light
}

impl Stage {
    /// Adds a light for this frame. It shows where the level has `darkness`, or the
    /// [scene](Self::scene_mut) has been made dark. The terrain and the rules'
    /// [solids](crate::Outline::Solid) cast its shadows, but for a solid that it is in.
    pub fn light(&mut self, light: Light) {
        if self.is_dark() {
            self.lights.carried.push(light.position);
            self.scene.light(steadied(light, self.is_calm));
        }
    }

    pub(crate) fn is_dark(&self) -> bool {
        self.scene.lighting.is_on()
    }

    /// It leaves the scene alone while the room's darkness stays the same, so rules may set their own.
    pub(super) fn ease_darkness(&mut self, status: &Status, by: u8) {
        let now = self.lights.ambient;
        if let Some(goal) = self.level.ambient_at(status.body.center()).filter(|&goal| goal != now)
        {
            let eased =
                |now: u8, goal: u8| goal.clamp(now.saturating_sub(by), now.saturating_add(by));
            self.lights.ambient =
                Color::rgb(eased(now.r, goal.r), eased(now.g, goal.g), eased(now.b, goal.b));
            self.scene.lighting.ambient = self.lights.ambient;
        }
    }

    pub(crate) fn light_the_level(&mut self, terrain: Option<&Terrain>) {
        self.lights
            .fixed
            .iter()
            .for_each(|light| _ = self.scene.light(steadied(*light, self.is_calm)));
        if let Some(terrain) = terrain.filter(|it| it.edits_hash() != self.lights.edits) {
            self.lights.edits = terrain.edits_hash();
            self.scene.lighting.ground = self.level.lighting(terrain).ground;
        }
    }

    pub(crate) fn cast_shadow(&mut self, rect: Rect, pixels: Option<Placed<'_>>) {
        match pixels {
            _ if self.lights.carried.iter().any(|&light| rect.contains(light)) => {}
            Some(pixels) => self.scene.occlude(pixels),
            None => self.scene.occlude_rect(rect),
        }
    }
}
