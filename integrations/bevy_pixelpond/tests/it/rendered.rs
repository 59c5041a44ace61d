//! Water as Bevy's renderer really draws it. This needs a GPU or software Vulkan, but no display.

use std::sync::mpsc;

use bevy::camera::RenderTarget;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::winit::WinitPlugin;
use wgpu_types::TextureUsages;

use super::*;

const SIDE: usize = 64;

#[test]
fn a_sprite_that_is_off_screen_is_reflected_in_the_same_frame() {
    let mut app = App::new();
    let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins((DefaultPlugins.set(renderer).disable::<WinitPlugin>(), PixelpondPlugin));
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    let mut screen = Image::new_target_texture(64, 64, TextureFormat::Rgba8UnormSrgb, None);
    screen.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let screen = world.resource_mut::<Assets<Image>>().add(screen);
    let (sender, frames) = mpsc::channel();
    world.spawn(Readback::texture(screen.clone())).observe(move |frame: On<ReadbackComplete>| {
        sender.send(frame.data.clone()).unwrap();
    });
    // The surface is at y = 0, and the camera sees only from 100 to 164 below it.
    let (tint, size) = (Color::WHITE, uvec2(2000, 400));
    let water = Water { size, tint, ripple: 0.0, fade: 0.0, ..default() };
    world.spawn((water, Transform::from_xyz(0.0, -200.0, 1.0)));
    let camera = (Camera2d, RenderTarget::Image(screen.into()), projection(64.0, 64.0));
    let camera = world.spawn((camera, Transform::from_xyz(0.0, -132.0, 0.0))).id();
    // The green dot is in view, 20 rows below the red one's reflection, and moves with it.
    let mut dot = |color: Srgba, y, z| {
        world.spawn((Sprite::from_color(color, Vec2::ONE), Transform::from_xyz(0.5, y, z))).id()
    };
    let dots = [dot(Srgba::RED, 110.5, 0.0), dot(Srgba::GREEN, -130.5, 5.0)];

    let mut columns = Vec::new();
    for _ in 0..24 {
        for (entity, speed) in [(camera, 7.0), (dots[0], 8.0), (dots[1], 8.0)] {
            app.world_mut().get_mut::<Transform>(entity).unwrap().translation.x += speed;
        }
        app.update();
        for frame in frames.try_iter() {
            let find = |color: [u8; 4]| frame.chunks(4).position(|pixel| pixel == color);
            if let Some(green) = find([0, 255, 0, 255]) {
                assert_eq!(green / SIDE, 30);
                assert_eq!(find([255, 0, 0, 255]), Some(green - 20 * SIDE));
                columns.push(green % SIDE);
            }
        }
    }
    columns.dedup();
    assert!(columns.len() > 5, "the dots were seen only in columns {columns:?}");
}
