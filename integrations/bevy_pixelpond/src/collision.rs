//! Pixel-exact collisions between sprites, as messages.

use std::collections::{BTreeSet, HashMap};

use bevy::prelude::*;
use bevy::sprite::Anchor;
use pixelpond::geom::Flip;
use pixelpond::mask::{Anchored, BroadPhase, Placed};
use pixelpond::{Angle, Mask, Point, Vector};

use crate::coordinates::first_pixel;
use crate::{ImageMaskError, mask, mask_from_image, to_bevy};

/// Makes a [`Sprite`] collide by the pixels that it shows, in each [`FixedUpdate`].
///
/// It follows the atlas frame, `rect`, flips, `custom_size` and anchor, and the transform's place,
/// scale and turn about z. A sliced or tiled sprite counts as stretched.
#[derive(Component, Clone, Debug, Default)]
#[require(Sprite)]
pub struct PixelCollider {
    shape: Option<(Pose, Anchored)>,
    corner: Point,
}

impl PixelCollider {
    /// Its pixels as of the last tick, for any other query, such as
    /// [`Terrain::touches_mask`](pixelpond::Terrain::touches_mask). `None` until the image has loaded.
    pub fn mask(&self) -> Option<Placed<'_>> {
        self.shape.as_ref().map(|(_, shape)| shape.at_point(self.corner))
    }
}

/// Two colliders share a pixel, and did not in the tick before.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionStarted {
    /// The two, in no stated order.
    pub entities: [Entity; 2],
    /// The centre of the topmost, then leftmost, pixel that they share.
    pub at: Vec2,
}

impl CollisionStarted {
    /// What `entity` met, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        self.entities.iter().position(|&it| it == entity).map(|index| self.entities[1 - index])
    }
}

/// Two colliders have parted, or one of them is gone.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionEnded {
    /// The two, in the order in which their collision started.
    pub entities: [Entity; 2],
}

/// All that a collider's shape depends on. It is worked out again only when this changes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    image: AssetId<Image>,
    frame: URect,
    transform: pixelpond::geom::Transform,
}

/// Each image's whole mask, or `None` if it has none.
type Masks = HashMap<AssetId<Image>, Option<Mask>>;

pub(crate) fn place(
    mut colliders: Query<(Entity, &mut PixelCollider, &Sprite, &Anchor)>,
    transforms: TransformHelper,
    images: Res<Assets<Image>>,
    layouts: Res<Assets<TextureAtlasLayout>>,
    mut changes: MessageReader<AssetEvent<Image>>,
    mut masks: Local<Masks>,
) {
    for change in changes.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Unused { id } = change {
            masks.remove(id);
        }
    }
    let mut fresh = Vec::new();
    for (entity, mut collider, sprite, anchor) in &mut colliders {
        let id = sprite.image.id();
        if let Some(image) = images.get(id).filter(|_| !masks.contains_key(&id)) {
            masks.insert(id, mask_from_image(image).inspect_err(|it| complain(sprite, it)).ok());
            fresh.push(id);
        }
        let whole = masks.get(&id).and_then(Option::as_ref);
        let posed = whole.and_then(|whole| {
            let transform = transforms.compute_global_transform(entity).ok()?;
            pose(sprite, anchor, frame(sprite, whole, &layouts)?, &transform)
        });
        let old = collider.shape.take().filter(|_| !fresh.contains(&id));
        let (Some(whole), Some((pose, corner))) = (whole, posed) else { continue };
        collider.corner = corner;
        collider.shape = old.filter(|(old, _)| *old == pose).or_else(|| {
            let shape = mask::part(whole, pose.frame)
                .and_then(|part| part.transformed(&pose.transform).map_err(ImageMaskError::Mask));
            Some((pose, shape.inspect_err(|error| complain(sprite, error)).unwrap_or_default()))
        });
    }
}

fn complain(sprite: &Sprite, error: &ImageMaskError) {
    let name = sprite.image.path().map_or_else(|| "a sprite".to_owned(), ToString::to_string);
    warn!("{name} does not collide: {error}");
}

/// The part of its image that a sprite shows.
fn frame(sprite: &Sprite, whole: &Mask, layouts: &Assets<TextureAtlasLayout>) -> Option<URect> {
    let frame = match &sprite.texture_atlas {
        Some(atlas) => atlas.texture_rect(layouts)?,
        None => URect::new(0, 0, whole.width(), whole.height()),
    };
    let within = |corner: Vec2| frame.min.saturating_add(corner.round().as_uvec2());
    Some(sprite.rect.map_or(frame, |rect| URect::from_corners(within(rect.min), within(rect.max))))
}

/// How a sprite is drawn, and where its top left corner would be without its turn and scale.
fn pose(
    sprite: &Sprite,
    anchor: &Anchor,
    frame: URect,
    transform: &GlobalTransform,
) -> Option<(Pose, Point)> {
    let vector = |it: Vec2| Vector::from_f64(it.x.into(), it.y.into()).ok();
    let (size, matrix) = (frame.size().as_vec2(), transform.affine().matrix3);
    let (right, up) = (matrix.x_axis.xy(), matrix.y_axis.xy());
    let scale = Vec2::new(right.length(), right.normalize_or_zero().perp_dot(up));
    let pivot = size * (0.5 + anchor.as_vec() * Vec2::new(1.0, -1.0));
    let corner = first_pixel(transform.translation().xy() - pivot * Vec2::new(1.0, -1.0));
    let transform = pixelpond::geom::Transform {
        flip: Flip { horizontal: sprite.flip_x, vertical: sprite.flip_y, diagonal: false },
        scale: vector(scale * sprite.custom_size.unwrap_or(size) / size)?,
        angle: Angle::from_radians(-f64::from(right.to_angle())).ok()?,
        pivot: vector(pivot)?,
    };
    Some((Pose { image: sprite.image.id(), frame, transform }, corner))
}

pub(crate) fn report(
    colliders: Query<(Entity, &PixelCollider)>,
    mut broad_phase: Local<BroadPhase>,
    mut touching: Local<BTreeSet<[Entity; 2]>>,
    mut started: MessageWriter<CollisionStarted>,
    mut ended: MessageWriter<CollisionEnded>,
) {
    let placed = colliders.iter().filter_map(|(entity, it)| Some((entity, it.mask()?)));
    let (owners, masks): (Vec<_>, Vec<_>) = placed.unzip();
    let mut before = std::mem::take(&mut *touching);
    for &(a, b) in broad_phase.pairs(&masks) {
        let entities = [owners[a].min(owners[b]), owners[a].max(owners[b])];
        touching.insert(entities);
        if !before.remove(&entities)
            && let Some(pixel) = masks[a].first_point(masks[b])
        {
            started.write(CollisionStarted { entities, at: to_bevy(pixel) + Vec2::new(0.5, -0.5) });
        }
    }
    ended.write_batch(before.into_iter().map(|entities| CollisionEnded { entities }));
}
