//! Random levels, and the rules of movement stated one pixel at a time, with no cells or bits.

use std::collections::HashSet;

use pixelpond_geom::{Flip, Point, Rect, Rng, Size};
use pixelpond_mask::Mask;
use pixelpond_physics::{Body, Role, Solid, Solids, Terrain, TerrainBuilder};

const UP: Point = Point::new(0, -1);
const DOWN: Point = Point::new(0, 1);

pub type Pixels = HashSet<Point>;

pub fn pixels(mask: &Mask, at: Point) -> impl Iterator<Item = Point> {
    let all = (0..mask.size().h).flat_map(|y| (0..mask.size().w).map(move |x| Point::new(x, y)));
    all.filter(|pixel| mask.get(pixel.x, pixel.y)).map(move |pixel| pixel + at)
}

pub fn mirrored(mask: &Mask) -> Mask {
    mask.flipped(Flip { horizontal: true, ..Flip::default() })
}

/// A box, a slope of some steepness, a blob or noise.
pub fn random_mask(rng: &mut Rng, largest: i32) -> Mask {
    let (w, h, kind) = (rng.range(1..largest), rng.range(1..largest), rng.range(0..6));
    let mask = Mask::from_fn(w as u32, h as u32, |x, y| match kind {
        0 => y >= x,
        1 => 2 * y >= x,
        2 => (2 * x + 1 - w).pow(2) * h * h + (2 * y + 1 - h).pow(2) * w * w <= (w * h).pow(2),
        3 => (x, y) == (0, 0) || rng.chance(1, 8),
        _ => true,
    });
    if rng.chance(1, 2) { mirrored(&mask) } else { mask }
}

/// Shapes with roles, around the origin so that all signs of coordinate occur.
#[derive(Clone, Debug)]
pub struct Level {
    pub cell: Size,
    pub shapes: Vec<(Role, Mask, Point)>,
    pub walls: Option<(i32, i32)>,
}

impl Level {
    pub fn random(rng: &mut Rng) -> Self {
        let sides = [1, 2, 5, 8, 16, 16, 16, 24, 32, 64, 70];
        let side = |rng: &mut Rng| sides[rng.range(0..sides.len() as i32) as usize];
        let w = side(rng);
        let cell = Size::new(w, if rng.chance(3, 4) { w } else { side(rng) });
        let roles =
            [Role::Solid, Role::Solid, Role::Solid, Role::Solid, Role::OneWay, Role::Hazard];
        let role = |rng: &mut Rng| roles[rng.range(0..6) as usize];
        let mut shapes = Vec::new();
        let (tiles, pieces) = [(40, 0), (25, 15), (0, 40)][rng.range(0..3) as usize];
        for _ in 0..tiles.min(20_000 / cell.area()) {
            let at = random_point(rng);
            let at = Point::new(at.x / cell.w * cell.w, at.y / cell.h * cell.h);
            shapes.push((
                role(rng),
                Mask::filled((cell.w * rng.range(1..3)) as u32, cell.h as u32),
                at,
            ));
        }
        for _ in 0..pieces {
            shapes.push((role(rng), random_mask(rng, 40), random_point(rng)));
        }
        Self {
            cell,
            shapes,
            walls: rng.chance(1, 3).then(|| (rng.range(-99..-60), rng.range(60..99))),
        }
    }

    /// Reflected about x = 0.
    pub fn mirrored(&self) -> Self {
        let mirror = |(role, mask, at): &(Role, Mask, Point)| {
            (*role, mirrored(mask), Point::new(-at.x - mask.size().w, at.y))
        };
        let walls = self.walls.map(|(left, right)| (-right, -left));
        Self { cell: self.cell, shapes: self.shapes.iter().map(mirror).collect(), walls }
    }

    /// Goes through each of the builder's ways in turn.
    pub fn terrain(&self) -> Terrain {
        let mut builder = TerrainBuilder::new(self.cell);
        for (index, (role, mask, at)) in self.shapes.iter().enumerate() {
            let shape = builder.add_shape(mask);
            match index % 3 {
                0 if u64::from(mask.count()) == mask.size().area() => {
                    builder.fill_rect(*role, Rect::at(*at, mask.size()))
                }
                1 => builder.place(*role, shape, *at),
                _ => builder.stamp(*role, mask.at_point(*at)),
            };
        }
        if let Some((left, right)) = self.walls {
            builder.side_walls(left, right);
        }
        builder.build().unwrap()
    }

