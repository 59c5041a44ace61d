//! Tiles, tile objects and lettering as sprites.

use crate::map::{Cell, Lettering, ObjectPicture, Tile};
use crate::shape::pixel;
use pixelpond_geom::{Flip, Point, Transform, Vector};
use pixelpond_render::{Animation, Color, Sprite};
use std::time::Duration;

pub(crate) fn stretch(tile: &Tile, picture: &ObjectPicture) -> [f64; 2] {
    let size = <[i32; 2]>::from(picture.cell.flip().size(tile.size));
    [0, 1].map(|axis| picture.frame.size[axis] / f64::from(size[axis].max(1)))
}

pub(super) fn animation(tile: &Tile) -> Option<Animation> {
    let time = |milliseconds: u32| Duration::from_millis(milliseconds.into());
    Animation::new(
        tile.frames.iter().map(|(image, milliseconds)| (image.clone(), time(*milliseconds))),
    )
}

pub(crate) fn sprite(tile: &Tile, cell: Cell, top_left: Point, opacity: f64) -> Option<Sprite> {
    let mut sprite = match &tile.frames[..] {
        [(image, _)] => Sprite::new(image, top_left),
        _ => Sprite::animated(&animation(tile)?, top_left),
    };
    sprite.transform = cell.flip().into();
    sprite.tint = Color::WHITE.with_alpha((opacity * 255.0).round() as u8);
    Some(sprite)
}

/// The picture of a tile object, stretched and turned.
pub(crate) fn object_sprite(tile: &Tile, picture: &ObjectPicture, offset: Point) -> Option<Sprite> {
    let top_left = picture.frame.place(picture.frame.corner).map(|n| pixel(n.clamp(-6e8, 6e8)));
    let mut sprite = sprite(tile, picture.cell, offset + top_left.into(), picture.opacity)?;
    let [x, y] = stretch(tile, picture);
    let (scale, angle) = (Vector::from_f64(x, y).ok()?, picture.frame.angle());
    sprite.transform = Transform { scale, angle, ..sprite.transform };
    Some(sprite)
}

pub(super) fn text_sprite(Lettering { image, frame, opacity }: &Lettering) -> Option<Sprite> {
    let picture =
        ObjectPicture { cell: Cell::new(0, Flip::NONE), frame: frame.clone(), opacity: *opacity };
    object_sprite(&Tile::pictured(image.clone()), &picture, Point::ZERO)
}
