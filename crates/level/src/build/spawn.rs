//! Where the hero starts: at the mark and clear of walls, or else at a safe place to stand.

use super::Job;
use super::kinds::describe;
use super::objects::Thing;
use super::space::Space;
use crate::files::Files;
use crate::object::Kind;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_physics::{Role, Terrain};

/// The search for a place gives up after this many cells, in a level with nowhere good.
const MOST_CELLS: usize = 1 << 21;
/// How many tiles of level ground make a place as good as any.
const ROOMY: i32 = 4;

pub(super) fn place(
    job: Job,
    terrain: &Terrain,
    things: &[Thing],
    hero: Size,
    files: &mut Files,
) -> Point {
    let tile = job.map.tile_size;
    let ground = Ground::new(job, terrain, things, hero);
    let start =
        things.iter().map(|thing| &thing.object).find(|object| object.kind == Some(Kind::Start));
    // A room that is come to by its doors needs no start.
    let doors = things.iter().map(|thing| &thing.object).filter(|it| it.door.is_some());
    let mut doors = doors.filter(|it| {
        job.settings.format() >= 2 && job.map.rooms[job.map.room].bounds.overlaps(it.rect)
    });
    let start = start.or_else(|| doors.next());
    let marked =
        start.map(|start| (start, ground.inside(start.rect.bottom_center(), job.map.world())));
    if let Some((start, feet)) = marked
        && let Some(clear) = ground.clear_near(feet)
    {
        if (clear.x - feet.x).abs().max((clear.y - feet.y).abs()) > tile.h {
            let cause =
                format!("the start, {}, is inside solid ground, so it is moved", describe(start));
            files.warn(job.error(cause).with_fix("move it into the open"));
        }
        return clear;
    }
    let room = job.map.rooms[job.map.room].bounds;
    let safe = safe_place(job, terrain, things, hero);
    let feet = safe.unwrap_or(Point::new(room.center().x, room.y + hero.h));
    let why = if marked.is_some() {
        "the start is deep inside solid ground"
    } else {
        "no start is marked"
    };
    let place = if safe.is_some() { "at a safe place," } else { "with nowhere safe to stand, at" };
    let cause = format!("{why}, so the hero starts {place} {},{}", feet.x, feet.y);
    files.warn(
        job.error(cause).with_fix("place an object named \"player\", or a P in a text level"),
    );
    feet
}

/// A place to start in the chosen room. With the second pass, one that is not walled off from the
/// exits and pickups, if there is such a place.
pub(super) fn safe_place(
    job: Job,
    terrain: &Terrain,
    things: &[Thing],
    hero: Size,
) -> Option<Point> {
    let (ground, room) =
        (Ground::new(job, terrain, things, hero), job.map.rooms[job.map.room].bounds);
    let anywhere = ground.safest(room, |_| true)?;
    let goals =
        things.iter().filter(|it| it.is(Kind::Exit) || it.is(Kind::Pickup) || it.is(Kind::Enemy));
    let goals = goals
        .map(|it| it.object.rect)
        .filter(|it| job.weighs_evidence && room.contains(it.center()));
    let goals: Vec<_> = goals.take(64).collect();
    let Some(middle) = goals.get(goals.len() / 2) else { return Some(anywhere) };
    let space = Space::around(terrain, room, ground.tile, hero, middle.center());
    let is_joined = |feet| space.reaches(Rect::standing_on(feet, Size::new(1, 1)));
    let holds_most = goals.iter().filter(|&&it| space.reaches(it)).count() * 2 > goals.len();
    let joined = (holds_most && !is_joined(anywhere)).then(|| ground.safest(room, is_joined));
    joined.flatten().or(Some(anywhere))
}

struct Ground<'a> {
    terrain: &'a Terrain,
    hero: Size,
    tile: Size,
    risks: Vec<Rect>,
}

impl<'a> Ground<'a> {
    fn new(job: Job, terrain: &'a Terrain, things: &[Thing], hero: Size) -> Self {
        let is_risky = |kind| {
            !matches!(
                kind,
                Kind::Start | Kind::Pickup | Kind::Checkpoint | Kind::Sign | Kind::Barrier
            )
        };
        let tile = job.map.tile_size;
        let risky =
            things.iter().filter(|thing| thing.object.kind.is_some_and(is_risky)).take(4096);
        let risks = risky.map(|thing| thing.object.rect.grown(2 * tile.w, tile.h)).collect();
        Self { terrain, hero, tile, risks }
    }

