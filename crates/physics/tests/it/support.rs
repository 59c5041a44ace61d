//! Short ways to set a scene.

use pixelpond_geom::{Point, Vector};
use pixelpond_physics::{
    Body, Contacts, Event, Hero, Input, Role, Surroundings, Terrain, TerrainBuilder, Tuning,
};

/// A terrain from rows of text, separated by spaces.
pub fn grid(rows: &str) -> Terrain {
    Terrain::from_text(&rows.split_whitespace().collect::<Vec<_>>().join("\n")).unwrap()
}

pub fn tiles(role: Role, cells: impl IntoIterator<Item = (i32, i32)>) -> Terrain {
    let mut builder = TerrainBuilder::new((16, 16));
    for cell in cells {
        builder.fill_cell(role, cell);
    }
    builder.build().unwrap()
}

/// Endless for most purposes, with its top at y = 0.
pub fn flat_ground() -> Terrain {
    tiles(Role::Solid, (-200..200).map(|column| (column, 0)))
}

pub fn box_at(x: i32, y: i32) -> Body {
    Body::new((10, 14), (x, y))
}

pub fn xy(body: &Body) -> (i32, i32) {
    body.position().into()
}

/// Makes one move, and checks that the body does not end in a solid unless it began in one.
pub fn go<'a>(
    body: &mut Body,
    around: impl Into<Surroundings<'a>>,
    delta: impl Into<Vector>,
) -> Contacts {
    let (around, delta) = (around.into(), delta.into());
    let (was_inside, foretold) = (body.overlaps(around), body.sweep(around, delta));
    let contacts = body.move_by(around, delta);
    assert!(was_inside || !body.overlaps(around), "{body:?} ended in a solid");
    assert_eq!(contacts, foretold);
    assert_eq!(contacts.floor, body.floor(around));
    contacts
}

/// Where one move takes a fresh body.
pub fn after<'a>(
    mut body: Body,
    around: impl Into<Surroundings<'a>>,
    delta: (i32, i32),
) -> (i32, i32) {
    go(&mut body, around, delta);
    xy(&body)
}

/// A default hero whose box has its top left corner here.
pub fn hero_at(x: i32, y: i32) -> Hero {
    Hero::new(Point::new(x + 5, y + 14), Tuning::default()).unwrap()
}

/// Buttons joined by `+`.
pub fn buttons(names: &str) -> Input {
    let has = |name| names.split('+').any(|held| held == name);
    let (left, right, up, down) = (has("left"), has("right"), has("up"), has("down"));
    Input { left, right, up, down, jump: has("jump"), dash: has("dash") }
}

/// Holds buttons for some ticks, and returns all that happened.
pub fn hold(hero: &mut Hero, terrain: &Terrain, names: &str, ticks: usize) -> Vec<Event> {
    (0..ticks).flat_map(|_| hero.step(terrain, buttons(names))).collect()
}

/// The hero's top left corner after each tick.
pub fn path(hero: &mut Hero, terrain: &Terrain, names: &str, ticks: usize) -> Vec<Point> {
    let step = |_| {
        hero.step(terrain, buttons(names));
        hero.position()
    };
    (0..ticks).map(step).collect()
}
