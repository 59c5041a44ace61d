//! Water that reflects whatever Bevy draws.
//!
//! A second camera draws what is above the surface into a picture, before the player's camera
//! draws. The water is then one sprite for each row of that picture, in reverse order, each moved
//! sideways by the ripples. So it needs no shader, and nothing has to be on screen to show in it.

use bevy::camera::{RenderTarget, ScalingMode};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use pixelpond::{Mask, Reflector, Role, Terrain};
use wgpu_types::TextureFormat;

use crate::coordinates::first_pixel;
use crate::view::View;
use crate::{rect_to_bevy, to_bevy};

/// The farthest that ripples move a row, in pixels.
const MARGIN: i32 = 16;

/// A pond that mirrors the world above its top edge, off screen too, in the same frame.
///
/// It is centred on its transform like a sprite, which must not be scaled or turned. It shows what
/// is on the default render layer, at one texel for each world unit.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, Parts)]
pub struct Water {
    /// In pixels.
    pub size: UVec2,
    /// Which pixels are water, from the top left. All are, with `None`.
    pub shape: Option<Mask>,
    /// Multiplies the reflection. Its alpha is how strongly that shows at the surface.
    pub tint: Color,
    /// The depth at which the reflection is gone, in pixels; 0 for never.
    pub fade: f32,
    /// The farthest that ripples move the reflection sideways, in pixels, up to 16.
    pub ripple: f32,
    /// Its own colour at the surface, laid over what is in it.
    pub shallow: Color,
    /// Its own colour from `depth` pixels down.
    pub deep: Color,
    /// The distance over which `shallow` turns to `deep`, in pixels.
    pub depth: f32,
    /// The line along the surface.
    pub line: Color,
}

impl Default for Water {
    fn default() -> Self {
        Self::like(&Reflector::water(pixelpond::Rect::new(0, 0, 128, 48)))
    }
}

impl Water {
    fn like(pool: &Reflector) -> Self {
        let color = |color: pixelpond::Color| Color::srgba_u8(color.r, color.g, color.b, color.a);
        Self {
            size: IVec2::new(pool.rect.w, pool.rect.h).as_uvec2(),
            shape: None,
            // Bevy blends in linear light, where the same share of a bright sky looks stronger.
            tint: color(pool.tint).with_alpha(pool.strength.to_f32().powf(2.2)),
            fade: pool.fade as f32,
            ripple: pool.ripple.to_f32(),
            shallow: color(pool.shallow),
            deep: color(pool.deep),
            depth: pool.depth as f32,
            line: color(pool.line),
        }
    }

    pub(crate) fn of_level(pool: &Reflector, terrain: &Terrain) -> Self {
        let (water, corner) = (Self::like(pool), pool.rect.position());
        // A sea too large for a mask fills its rectangle.
        let shape = Mask::try_empty(water.size.x, water.size.y).ok().map(|mut shape| {
            for cell in terrain.shapes(Role::Water, pool.rect) {
                let rect = cell.rect.moved(-corner);
                match cell.mask {
                    Some(mask) => shape.draw(mask.at_point(rect.position())),
                    None => shape.fill_rect(rect, true),
                }
            }
            shape
        });
        Self { shape, ..water }
    }

    /// The unbroken stretches of water in a part of it, each one row high.
    fn strips(&self, part: pixelpond::Rect) -> Vec<pixelpond::Rect> {
        let bits = |x, y| self.shape.as_ref().map_or(u64::MAX, |shape| shape.row_bits(x, y));
        let mut strips: Vec<pixelpond::Rect> = Vec::new();
        for y in part.y..part.bottom() {
            let mut x = part.x;
            while x < part.right() {
                let ahead = bits(x, y);
                let w = (ahead.trailing_ones() as i32).min(part.right() - x);
                match strips.last_mut() {
                    Some(last) if (last.y, last.right()) == (y, x) => last.w += w,
                    _ if w > 0 => strips.push(pixelpond::Rect::new(x, y, w, 1)),
                    _ => {}
                }
                x += w.max(ahead.trailing_zeros() as i32);
            }
        }
        strips
    }

    /// How far the reflection is moved in a row. The surface is calm, so that things meet their image.
    fn sway(&self, row: i32, seconds: f32) -> f32 {
        let (row, reach) = (row as f32, self.ripple.min(MARGIN as f32).max(0.0));
        let wave =
            0.6 * (row * 0.55 - seconds * 2.4).sin() + 0.4 * (row * 0.23 + seconds * 1.3).sin();
        (wave * reach * (row / 10.0).min(1.0)).round()
    }
}

/// Marks the camera that draws for a pond.
#[derive(Component)]
pub(crate) struct Mirror;

/// The children of a pond. It has none while it is out of view.
#[derive(Component, Default)]
pub(crate) struct Parts {
    mirror: Option<(Entity, Handle<Image>, UVec2)>,
    sprites: Vec<Entity>,
}

