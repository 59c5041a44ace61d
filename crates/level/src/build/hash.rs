//! The hash of what decides the game.

use crate::encoding::same_name;
use crate::level::{Level, World};
use crate::properties::Properties;
use crate::settings::Settings;
use pixelpond_geom::Hasher;

/// Properties that only change what is seen or heard.
const SHOWN: [&str; 5] = ["title", "music", "view", "text", "message"];

pub(super) fn of(world: &World, settings: &Settings) -> u64 {
    let mut hasher = Hasher::new();
    hasher.write(&world.terrain);
    hasher.write(&(world.spawn, world.tile_size, world.edges.deadly_bottom));
    hasher.write(&(world.has_cube, world.has_squares));
    properties(&mut hasher, &settings.game);
    for room in &world.rooms {
        hasher.write(&room.bounds);
    }
    // Ids shift when scenery is added, so a target is hashed by where it is.
    let place = |id: &u32| {
        world.objects.binary_search_by_key(id, |o| o.id).map(|i| world.objects[i].rect).ok()
    };
    for object in &world.objects {
        let is_named = !object.class.is_empty() || !object.name.is_empty();
        if object.kind.is_some() || (is_named && object.picture.is_none()) {
            hasher.write(&(object.kind, object.rect, object.path_loops));
            hasher.write(&object.mask);
            hasher.write(&object.path);
            hasher.write(&object.targets.iter().map(place).collect::<Vec<_>>());
            properties(&mut hasher, &object.properties);
        }
    }
    world.floors.iter().for_each(|floor| hasher.write(floor));
    hasher.finish()
}

impl Level {
    /// A hash of what [`hash`](Self::hash) leaves out and rules of your own may go by: the class
    /// and the name of each object that has one, with its place and its properties.
    pub fn classes_hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        for object in self.objects().iter().filter(|it| !it.class.is_empty() || !it.name.is_empty())
        {
            hasher.write(&(&object.class, &object.name, object.rect));
            properties(&mut hasher, &object.properties);
        }
        hasher.finish()
    }
}

fn properties(hasher: &mut Hasher, properties: &Properties) {
    for (name, value) in properties.iter() {
        if !SHOWN.iter().any(|shown| same_name(shown, name)) {
            hasher.write(name);
            hasher.write(&value.to_string());
        }
    }
}
