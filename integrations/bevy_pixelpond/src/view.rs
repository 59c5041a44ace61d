//! What the player's camera will see in this frame.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use pixelpond::Point;

use crate::water::Mirror;
use crate::{FollowCamera, to_pixelpond};

/// A wider view is cut to this, to bound the pictures that are made for it.
const WIDEST: f32 = 4096.0;

#[derive(Resource, Default)]
pub(crate) struct View {
    /// Empty while there is no camera.
    pub seen: pixelpond::Rect,
    pub center: Vec2,
    pub order: isize,
    /// What the water in view reflects.
    pub mirrored: Vec<pixelpond::Rect>,
}

type Viewer = (Entity, &'static Camera, &'static Projection, Has<FollowCamera>);

/// Takes the camera that follows something, or else the first 2D camera to draw.
pub(crate) fn find(
    cameras: Query<Viewer, (With<Camera2d>, Without<Mirror>)>,
    transforms: TransformHelper,
    mut view: ResMut<View>,
) {
    *view = View::default();
    let active = cameras.iter().filter(|(_, camera, ..)| camera.is_active);
    let chosen = active.min_by_key(|(_, camera, _, follows)| (!follows, camera.order));
    let Some((entity, camera, projection, _)) = chosen else { return };
    let Ok(transform) = transforms.compute_global_transform(entity) else { return };
    let area = area(projection);
    let corners = [area.min, area.max, area.min.with_x(area.max.x), area.max.with_x(area.min.x)];
    let corners = corners.map(|corner| transform.transform_point(corner.extend(0.0)).xy());
    let seen = corners.into_iter().fold(Rect::EMPTY, |seen, corner| seen.union_point(corner));
    let size = seen.size().min(Vec2::splat(WIDEST));
    let corner = to_pixelpond(seen.center() + size * Vec2::new(-0.5, 0.5));
    // One more than the size, so that it is the same at every fraction of a pixel.
    let Point { x: w, y: h } = Point::from((size.ceil().as_ivec2() + 1).to_array());
    view.seen = pixelpond::Rect::new(corner.x, corner.y, w, h);
    (view.center, view.order) = (seen.center(), camera.order);
}

/// What a camera at the origin sees.
pub(crate) fn area(projection: &Projection) -> Rect {
    let Projection::Orthographic(flat) = projection else { return Rect::default() };
    // Only the renderer updates `area`, and a fixed size needs none.
    let ScalingMode::Fixed { width, height } = flat.scaling_mode else { return flat.area };
    let size = Vec2::new(width, height) * flat.scale;
    Rect::from_corners(-size * flat.viewport_origin, size * (1.0 - flat.viewport_origin))
}