/// A pond that is in view.
struct Sighting<'a> {
    entity: Entity,
    water: &'a Water,
    /// From its transform to its top left corner.
    corner: Vec2,
    /// What is seen of it, from its top left.
    part: pixelpond::Rect,
    /// What the mirror camera draws, from the same corner.
    mirrored: pixelpond::Rect,
}

pub(crate) fn reflect(
    mut ponds: Query<(Entity, &Water, &mut Parts)>,
    transforms: TransformHelper,
    time: Res<Time>,
    mut view: ResMut<View>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (entity, water, mut parts) in &mut ponds {
        let Ok(transform) = transforms.compute_global_transform(entity) else { continue };
        let center = transform.translation().xy();
        let origin = first_pixel(center + water.size.as_vec2() * Vec2::new(-0.5, 0.5));
        let [w, h] = water.size.min(UVec2::splat(1 << 29)).as_ivec2().to_array();
        let seen = view.seen.moved(-origin);
        let Some(part) = seen.intersection(pixelpond::Rect::new(0, 0, w, h)) else {
            let Parts { mirror, sprites } = std::mem::take(&mut *parts);
            let children = sprites.into_iter().chain(mirror.map(|(camera, ..)| camera));
            children.for_each(|child| commands.entity(child).try_despawn());
            continue;
        };
        // As large as the part can ever be, so that scrolling needs no new picture.
        let (w, h) = (w.min(seen.w), h.min(seen.h));
        let mirrored = pixelpond::Rect::new(part.x, -part.y - h, w, h).grown(MARGIN, 0);
        view.mirrored.push(mirrored.moved(origin));

        let pond = Sighting { entity, water, corner: to_bevy(origin) - center, part, mirrored };
        let z = -transform.translation().z;
        let picture = pond.aim_mirror(&mut parts, z, view.order, &mut images, &mut commands);
        pond.lay_rows(&mut parts, &picture, time.elapsed_secs_wrapped(), &mut commands);
    }
}

impl Sighting<'_> {
    fn aim_mirror(
        &self,
        parts: &mut Parts,
        z: f32,
        order: isize,
        images: &mut Assets<Image>,
        commands: &mut Commands,
    ) -> Handle<Image> {
        let size = IVec2::new(self.mirrored.w, self.mirrored.h).as_uvec2();
        if let Some((camera, ..)) = parts.mirror.take_if(|(.., old)| *old != size) {
            commands.entity(camera).try_despawn();
        }
        let (camera, picture, _) = parts.mirror.get_or_insert_with(|| {
            let image =
                Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
            let picture = images.add(Image { sampler: ImageSampler::nearest(), ..image });
            let scaling_mode = ScalingMode::Fixed { width: size.x as f32, height: size.y as f32 };
            let camera = commands.spawn((
                (Mirror, Camera2d, ChildOf(self.entity)),
                Camera { order: order.saturating_sub(1), ..default() },
                Projection::from(OrthographicProjection {
                    scaling_mode,
                    ..OrthographicProjection::default_2d()
                }),
                RenderTarget::Image(picture.clone().into()),
            ));
            (camera.id(), picture, size)
        });
        let place = self.corner + rect_to_bevy(self.mirrored).center();
        commands.entity(*camera).try_insert(Transform::from_translation(place.extend(z)));
        picture.clone()
    }

    fn lay_rows(
        &self,
        parts: &mut Parts,
        picture: &Handle<Image>,
        seconds: f32,
        commands: &mut Commands,
    ) {
        let (water, mut used) = (self.water, 0);
        let mut lay = |strip: pixelpond::Rect, z: f32, sprite: Sprite| {
            if used == parts.sprites.len() {
                parts.sprites.push(commands.spawn((Anchor::TOP_LEFT, ChildOf(self.entity))).id());
            }
            let place =
                Transform::from_translation((self.corner + to_bevy(strip.position())).extend(z));
            let custom_size = Some(Vec2::new(strip.w as f32, 1.0));
            commands
                .entity(parts.sprites[used])
                .try_insert((Sprite { custom_size, ..sprite }, place));
            used += 1;
        };
        for strip in water.strips(self.part) {
            let row = strip.y as f32;
            let color = water.shallow.mix(&water.deep, (row / water.depth.max(1.0)).min(1.0));
            lay(strip, 0.0, Sprite { color, ..default() });

            let left = (strip.x - self.mirrored.x) as f32 + water.sway(strip.y, seconds);
            let top = (-1 - strip.y - self.mirrored.y) as f32;
            // The middle of the row, so that no rounding reaches the next one.
            let rect = Some(Rect::new(left, top + 0.25, left + strip.w as f32, top + 0.75));
            let faded = if water.fade > 0.0 { (1.0 - row / water.fade).max(0.0) } else { 1.0 };
            let color = water.tint.with_alpha(water.tint.alpha() * faded);
            lay(strip, 0.1, Sprite { image: picture.clone(), rect, color, ..default() });
            if strip.y == 0 {
                lay(strip, 0.2, Sprite { color: water.line, ..default() });
            }
        }
        parts.sprites.drain(used..).for_each(|spare| commands.entity(spare).try_despawn());
    }
}
