//! Tiled and LDtk levels, pixel-exact collision, a platformer character, a camera and reflecting
//! water for Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_pixelpond::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins.set(ImagePlugin::default_nearest()), PixelpondPlugin))
//!         .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!             commands.insert_resource(CurrentLevel(assets.load("pond.tmx")));
//!         })
//!         .add_systems(Update, start)
//!         .add_systems(FixedPreUpdate, steer)
//!         .run();
//! }
//!
//! fn start(mut levels: MessageReader<LevelSpawned>, mut commands: Commands) {
//!     for LevelSpawned(level) in levels.read() {
//!         let block = Sprite::from_color(Color::WHITE, Vec2::new(10.0, 14.0));
//!         let hero = commands.spawn((Character::in_level(level), block, PartOfLevel)).id();
//!         commands.spawn((FollowCamera::new(hero), PartOfLevel));
//!     }
//! }
//!
//! fn steer(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Character>) {
//!     hero.input.left = keys.pressed(KeyCode::ArrowLeft);
//!     hero.input.right = keys.pressed(KeyCode::ArrowRight);
//!     hero.input.jump = keys.pressed(KeyCode::Space);
//! }
//! ```
//!
//! One world unit is one pixel. Y points up in every Bevy type, and down in every type of
//! [`pixelpond`]; [`to_bevy`] and [`to_pixelpond`] cross over.

mod camera;
mod character;
mod collision;
mod coordinates;
mod level;
mod loader;
mod mask;
mod scenery;
mod view;
mod water;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
pub use pixelpond;

pub use self::camera::FollowCamera;
pub use self::character::{Character, CharacterEvent};
pub use self::collision::{CollisionEnded, CollisionStarted, PixelCollider};
pub use self::coordinates::{rect_to_bevy, to_bevy, to_pixelpond};
pub use self::level::{CurrentLevel, Ground, LevelObject, LevelSpawned, PartOfLevel};
pub use self::loader::LevelAsset;
pub use self::mask::{ImageMaskError, mask_from_image, masks_from_atlas};
pub use self::water::Water;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
struct Manual;

/// Adds all of this crate, and sets [`FixedUpdate`] to the 60 ticks a second that a tuning assumes.
/// Add it after Bevy's own plugins. It needs no window or renderer.
#[derive(Clone, Copy, Debug, Default)]
pub struct PixelpondPlugin;

/// The plugin's systems, to order yours against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PixelpondSystems {
    /// In [`FixedUpdate`]: solids move, then characters, then cameras.
    Move,
    /// In [`FixedUpdate`], after `Move`: colliders are tested.
    Collide,
    /// In [`PostUpdate`]: scenery and reflections are fitted to the camera. Move it before this.
    Draw,
}

impl Plugin for PixelpondPlugin {
    fn build(&self, app: &mut App) {
        use PixelpondSystems::{Collide, Draw, Move};

        if !app.is_plugin_added::<bevy::image::TextureAtlasPlugin>() {
            app.add_plugins(bevy::image::TextureAtlasPlugin);
        }
        let drawing = (view::find, water::reflect, scenery::cover_view).chain();
        app.insert_resource(Time::<Fixed>::from_hz(60.0))
            .init_asset::<LevelAsset>()
            .register_asset_loader(loader::LevelLoader)
            .init_resource::<view::View>()
            .add_message::<LevelSpawned>()
            .add_message::<CharacterEvent>()
            .add_message::<CollisionStarted>()
            .add_message::<CollisionEnded>()
            .configure_sets(FixedUpdate, (Move, Collide).chain())
            .configure_sets(
                PostUpdate,
                Draw.before(CameraUpdateSystems)
                    .before(AssetEventSystems)
                    .before(TransformSystems::Propagate),
            )
            .add_systems(PreUpdate, level::spawn.after(bevy::asset::AssetTrackingSystems))
            .add_systems(FixedUpdate, (character::step, camera::follow).chain().in_set(Move))
            .add_systems(FixedUpdate, (collision::place, collision::report).chain().in_set(Collide))
            .add_systems(PostUpdate, drawing.in_set(Draw));
    }
}
