//! The built-in game's first level in Bevy. Run with the arrow keys, and jump with Space.
//!
//! The frog, the gems and the turning thorn are ordinary sprites. They collide by their pixels, and
//! the ponds reflect them.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_pixelpond::pixelpond::level::Kind;
use bevy_pixelpond::pixelpond::physics::{Event, Motion};
use bevy_pixelpond::*;

fn main() -> AppExit {
    let window =
        Window { title: "pixelpond in Bevy".into(), resolution: (1152, 648).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../..").into(),
            ..default()
        })
        .set(ImagePlugin::default_nearest());
    App::new()
        .add_plugins((plugins, PixelpondPlugin))
        .add_systems(Startup, load)
        .add_systems(Update, (start, dress_objects, animate))
        .add_systems(FixedPreUpdate, (steer, turn_thorns))
        .add_systems(FixedUpdate, react.after(PixelpondSystems::Collide))
        .run()
}

#[derive(Component)]
struct Gem;

#[derive(Component)]
struct Thorn;

/// Where the frog comes back to.
#[derive(Component)]
struct Home(pixelpond::Point);

fn load(mut commands: Commands, assets: Res<AssetServer>) {
    commands.insert_resource(CurrentLevel(assets.load("crates/pixelpond/game/levels/meadow.tmx")));
}

fn strip(assets: &AssetServer, name: &str, side: u32, frames: u32) -> Sprite {
    let layout =
        assets.add(TextureAtlasLayout::from_grid(UVec2::splat(side), frames, 1, None, None));
    Sprite::from_atlas_image(assets.load(format!("integrations/art/{name}.png")), layout.into())
}

fn start(
    mut levels: MessageReader<LevelSpawned>,
    mut ponds: Query<(&Transform, &mut Water)>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    for LevelSpawned(level) in levels.read() {
        let frog =
            (Character::in_level(level), Home(level.spawn()), strip(&assets, "frog", 24, 10));
        // In front of the water, whose reflection would hide a swimmer.
        let depth = Transform::from_xyz(0.0, 0.0, 60.0);
        let frog = commands.spawn((frog, depth, PixelCollider::default(), PartOfLevel)).id();
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: 216.0 };
        let projection =
            OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
        commands.spawn((
            FollowCamera::new(frog),
            Projection::from(projection),
            Msaa::Off,
            PartOfLevel,
        ));
        for (pond, mut water) in &mut ponds {
            water.tint = Color::srgba(0.82, 0.8, 0.96, 0.8);
            let sprite = Sprite::from_image(assets.load("integrations/art/thorn.png"));
            let place =
                Transform::from_translation((pond.translation.xy() + vec2(0.0, 72.0)).extend(-2.0));
            commands.spawn((Thorn, sprite, place, PixelCollider::default(), PartOfLevel));
        }
    }
}

fn dress_objects(
    objects: Query<(Entity, &LevelObject), Added<LevelObject>>,
    assets: Res<AssetServer>,
    mut commands: Commands,
) {
    for (entity, _) in objects.iter().filter(|(_, it)| it.kind() == Some(Kind::Pickup)) {
        commands.entity(entity).insert((
            Gem,
            strip(&assets, "gem", 16, 9),
            PixelCollider::default(),
        ));
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut frog: Single<&mut Character>) {
    frog.input.left = keys.any_pressed([KeyCode::ArrowLeft, KeyCode::KeyA]);
    frog.input.right = keys.any_pressed([KeyCode::ArrowRight, KeyCode::KeyD]);
    frog.input.up = keys.any_pressed([KeyCode::ArrowUp, KeyCode::KeyW]);
    frog.input.down = keys.any_pressed([KeyCode::ArrowDown, KeyCode::KeyS]);
    frog.input.jump = keys.pressed(KeyCode::Space);
}

fn turn_thorns(mut thorns: Query<&mut Transform, With<Thorn>>) {
    thorns.iter_mut().for_each(|mut thorn| thorn.rotate_z(0.015));
}

fn react(
    mut collisions: MessageReader<CollisionStarted>,
    mut events: MessageReader<CharacterEvent>,
    frog: Single<(Entity, &mut Character, &Home)>,
    mut follower: Single<&mut FollowCamera>,
    gems: Query<(), With<Gem>>,
    mut commands: Commands,
) {
    let (frog, mut character, home) = frog.into_inner();
    let mut hurts =
        events.read().filter(|it| matches!(it.event, Event::TouchedHazard { .. })).count();
    for other in collisions.read().filter_map(|collision| collision.other(frog)) {
        match gems.contains(other) {
            true => commands.entity(other).despawn(),
            false => hurts += 1,
        }
    }
    if hurts > 0 {
        character.hero.respawn(home.0);
        follower.camera.shake(3, 14);
    }
}

fn animate(mut sprites: Query<(&mut Sprite, Option<&Character>)>, time: Res<Time>) {
    let beat = (time.elapsed_secs_wrapped() * 14.0) as usize;
    for (mut sprite, frog) in sprites.iter_mut().filter(|(it, _)| it.texture_atlas.is_some()) {
        sprite.flip_x = frog.is_some_and(|frog| frog.hero.facing() < 0);
        let motion = frog.map(|frog| frog.hero.motion());
        let wet = Color::srgba(0.7, 0.85, 1.0, 0.8);
        sprite.color = if motion == Some(Motion::Swim) { wet } else { Color::WHITE };
        let Some(atlas) = &mut sprite.texture_atlas else { continue };
        atlas.index = match motion {
            None => beat % 9,
            Some(Motion::Run) => beat % 6,
            Some(Motion::Jump) => 6,
            Some(Motion::Fall) => 7,
            Some(Motion::Swim) => 9,
            Some(_) => 8,
        };
    }
}
