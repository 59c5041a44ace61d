//! The plugin in an app with no window or renderer, one tick to an update.

mod collisions;
mod levels;
mod movement;
#[cfg(feature = "window")]
mod rendered;
mod water;

use std::time::Duration;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{LoadState, RenderAssetUsages};
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_pixelpond::*;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

/// An app whose assets are `files`, in memory.
fn app(files: &Dir) -> App {
    let (mut app, root) = (App::new(), files.clone());
    let source =
        AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
    app.register_asset_source(AssetSourceId::Default, source)
        .add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin))
        .add_plugins((ImagePlugin::default(), PixelpondPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)));
    app.update();
    app
}

/// Makes `path` the current level, and waits for it.
fn load(app: &mut App, path: &'static str) -> Result<pixelpond::Level, String> {
    let server = app.world().resource::<AssetServer>().clone();
    let handle = server.load(path);
    app.insert_resource(CurrentLevel(handle.clone()));
    for _ in 0..10_000 {
        if let Some(LevelSpawned(level)) = run(app, 1).pop() {
            return Ok(level);
        } else if let LoadState::Failed(error) = server.load_state(&handle) {
            return Err(error.to_string());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    panic!("{path} neither loaded nor failed");
}

fn app_with_level(text: &str) -> (App, pixelpond::Level) {
    let files = Dir::default();
    files.insert_asset_text("level.txt".as_ref(), text);
    let mut app = app(&files);
    let level = load(&mut app, "level.txt").unwrap();
    (app, level)
}

/// Runs some ticks, and gives the messages of one type that they wrote.
fn run<M: Message>(app: &mut App, ticks: u32) -> Vec<M> {
    let tick = |_| {
        app.update();
        app.world_mut().resource_mut::<Messages<M>>().drain().collect::<Vec<_>>()
    };
    (0..ticks).flat_map(tick).collect()
}

fn projection(width: f32, height: f32) -> Projection {
    let scaling_mode = ScalingMode::Fixed { width, height };
    OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }.into()
}

fn place(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<GlobalTransform>(entity).unwrap().translation().xy()
}

/// A white picture from rows of `#` and `.`.
fn image(rows: &[&str]) -> Image {
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let pixel = |letter| [255, 255, 255, if letter == b'#' { 255 } else { 0 }];
    let bytes = rows.concat().bytes().flat_map(pixel).collect();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    )
}
