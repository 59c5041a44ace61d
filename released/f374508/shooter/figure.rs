//! A turning picture whose mask is exactly the pixels that are drawn.

use pixelpond::mask::{Placed, Rotations};
use pixelpond::render::Sprite;
use pixelpond::{Angle, Image, Level, Point, Rect, Stage, Vector, stable_hash};

/// Where a thing's centre is, how it moves, and which way it points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub center: Vector,
    pub velocity: Vector,
    pub angle: Angle,
}
stable_hash!(Pose { center, velocity, angle });

pub struct Figure {
    image: Image,
    rotations: Rotations,
}

impl Figure {
    /// Each frame of the sheet that `pixelpond.toml` calls `name`.
    pub fn frames(level: &Level, name: &str) -> Vec<Self> {
        let sheet = level.settings().sprite(name).expect("pixelpond.toml lists the sprite");
        let figure = |image: &Image| Self {
            image: image.clone(),
            rotations: Rotations::new(image.to_mask(), 128).expect("128 steps are allowed"),
        };
        sheet.frames().iter().map(|(image, _)| figure(image)).collect()
    }

    pub fn mask(&self, pose: Pose) -> Placed<'_> {
        self.rotations.get(pose.angle).at_point(self.corner(pose))
    }

    pub fn draw<'a>(&self, pose: Pose, stage: &'a mut Stage) -> &'a mut Sprite {
        let sprite = stage.image(&self.image, self.corner(pose));
        sprite.transform = self.rotations.transform(pose.angle);
        sprite
    }

    fn corner(&self, pose: Pose) -> Point {
        Rect::around(pose.center.round(), self.image.size()).position()
    }
}