    /// The same level with every other solid or one-way made a solid that stands still.
    pub fn terrain_and_solids(&self) -> (Terrain, Solids) {
        let (mut rest, mut solids) = (Self { shapes: Vec::new(), ..self.clone() }, Solids::new());
        for (index, (role, mask, at)) in self.shapes.iter().enumerate() {
            match role {
                Role::Solid if index % 2 == 0 => _ = solids.add(Solid::from_shape(mask, *at)),
                Role::OneWay if index % 2 == 0 => {
                    _ = solids.add(Solid::from_shape(mask, *at).one_way())
                }
                _ => rest.shapes.push((*role, mask.clone(), *at)),
            }
        }
        (rest.terrain(), solids)
    }

    pub fn pixels(&self, wanted: Role) -> Pixels {
        let shapes = self.shapes.iter().filter(|(role, ..)| *role == wanted);
        shapes.flat_map(|(_, mask, at)| pixels(mask, *at)).collect()
    }

    pub fn plain(&self) -> Plain {
        let one_ways = self.shapes.iter().filter(|(role, ..)| *role == Role::OneWay);
        let ledges = one_ways.flat_map(|(_, mask, at)| {
            let is_top = |pixel: &Point| !mask.get(pixel.x, pixel.y - 1);
            pixels(mask, Point::ZERO).filter(is_top).map(move |pixel| pixel + *at)
        });
        let (solid, hazard) = (self.pixels(Role::Solid), self.pixels(Role::Hazard));
        Plain { solid, hazard, ledges: ledges.collect(), walls: self.walls }
    }
}

pub fn random_point(rng: &mut Rng) -> Point {
    Point::new(rng.range(-100..100), rng.range(-100..100))
}

/// A level as sets of pixels.
pub struct Plain {
    pub solid: Pixels,
    ledges: Pixels,
    hazard: Pixels,
    walls: Option<(i32, i32)>,
}

/// What both movers must agree on.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub at: Point,
    pub wall: bool,
    pub ceiling: bool,
    pub hit_floor: bool,
    pub grounded: bool,
    pub hazard: bool,
}

/// A body that moves one pixel at a time.
pub struct Crawler<'a> {
    level: &'a Plain,
    mask: Mask,
    /// For a step left, right, up and down, the pixels that it newly covers.
    fronts: [Vec<Point>; 4],
    step_height: i32,
    nudge: i32,
    pub at: Point,
    pub dropping: bool,
    /// Every position of the last move.
    pub visited: Vec<Point>,
}

impl<'a> Crawler<'a> {
    /// A random body, and its twin in the engine.
    pub fn random(rng: &mut Rng, level: &'a Plain) -> (Self, Body) {
        let largest = [8, 17, 17, 30][rng.range(0..4) as usize];
        let mask = match rng.range(0..12) {
            0..3 => random_mask(rng, largest),
            3 => Mask::filled(rng.range(1..4) as u32, rng.range(50..80) as u32),
            _ => Mask::filled(rng.range(1..largest) as u32, rng.range(1..largest) as u32),
        };
        let (at, step_height) = (random_point(rng), [0, 1, 1, 1, 1, 3][rng.range(0..6) as usize]);
        let nudge = rng.range(0..2) * rng.range(0..6);
        let mut body = Body::new(&mask, at);
        body.set_step_height(step_height as u8);
        body.set_corner_nudge(nudge as u8);
        let fronts = [Point::new(-1, 0), Point::new(1, 0), UP, DOWN]
            .map(|step| pixels(&mask, step).filter(|pixel| !mask.get(pixel.x, pixel.y)).collect());
        (
            Self {
                level,
                mask,
                fronts,
                step_height,
                nudge,
                at,
                dropping: false,
                visited: Vec::new(),
            },
            body,
        )
    }

    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    pub fn overlaps(&self) -> bool {
        pixels(&self.mask, self.at).any(|pixel| self.level.solid.contains(&pixel))
    }

