//! A level's layers as ordinary sprites, drawn piece by piece as they come near the view.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use pixelpond::render::Layer;
use pixelpond::{Frame, Level, Point, Scene, Vector};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use crate::view::View;
use crate::{rect_to_bevy, to_bevy, to_pixelpond};

/// The side of a piece, in pixels.
const PIECE: i32 = 256;
/// How far from the hero's z the nearest bands are.
const GAP: f32 = 100.0;

/// Neighbouring layers that scroll alike, and so can be one picture.
#[derive(Component)]
#[require(Transform, Visibility)]
pub(crate) struct Band {
    scene: Scene,
    parallax: Vec2,
    origin: Vec2,
    /// By column and row. A piece with nothing in it has no entity.
    pieces: HashMap<Point, Option<Entity>>,
}

pub(crate) fn bands(scene: &Scene) -> Vec<(Band, Transform)> {
    let mut layers: Vec<_> = scene.layers().iter().filter(|it| it.visible).cloned().collect();
    layers.sort_by_key(|layer| layer.z);
    let mut background = Layer::fill(scene.background);
    (background.z, background.parallax) = (i32::MIN, Vector::ZERO);
    layers.insert(0, background);

    let in_front = |layer: &Layer| layer.z > Level::HERO_Z;
    let key = |layer: &Layer| (layer.parallax, layer.parallax_origin, in_front(layer));
    let runs: Vec<_> = layers.chunk_by(|a, b| key(a) == key(b)).collect();
    let behind = runs.iter().filter(|run| !in_front(&run[0])).count() as f32;
    let band = |(index, run): (usize, &&[Layer])| {
        let mut scene = Scene::new();
        for mut layer in run.iter().cloned() {
            layer.parallax = Vector::ONE;
            scene.add_layer(layer);
        }
        let parallax = Vec2::from(<[f32; 2]>::from(run[0].parallax));
        let z = index as f32 - behind + if in_front(&run[0]) { GAP } else { 1.0 - GAP };
        let band =
            Band { scene, parallax, origin: to_bevy(run[0].parallax_origin), pieces: default() };
        (band, Transform::from_xyz(0.0, 0.0, z))
    };
    runs.iter().enumerate().map(band).collect()
}

pub(crate) fn cover_view(
    view: Res<View>,
    mut bands: Query<(Entity, &mut Band, &mut Transform)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (parent, mut band, mut transform) in &mut bands {
        let shift = (view.center - band.origin) * (1.0 - band.parallax);
        let shift = to_pixelpond(shift);
        transform.translation = to_bevy(shift).extend(transform.translation.z);
        let needed = || view.mirrored.iter().chain([&view.seen]).map(|rect| rect.moved(-shift));

        let Band { scene, pieces, .. } = &mut *band;
        pieces.retain(|&cell, entity| {
            let is_near = needed().any(|rect| rect.overlaps(rect_of(cell).grown(PIECE, PIECE)));
            if let Some(entity) = entity.filter(|_| !is_near) {
                commands.entity(entity).try_despawn();
            }
            is_near
        });
        for cell in needed().flat_map(cells_in) {
            pieces.entry(cell).or_insert_with(|| {
                let sprite = Sprite::from_image(images.add(picture(scene, rect_of(cell))?));
                let place = rect_to_bevy(rect_of(cell)).center().extend(0.0);
                Some(
                    commands
                        .spawn((sprite, Transform::from_translation(place), ChildOf(parent)))
                        .id(),
                )
            });
        }
    }
}

fn rect_of(cell: Point) -> pixelpond::Rect {
    pixelpond::Rect::at(cell * PIECE, (PIECE, PIECE).into())
}

fn cells_in(rect: pixelpond::Rect) -> impl Iterator<Item = Point> {
    let span = |from: i32, to: i32| from.div_euclid(PIECE)..=to.saturating_sub(1).div_euclid(PIECE);
    span(rect.y, rect.bottom())
        .flat_map(move |y| span(rect.x, rect.right()).map(move |x| Point::new(x, y)))
}

fn picture(scene: &Scene, rect: pixelpond::Rect) -> Option<Image> {
    let mut frame = Frame::new(rect.w, rect.h);
    scene.draw(rect, &mut frame);
    if frame == Frame::new(rect.w, rect.h) {
        return None;
    }
    let size = Extent3d { width: rect.w as u32, height: rect.h as u32, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    let image = Image::new(size, TextureDimension::D2, frame.into_rgba(), format, usage);
    Some(Image { sampler: ImageSampler::nearest(), ..image })
}
