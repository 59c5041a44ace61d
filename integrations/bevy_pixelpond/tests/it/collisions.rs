//! Masks from images, and collision messages.

use std::f32::consts::FRAC_PI_2;

use bevy::sprite::Anchor;

use super::*;

fn collider(app: &mut App, rows: &[&str]) -> (Sprite, PixelCollider) {
    let handle = app.world_mut().resource_mut::<Assets<Image>>().add(image(rows));
    (Sprite::from_image(handle), PixelCollider::default())
}

#[test]
fn masks_come_from_images_and_atlases() {
    let mut sheet = image(&["#..#", "##.#"]);
    let text =
        |mask: &pixelpond::Mask| mask.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(text(&mask_from_image(&sheet).unwrap()), "#..# ##.#");
    let layout = |columns| TextureAtlasLayout::from_grid(UVec2::splat(2), columns, 1, None, None);
    let frames = masks_from_atlas(&sheet, &layout(2)).unwrap();
    assert_eq!(frames.iter().map(text).collect::<Vec<_>>(), ["#. ##", ".# .#"]);
    assert!(matches!(masks_from_atlas(&sheet, &layout(3)), Err(ImageMaskError::Outside(_))));

    let mut floats = Image::new_target_texture(2, 1, TextureFormat::Rgba32Float, None);
    floats.set_color_at(1, 0, Color::WHITE).unwrap();
    assert_eq!(text(&mask_from_image(&floats).unwrap()), ".#");
    sheet.data = None;
    assert!(matches!(mask_from_image(&sheet), Err(ImageMaskError::Unreadable)));
}

#[test]
fn a_dot_in_a_ring_collides_only_on_the_rim() {
    let mut app = app(&default());
    let (ring, dot) = (collider(&mut app, &["###", "#.#", "###"]), collider(&mut app, &["#"]));
    let ring = app.world_mut().spawn((ring, Transform::from_xyz(10.5, 20.5, 0.0))).id();
    let dot = app.world_mut().spawn((dot, Transform::from_xyz(10.5, 20.5, 0.0))).id();
    assert_eq!(run::<CollisionStarted>(&mut app, 3), []);

    app.world_mut().get_mut::<Transform>(dot).unwrap().translation.y += 1.0;
    let [hit] = run::<CollisionStarted>(&mut app, 3)[..] else { panic!("one collision") };
    assert_eq!((hit.other(dot), hit.at), (Some(ring), vec2(10.5, 21.5)));

    app.world_mut().despawn(ring);
    let [end] = run::<CollisionEnded>(&mut app, 3)[..] else { panic!("one parting") };
    assert_eq!(end.entities, hit.entities);
}

#[test]
fn a_collider_is_where_bevy_draws_its_sprite() {
    let mut app = app(&default());
    let rows = ["....#...", "....#..#", "....###.", "####...."];
    let (sheet, _) = collider(&mut app, &rows);
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(4), 2, 1, None, None);
    let layout = app.world_mut().resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
    let parent = app.world_mut().spawn(Transform::from_xyz(100.0, -40.0, 0.0)).id();
    let entity = app.world_mut().spawn((PixelCollider::default(), ChildOf(parent))).id();

    for case in 0..256_usize {
        let bit = |n: usize| case >> n & 1 == 1;
        let sprite = Sprite {
            texture_atlas: Some(TextureAtlas { layout: layout.clone(), index: 1 }),
            flip_x: bit(0),
            flip_y: bit(1),
            custom_size: bit(2).then_some(vec2(8.0, 12.0)),
            ..sheet.clone()
        };
        let anchor = if bit(3) { Anchor::BOTTOM_LEFT } else { Anchor::CENTER };
        let transform = Transform::from_xyz(7.0, 3.0, 0.0)
            .with_rotation(Quat::from_rotation_z(FRAC_PI_2 * (case >> 6) as f32))
            .with_scale(vec3(
                if bit(4) { -2.0 } else { 1.0 },
                if bit(5) { -1.0 } else { 1.0 },
                1.0,
            ));
        app.world_mut().entity_mut(entity).insert((sprite.clone(), anchor, transform));
        app.update();

        let world = app.world();
        let mask = world.get::<PixelCollider>(entity).unwrap().mask().unwrap();
        let to_local = world.get::<GlobalTransform>(entity).unwrap().affine().inverse();
        let mut shown = 0;
        for (x, y) in (80..135).flat_map(|x| (10..65).map(move |y| (x, y))) {
            let local = to_local.transform_point3(vec3(x as f32 + 0.5, -y as f32 - 0.5, 0.0)).xy();
            let texel =
                sprite.compute_pixel_space_point(local, anchor, world.resource(), world.resource());
            let drawn = texel.is_ok_and(|at| rows[at.y as usize].as_bytes()[at.x as usize] == b'#');
            assert_eq!(mask.contains((x, y)), drawn, "case {case} at {x},{y}");
            shown += u32::from(drawn);
        }
        assert!(shown >= 6);
    }
}

#[test]
fn a_collider_follows_an_edit_of_its_image() {
    let mut app = app(&default());
    let (sprite, collider) = collider(&mut app, &["#."]);
    let entity = app.world_mut().spawn((sprite.clone(), collider)).id();
    app.update();
    app.world_mut().resource_mut::<Assets<Image>>().insert(&sprite.image, image(&["##"])).unwrap();
    run::<CollisionStarted>(&mut app, 2);
    assert_eq!(app.world().get::<PixelCollider>(entity).unwrap().mask().unwrap().mask().count(), 2);
}