    pub fn move_by(&mut self, delta: Point) -> Outcome {
        self.visited = vec![self.at];
        self.dropping &= delta.y >= 0;
        let wall = !self.walk(delta);
        let ceiling = !(0..-delta.y).all(|_| self.rise(delta.x.signum()));
        let hit_floor = !(0..delta.y).all(|_| {
            self.end_drop();
            !self.is_grounded(self.at) && self.step(DOWN)
        });
        self.end_drop();
        let is_hurt =
            |&at: &Point| pixels(&self.mask, at).any(|pixel| self.level.hazard.contains(&pixel));
        let (hazard, grounded) = (self.visited.iter().any(is_hurt), self.is_grounded(self.at));
        Outcome { at: self.at, wall, ceiling, hit_floor, grounded, hazard }
    }

    fn walk(&mut self, delta: Point) -> bool {
        let ahead = Point::new(delta.x.signum(), 0);
        let clings = delta.y >= 0 && !self.dropping && self.step_height > 0;
        let mut is_walking = clings && self.is_grounded(self.at);
        for _ in 0..delta.x.abs() {
            if self.is_blocked(self.at, ahead) {
                if !(self.is_grounded(self.at) && self.climb(ahead, self.step_height)) {
                    return false;
                }
                is_walking = clings;
            } else if !(is_walking && self.meets_ledge(ahead) && self.climb(ahead, 1)) {
                self.step(ahead);
            }
            if is_walking {
                let depth =
                    (0..=self.step_height).find(|&depth| self.is_grounded(self.at + DOWN * depth));
                is_walking = depth.is_some_and(|depth| (0..depth).all(|_| self.step(DOWN)));
            }
        }
        true
    }

    /// Whether a step brings a ledge pixel into the body's sole.
    fn meets_ledge(&self, ahead: Point) -> bool {
        let under = &self.fronts[3];
        let entering =
            under.iter().map(|&pixel| pixel + ahead).filter(|pixel| !under.contains(pixel));
        entering.into_iter().any(|pixel| self.level.ledges.contains(&(self.at + pixel + UP)))
    }

    fn climb(&mut self, ahead: Point, most: i32) -> bool {
        let mut rises =
            (1..=most).take_while(|&rise| !self.is_blocked(self.at + UP * (rise - 1), UP));
        let rise = rises.find(|&rise| !self.is_blocked(self.at + UP * rise, ahead));
        rise.is_some_and(|rise| (0..rise).all(|_| self.step(UP)) && self.step(ahead))
    }

    fn rise(&mut self, lean: i32) -> bool {
        if self.is_blocked(self.at, UP) {
            let way_round = |side: i32| {
                let side = Point::new(side, 0);
                let mut shifts = (1..=self.nudge)
                    .take_while(|&by| !self.is_blocked(self.at + side * (by - 1), side));
                shifts.find(|&by| !self.is_blocked(self.at + side * by, UP)).unwrap_or(i32::MAX)
            };
            let (left, right) = (way_round(-1), way_round(1));
            let side = if left == right { lean } else { (left - right).signum() };
            if side == 0 || left.min(right) == i32::MAX {
                return false;
            }
            (0..left.min(right)).for_each(|_| assert!(self.step(Point::new(side, 0))));
        }
        self.step(UP)
    }

    fn step(&mut self, step: Point) -> bool {
        self.at += step;
        self.visited.push(self.at);
        true
    }

    fn end_drop(&mut self) {
        self.dropping &= self.is_over_ledge(self.at) && !self.is_blocked(self.at, DOWN);
    }

    fn is_blocked(&self, at: Point, step: Point) -> bool {
        let front =
            &self.fronts[if step.y == 0 { step.x.max(0) } else { 2 + step.y.max(0) } as usize];
        let is_walled = self.level.walls.is_some_and(|(left, right)| {
            step.x < 0 && at.x <= left || step.x > 0 && at.x + self.mask.size().w >= right
        });
        is_walled || front.iter().any(|&pixel| self.level.solid.contains(&(at + pixel)))
    }

    fn is_over_ledge(&self, at: Point) -> bool {
        self.fronts[3].iter().any(|&pixel| self.level.ledges.contains(&(at + pixel)))
    }

    fn is_grounded(&self, at: Point) -> bool {
        self.is_blocked(at, DOWN) || !self.dropping && self.is_over_ledge(at)
    }
}
