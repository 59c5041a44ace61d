//! pixelpond's camera as a component.

use bevy::prelude::*;
use pixelpond::render::{CameraSettings, Target};

use crate::level::Rooms;
use crate::{Character, rect_to_bevy, to_pixelpond, view};

/// A 2D camera that eases after an entity in each [`FixedUpdate`], by whole pixels and without
/// jitter, inside the room of the level that the entity is in. Its projection gives its size.
#[derive(Component, Clone, Debug)]
#[require(Camera2d)]
pub struct FollowCamera {
    /// A [`Character`], or any entity with a transform.
    pub target: Entity,
    /// For its settings, and to shake or snap it. With no level, set its bounds here.
    pub camera: pixelpond::Camera,
}

impl FollowCamera {
    /// Follows `target` as suits a platformer with tiles of 16 pixels.
    pub fn new(target: Entity) -> Self {
        let mut camera = pixelpond::Camera::new((1, 1), None);
        camera.settings = CameraSettings::platformer(16);
        Self { target, camera }
    }
}

type Follower = (Entity, &'static mut FollowCamera, &'static Projection);

pub(crate) fn follow(
    mut cameras: Query<Follower>,
    characters: Query<&Character>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
    rooms: Option<Res<Rooms>>,
) {
    for (entity, mut follower, projection) in &mut cameras {
        let target = if let Ok(Character { hero, .. }) = characters.get(follower.target) {
            let status = pixelpond::Status::from(hero);
            let grounded = status.grounded || matches!(status.state, "climb" | "swim");
            Target { position: hero.center(), subpixel: status.subpixel, grounded }
        } else if let Ok(place) = transforms.p0().compute_global_transform(follower.target) {
            to_pixelpond(place.translation().xy()).into()
        } else {
            continue;
        };
        let (camera, area) = (&mut follower.camera, view::area(projection));
        let size = pixelpond::Size::from(area.size().ceil().as_ivec2().to_array());
        let mut rooms = rooms.iter().flat_map(|rooms| &rooms.0);
        let room = rooms.find(|room| room.contains(target.position));
        if let Some(&room) = room.filter(|&&room| camera.bounds() != Some(room)) {
            camera.set_bounds(room);
        }
        // A new camera learns its size a frame late, and should not then glide into place.
        if camera.view().size != size {
            camera.set_size(size);
            camera.snap(target);
        }
        camera.follow(target);
        if let Ok(mut transform) = transforms.p1().get_mut(entity) {
            let place = rect_to_bevy(camera.view().rect()).center() - area.center();
            transform.translation = place.extend(transform.translation.z);
        }
    }
}
