//! How a save knows a level and its objects again, after they have been edited, moved or renamed.

use crate::level::Level;
use crate::object::Object;
use crate::room::Room;
use crate::source::folder_of;
use pixelpond_geom::{Hasher, Point, StableHash};
use pixelpond_physics::Role;
use std::collections::{BTreeMap, BTreeSet};

/// Of a larger room, only this many tiles across and down are looked at.
const MOST_TILES: usize = 128;
/// Parts the two halves of a made-up id.
const TURN: &str = " #";

/// For a thing that its editor gives no id: its place, and its turn among `count` of its sort.
pub(crate) fn made_up_uid(sort: &str, at: Point, turn: usize, count: usize) -> String {
    format!("{sort}@{},{}{TURN}{turn}/{count}", at.x, at.y)
}

/// What a room is like, whatever it is called.
#[derive(Clone, Debug)]
pub struct Landmark {
    /// The room's name.
    pub room: String,
    /// As [`Level::home_of`] gives for its objects.
    pub home: String,
    /// Hashes of its rows and its objects. An edit changes few of them.
    pub features: BTreeSet<u32>,
}

#[doc(hidden)]
impl Level {
    /// The file of an object's room, from the project's folder, and the object's id in that file.
    pub fn home_of<'a>(&self, object: &'a Object) -> (String, &'a str) {
        (self.home(&self.rooms()[object.room]), &object.uid)
    }

    /// The files of all its rooms, as [`home_of`](Self::home_of) gives them.
    pub fn homes(&self) -> BTreeSet<String> {
        self.rooms().iter().map(|room| self.home(room)).collect()
    }

    fn home(&self, room: &Room) -> String {
        let folder = folder_of(self.settings().path.as_deref().unwrap_or(self.path()));
        let parts = room.file.strip_prefix(folder).unwrap_or(&room.file).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// Gives the place among [`objects`](Self::objects) of an id that was saved for the file `home`.
    pub fn finder<'a>(&'a self, home: &str) -> impl Fn(&str) -> Option<usize> + use<'a> {
        fn halves(uid: &str) -> (&str, Option<(&str, &str)>) {
            let Some((place, turn)) = uid.rsplit_once(TURN) else { return (uid, None) };
            (place, place.rsplit_once('@').map(|(sort, _)| (sort, turn)))
        }
        let is_home: Vec<_> = self.rooms().iter().map(|room| self.home(room) == home).collect();
        let (mut by_place, mut by_turn) = (BTreeMap::new(), BTreeMap::new());
        for (index, object) in self.objects().iter().enumerate().filter(|(_, it)| is_home[it.room])
        {
            let (place, turn) = halves(&object.uid);
            by_place.insert(place, index);
            by_turn.extend(turn.map(|turn| (turn, index)));
        }
        move |uid| {
            let (place, turn) = halves(uid);
            by_place.get(place).or_else(|| by_turn.get(&turn?)).copied()
        }
    }

    /// One for each room.
    pub fn landmarks(&self) -> Vec<Landmark> {
        let landmark = |(index, room): (usize, &Room)| {
            let hashes: Vec<_> = match room.iid.is_empty() {
                true => self.features(index).collect(),
                false => vec![room.iid.stable_hash()],
            };
            let features = hashes.into_iter().map(|hash| hash as u32).collect();
            Landmark { room: room.name.clone(), home: self.home(room), features }
        };
        self.rooms().iter().enumerate().map(landmark).collect()
    }

    fn features(&self, room: usize) -> impl Iterator<Item = u64> {
        let (bounds, tile) = (self.rooms()[room].bounds, self.tile_size());
        let middles = |from: i32, to: i32, side: i32| {
            (from + side / 2..to).step_by(side.max(1) as usize).take(MOST_TILES)
        };
        let rows = middles(bounds.y, bounds.bottom(), tile.h).filter_map(move |y| {
            let mut hasher = Hasher::new();
            let is_solid = |&x: &i32| self.terrain().roles_at((x, y)).contains(Role::Solid);
            let solid = middles(bounds.x, bounds.right(), tile.w).filter(is_solid);
            let count = solid.inspect(|x| hasher.write(&(x - bounds.x, y - bounds.y))).count();
            (count > 0).then(|| hasher.finish())
        });
        let objects = self.objects().iter().filter(move |it| it.room == room && it.kind.is_some());
        rows.chain(objects.map(|it| (it.uid.split(TURN).next(), &it.class, &it.name).stable_hash()))
    }
}
