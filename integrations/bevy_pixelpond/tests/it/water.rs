//! Which place in the world each pixel of a pond shows.

use bevy::camera::RenderTarget;

use super::*;

/// Follows a place on the water through the strip that covers it and the camera that draws that.
fn reflected_at(app: &mut App, place: Vec2) -> Option<Vec2> {
    let mut strips = app.world_mut().query::<(&Sprite, &GlobalTransform)>();
    let mut cameras = app.world_mut().query::<(&Camera, &RenderTarget, &GlobalTransform)>();
    let world = app.world();
    strips.iter(world).find_map(|(sprite, transform)| {
        let (rect, size) = (sprite.rect?, sprite.custom_size?);
        let within = (place - transform.translation().xy()) * vec2(1.0, -1.0);
        Rect::from_corners(Vec2::ZERO, size).contains(within).then_some(())?;
        let texel = rect.min + within / size * rect.size();
        let (camera, _, eye) =
            cameras.iter(world).find(|it| it.1.as_image() == Some(&sprite.image))?;
        assert!(camera.order < 0, "the mirror draws before the player's camera");
        let picture = world.resource::<Assets<Image>>().get(&sprite.image)?.size_f32();
        assert!(Rect::from_corners(Vec2::ZERO, picture).contains(texel));
        Some(eye.translation().xy() + (texel - picture / 2.0) * vec2(1.0, -1.0))
    })
}

#[test]
fn water_shows_the_mirror_image_in_the_frame_that_the_camera_arrives() {
    let mut app = app(&default());
    let water = Water { size: uvec2(1001, 300), ripple: 0.0, ..default() };
    app.world_mut().spawn((water, Transform::from_xyz(500.5, -110.0, 5.0)));
    let camera = app.world_mut().spawn((Camera2d, projection(64.0, 36.0))).id();
    let surface = 40.0;
    // Over the surface, at each end, and so deep that all it mirrors is off screen.
    for eye in [vec2(300.0, 40.0), vec2(0.0, 30.0), vec2(999.0, -200.0), vec2(411.3, -90.7)] {
        app.world_mut().entity_mut(camera).insert(Transform::from_translation(eye.extend(0.0)));
        app.update();
        for offset in [vec2(0.5, -0.5), vec2(-31.5, -17.5), vec2(31.5, 17.5), vec2(1.5, 9.5)] {
            let at = eye.round() + offset;
            let is_water = (0.0..1001.0).contains(&at.x) && at.y < surface;
            let expected = is_water.then_some(vec2(at.x, 2.0 * surface - at.y));
            assert_eq!(reflected_at(&mut app, at), expected, "from {eye}");
        }
    }
}

#[test]
fn ripples_move_rows_sideways_and_no_farther_than_asked() {
    let mut app = app(&default());
    app.world_mut().spawn(Water { size: uvec2(64, 64), ripple: 3.0, ..default() });
    app.world_mut().spawn((Camera2d, projection(64.0, 64.0)));
    app.update();
    let moved = |row: i32| reflected_at(&mut app, vec2(-31.5, 31.5 - row as f32)).unwrap().x + 31.5;
    let farthest = (0..64).map(moved).fold(0.0, |most, by| by.abs().max(most));
    assert!((2.0..=3.0).contains(&farthest), "{farthest}");
}

#[test]
fn a_pond_of_a_level_has_its_shape_and_costs_nothing_out_of_view() {
    let (mut app, _) = app_with_level("P........\n#~~~~~~~#\n#~~###~~#\n#########");
    let eye = Transform::from_xyz(72.0, -32.0, 0.0);
    let camera = app.world_mut().spawn((Camera2d, projection(160.0, 90.0), eye)).id();
    app.update();
    for (x, is_water) in [(15.5, false), (16.5, true), (47.5, true), (48.5, false), (96.5, true)] {
        assert_eq!(reflected_at(&mut app, vec2(x, -40.5)).is_some(), is_water, "at {x}");
    }
    app.world_mut().entity_mut(camera).insert(Transform::from_xyz(900.0, 0.0, 0.0));
    app.update();
    assert_eq!(app.world_mut().query::<&Camera>().iter(app.world()).count(), 1);
    assert_eq!(reflected_at(&mut app, vec2(16.5, -40.5)), None);
}
