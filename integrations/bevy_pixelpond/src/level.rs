//! Puts the current level into the world: its ground, scenery, water and objects.

use bevy::prelude::*;
use pixelpond::level::Object;
use pixelpond::physics::Solids;
use pixelpond::{Level, Stage, Terrain};

use crate::{LevelAsset, Water, rect_to_bevy, scenery};

/// The level to play. It is spawned when it has loaded, and again when it or this changes.
///
/// Its layers are sprites from z = -100 down and from 100 up, and its water is at 50.
#[derive(Resource, Clone, Debug)]
pub struct CurrentLevel(pub Handle<LevelAsset>);

/// The current level has just been spawned, and all that was [`PartOfLevel`] before is gone.
#[derive(Message, Clone, Debug)]
pub struct LevelSpawned(pub Level);

/// What characters collide with. A level inserts it, or you can, from a grid of your own.
#[derive(Resource, Clone, Debug, Default)]
pub struct Ground {
    /// What stands still.
    pub terrain: Terrain,
    /// Moving platforms and gates. They are stepped before the characters.
    pub solids: Solids,
}

/// Marks an entity to be despawned when another level takes this one's place.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct PartOfLevel;

/// A Tiled object or an LDtk entity, with its transform at its centre. Give it a sprite and a
/// meaning in a system that asks for `Added<LevelObject>`.
#[derive(Component, Clone, Debug, Deref)]
#[require(PartOfLevel, Transform, Visibility)]
pub struct LevelObject(pub Object);

pub(crate) fn spawn(
    current: Option<Res<CurrentLevel>>,
    levels: Res<Assets<LevelAsset>>,
    mut changes: MessageReader<AssetEvent<LevelAsset>>,
    mut shown: Local<Option<AssetId<LevelAsset>>>,
    old: Query<Entity, With<PartOfLevel>>,
    mut commands: Commands,
) {
    let edits = changes.read().filter(|change| shown.is_some_and(|id| change.is_modified(id)));
    if edits.count() > 0 || current.as_ref().is_some_and(|current| current.is_changed()) {
        *shown = None;
    }
    let Some(id) = current.map(|current| current.0.id()).filter(|_| shown.is_none()) else {
        return;
    };
    let Some(LevelAsset(level)) = levels.get(id) else { return };
    *shown = Some(id);

    old.iter().for_each(|entity| commands.entity(entity).try_despawn());
    commands.insert_resource(Ground { terrain: level.terrain().clone(), ..default() });
    commands.insert_resource(Rooms(level.rooms().iter().map(|room| room.bounds).collect()));
    // The stage's scene, because it gives art to a level that has none.
    let scene = Stage::new(level).scene_mut().clone();
    for band in scenery::bands(&scene) {
        commands.spawn((band, PartOfLevel));
    }
    for pool in scene.reflectors().iter().filter(|reflector| reflector.waves) {
        let place = rect_to_bevy(pool.rect).center().extend(pool.z as f32);
        let water = Water::of_level(pool, level.terrain());
        commands.spawn((water, Transform::from_translation(place), PartOfLevel));
    }
    for object in level.objects() {
        let place = rect_to_bevy(object.rect).center().extend(-1.0);
        commands.spawn((LevelObject(object.clone()), Transform::from_translation(place)));
    }
    commands.write_message(LevelSpawned(level.clone()));
}

/// The bounds of the level's rooms.
#[derive(Resource)]
pub(crate) struct Rooms(pub Vec<pixelpond::Rect>);
