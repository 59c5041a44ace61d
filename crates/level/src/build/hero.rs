//! Sizes the hero from its start, its picture or its foes, as far as the level's corridors allow.

use super::Job;
use super::objects::Thing;
use super::space::Space;
use super::spawn;
use crate::guess::{Guess, HERO};
use crate::object::{Kind, Object};
use pixelpond_geom::{Rect, Size};
use pixelpond_physics::{Terrain, Tuning};

/// A start that is taller than this many tiles is a zone, not a body.
const TALLEST_TILES: i32 = 12;
/// Only so many exits and pickups are looked for.
const MOST_GOALS: usize = 256;

/// A hero who is not of the tiles' size.
#[derive(Clone, Copy)]
pub(super) struct Stature {
    size: Size,
    /// The tile that its speeds and its jump are scaled for.
    pub unit: i32,
}

impl Stature {
    fn new(size: Size, tile: i32) -> Self {
        // Tall heroes jump about twice their height, where one of a tile jumps four times.
        Self { size, unit: tile.max(size.h * 3 / 5) }
    }

    pub fn tuning(self) -> Tuning {
        Tuning { width_px: self.size.w, height_px: self.size.h, ..Tuning::for_tile(self.unit) }
    }
}

pub(super) fn size(job: Job, terrain: &Terrain, things: &[Thing]) -> Option<(Stature, Guess)> {
    let (tile, properties) = (job.map.tile_size, &job.map.rooms[job.map.room].properties);
    let is_told = |field: &str| {
        properties.get(field).is_some() || job.settings.tuning.iter().any(|it| it.0 == field)
    };
    if !job.weighs_evidence
        || is_told("width_px")
        || is_told("height_px")
        || job.settings.sprite("hero").is_some()
    {
        return None;
    }
    let of_kind = |kind| things.iter().map(|it| &it.object).filter(move |it| it.kind == Some(kind));
    let (start, usual) = (of_kind(Kind::Start).next(), Tuning::for_tile(tile.h).size());
    let (wanted, source) = start.and_then(body_of).or_else(|| {
        let mut foes: Vec<_> = of_kind(Kind::Enemy).filter_map(body_of).map(|it| it.0.h).collect();
        foes.sort_unstable();
        let height = *foes
            .get(foes.len() / 3)
            .filter(|&&it| it * 2 >= tile.h * 3 && job.settings.levels.len() <= 1)?;
        Some((Size::new(usual.w * height / usual.h, height), "its enemies are that tall"))
    })?;
    // One that is only a little larger would lose jumps under low roofs, and gain nothing.
    let (is_larger, is_smaller) = (wanted.h * 2 >= tile.h * 3, wanted.h * 4 < usual.h * 3);
    if !(is_larger || is_smaller)
        || wanted.h > TALLEST_TILES * tile.h
        || wanted.w > wanted.h * 3 / 2
    {
        return None;
    }
    let feet = start
        .map(|it| it.rect.bottom_center())
        .or_else(|| spawn::safe_place(job, terrain, things, usual))?;
    let goals: Vec<Rect> = of_kind(Kind::Exit)
        .chain(of_kind(Kind::Pickup))
        .map(|it| it.rect)
        .take(MOST_GOALS)
        .collect();
    let exits = of_kind(Kind::Exit).count().min(goals.len());
    let reach = |body: Size| {
        let space = Space::around(terrain, job.map.world(), tile, body, feet);
        let reached = |goals: &[Rect]| goals.iter().filter(|&&it| space.reaches(it)).count();
        (reached(&goals[..exits]).min(1), reached(&goals), space.size())
    };
    let (exit, all, room) = reach(usual);
    let guess = |size: Size, evidence: String| {
        (Stature::new(size, tile.h), Guess::new(HERO, format!("{}x{}", size.w, size.h), evidence))
    };
    if is_smaller {
        let evidence = format!("{source}, and a hero of one tile would not fit the corridors");
        return (reach(wanted).1 > all).then(|| guess(wanted, evidence));
    }
    let fits = |size: &Size| {
        let (own_exit, own_all, own_room) = reach(*size);
        own_exit >= exit && own_all * 10 >= all * 9 && own_room * 4 >= room.max(1)
    };
    // Each smaller one passes under one tile less.
    let heights =
        (2..=(wanted.h - 1) / tile.h).rev().take(3).map(|tiles| tiles * tile.h - tile.h / 8);
    let scaled = heights.map(|h| Size::new((wanted.w * h / wanted.h).max(1), h));
    let sizes = [wanted].into_iter().chain(scaled);
    let size = sizes
        .flat_map(|it| {
            [Some(it), (it.w > usual.w && it.h <= 2 * tile.h).then_some(Size { w: usual.w, ..it })]
        })
        .flatten()
        .find(fits)?;
    let room = if size == wanted { "" } else { ", less what the corridors have no room for" };
    Some(guess(size, format!("{source}{room}")))
}

/// The body that an object shows, and what shows it.
fn body_of(object: &Object) -> Option<(Size, &'static str)> {
    let Size { w, h } = Some(object.rect.size()).filter(|_| !object.is_point)?;
    let drawn = object.picture().and_then(|picture| {
        let (image, shown) = (picture.image_at(0), picture.bounds());
        let (opaque, whole) = (image.to_mask().bounds()?, image.size());
        let scaled = |part: i32, shown: i32, whole: i32| {
            (i64::from(part) * i64::from(shown) / i64::from(whole)) as i32
        };
        let size =
            Size::new(scaled(opaque.w, shown.w, whole.w), scaled(opaque.h, shown.h, whole.h));
        // Arms and a sword reach out of the body.
        (opaque.size() != whole).then(|| Size { w: size.w.min(size.h * 3 / 4).max(1), ..size })
    });
    Some(match drawn {
        Some(size) => (size, "the start's picture is that large"),
        // A square is a sprite's frame, which has a margin. Anything else was drawn as the body.
        None if w * 8 >= h * 7 => {
            (Size::new((w * 5 / 8).max(1), h * 7 / 8), "its start is a frame for one that large")
        }
        None => (Size::new(w.max(1), h), "its start is that large"),
    })
}