    fn body(&self, feet: Point) -> Rect {
        Rect::standing_on(feet, self.hero)
    }

    fn is_clear(&self, feet: Point) -> bool {
        let body = self.body(feet);
        let is_between = |(left, right)| left <= body.x && body.right() <= right;
        !self.terrain.touches(Role::Solid, body) && self.terrain.side_walls().is_none_or(is_between)
    }

    /// `feet`, moved in from beyond the side walls.
    fn inside(&self, feet: Point, world: Rect) -> Point {
        let body = self.body(feet);
        let push = (world.x - body.x).max(0) + (world.right() - body.right()).min(0);
        feet + Point::new(if self.terrain.side_walls().is_some() { push } else { 0 }, 0)
    }

    /// The nearest place within a few tiles where the hero fits, looking up first.
    fn clear_near(&self, feet: Point) -> Option<Point> {
        let ways = [(0, -1), (1, 0), (-1, 0), (1, -1), (-1, -1), (0, 1)].map(Point::from);
        let distances = 0..=(4 * self.tile.h.max(self.hero.h)).min(2048);
        distances.flat_map(|d| ways.map(|way| feet + way * d)).find(|&feet| self.is_clear(feet))
    }

    fn is_held(&self, feet: Point) -> bool {
        let (body, under) = (self.body(feet), Rect::new(feet.x, feet.y, 1, 1));
        let on_ledge = self.terrain.touches(Role::OneWay, under)
            && !self.terrain.touches(Role::OneWay, under.moved((0, -1)));
        on_ledge || self.terrain.touches(Role::Solid, Rect::new(body.x, feet.y, body.w, 1))
    }

    /// Where the hero comes to rest, unhurt, when it is let go at `feet` and drops under a tile.
    fn rest(&self, feet: Point) -> Option<Point> {
        let below = Rect::new(self.body(feet).x, feet.y, self.hero.w, self.tile.h);
        let has_floor =
            [Role::Solid, Role::OneWay].iter().any(|&role| self.terrain.touches(role, below));
        if !has_floor || !self.is_clear(feet) {
            return None;
        }
        let feet = (0..self.tile.h)
            .map(|drop| feet + Point::new(0, drop))
            .find(|&feet| self.is_held(feet))?;
        (!self.terrain.touches(Role::Hazard, self.body(feet).grown(self.tile.w / 2, 1)))
            .then_some(feet)
    }

    /// The leftmost, then lowest, of the best places: dry, away from danger, and with room to walk.
    fn safest(&self, room: Rect, is_allowed: impl Fn(Point) -> bool) -> Option<Point> {
        let Size { w, h } = self.tile;
        let area = room.intersection(self.terrain.bounds().grown(0, 2 * h))?;
        let rows = (area.y + h..=area.bottom()).rev().step_by(h as usize);
        let places = (area.x + w / 2..area.right())
            .step_by(w as usize)
            .flat_map(|x| rows.clone().map(move |y| Point::new(x, y)));
        let mut best = None;
        for feet in places
            .take(MOST_CELLS)
            .filter_map(|feet| self.rest(feet))
            .filter(|&feet| feet.y < room.bottom() && is_allowed(feet))
        {
            let beside = |tiles: i32| feet + Point::new(tiles * w, 0);
            let stands = |tiles| {
                room.contains(beside(tiles))
                    && self.rest(beside(tiles) - Point::new(0, 1)).is_some()
            };
            let walk = (1..ROOMY).take_while(|&tiles| stands(tiles)).count() as i32
                + i32::from(stands(-1));
            let body = self.body(feet);
            let is_dry = !self.terrain.touches(Role::Water, body);
            let has_headroom = self.is_clear(feet - Point::new(0, h));
            let mut score = (walk > 0, true, is_dry, has_headroom, walk);
            if best.is_none_or(|(best, _)| score > best) {
                score.1 = !self.risks.iter().any(|risk| risk.overlaps(body));
            }
            if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, feet));
            }
            if score == (true, true, true, true, ROOMY) {
                break;
            }
        }
        best.map(|(_, feet)| feet)
    }
}
