//! The game, with no drawing: its own grid, its own float physics, and any frame time.
//!
//! From pixelpond it takes a terrain and a body to move, masks to be hurt by, and a camera.

use std::time::Duration;

use macroquad::prelude::{Image, Vec2, vec2};
use pixelpond::geom::Transform;
use pixelpond::physics::TerrainBuilder;
use pixelpond::render::{CameraSettings, Target};
use pixelpond::{Angle, Body, Camera, Mask, Point, Rect, Role, Terrain, Vector};

pub const TILE: i32 = 16;
pub const VIEW: Vec2 = vec2(384.0, 216.0);
pub const GRID: [&str; 14] = [
    "................................................................",
    "................................................................",
    "................................................................",
    "................................................................",
    "................................................................",
    "......................................*.........................",
    "................*...............................*........./#####",
    "............................----........................./######",
    "......../###\\.................................----....../#######",
    "......./#####\\........----........###....###..........##########",
    "###########################.......###....###..........##########",
    "###########################.......###....###..........##########",
    "###########################.......###....###..........##########",
    "###########################.......###....###..........##########",
];
const START: Point = Point::new(48, 146);

// In pixels and seconds.
const RUN: f32 = 120.0;
const GRIP: f32 = 900.0;
const GRAVITY: f32 = 800.0;
const JUMP: f32 = 300.0;

/// Every cell of the grid, with its letter.
pub fn cells() -> impl Iterator<Item = (Point, u8)> {
    let row = |(y, row): (i32, &'static str)| {
        (0..).zip(row.bytes()).map(move |(x, letter)| (Point::new(x, y), letter))
    };
    (0..).zip(GRID).flat_map(row)
}

fn terrain() -> Terrain {
    let mut builder = TerrainBuilder::new((TILE, TILE));
    let up = builder.add_shape(&Mask::from_fn(16, 16, |x, y| x + y >= 15));
    let down = builder.add_shape(&Mask::from_fn(16, 16, |x, y| y >= x));
    for (cell, letter) in cells() {
        match letter {
            b'#' => builder.fill_cell(Role::Solid, cell),
            b'-' => builder.fill_cell(Role::OneWay, cell),
            b'/' => builder.place(Role::Solid, up, cell * TILE),
            b'\\' => builder.place(Role::Solid, down, cell * TILE),
            _ => continue,
        };
    }
    builder.side_walls(0, GRID[0].len() as i32 * TILE);
    builder.build().expect("the grid is small")
}

pub struct Game {
    terrain: Terrain,
    pub frog: Body,
    pub velocity: Vec2,
    pub is_grounded: bool,
    pub camera: Camera,
    thorn: Mask,
    /// The top left of each thorn's picture.
    pub thorns: Vec<Vec2>,
    /// How far the thorns have turned, in radians.
    pub turn: f32,
}

impl Game {
    pub fn new(thorn: &Image) -> Self {
        let thorn = Mask::from_rgba(thorn.width.into(), thorn.height.into(), &thorn.bytes);
        let bounds = Rect::new(0, 0, GRID[0].len() as i32 * TILE, GRID.len() as i32 * TILE);
        let mut camera = Camera::new(VIEW.as_ivec2().to_array(), bounds);
        camera.settings = CameraSettings::platformer(TILE);
        let thorns = cells().filter(|&(_, letter)| letter == b'*');
        Self {
            terrain: terrain(),
            frog: Body::new((10, 14), START),
            velocity: Vec2::ZERO,
            is_grounded: true,
            camera,
            thorn: thorn.expect("macroquad's images are RGBA"),
            thorns: thorns
                .map(|(cell, _)| vec2(cell.x as f32, cell.y as f32) * 16.0 - 28.0)
                .collect(),
            turn: 0.0,
        }
    }

    /// Plays `seconds`, with `run` from -1 to 1. A move is swept, so no frame is too long.
    pub fn update(&mut self, run: f32, jump: bool, seconds: f32) {
        if jump && self.is_grounded {
            self.velocity.y = -JUMP;
        }
        let before = self.velocity;
        self.velocity.x += (run * RUN - before.x).clamp(-GRIP * seconds, GRIP * seconds);
        self.velocity.y += GRAVITY * seconds;
        // The mean of the two speeds makes a jump equally high at every frame rate.
        let delta = (before + self.velocity) / 2.0 * seconds;
        let delta = Vector::from_f64(delta.x.into(), delta.y.into()).unwrap_or_default();

        // The body keeps the fractions of a pixel, so small moves add up.
        let contacts = self.frog.move_by(&self.terrain, delta);
        self.is_grounded = contacts.floor.is_some() && self.velocity.y >= 0.0;
        if self.is_grounded || contacts.ceiling.is_some() {
            self.velocity.y = 0.0;
        }
        if contacts.wall.is_some() {
            self.velocity.x = 0.0;
        }

        self.turn += seconds;
        if self.is_pricked() || self.frog.position().y > self.terrain.bounds().bottom() {
            self.frog.teleport(START);
            self.velocity = Vec2::ZERO;
            self.camera.shake(3, 14);
        }
        let (position, subpixel) = (self.frog.rect().center(), self.frog.remainder());
        let target = Target { position, subpixel, grounded: self.is_grounded };
        self.camera.follow_for(target, Duration::from_secs_f32(seconds));
    }

    fn is_pricked(&self) -> bool {
        let angle = Angle::from_radians(self.turn.into()).unwrap_or_default();
        let turned = self.thorn.transformed(&Transform::rotation(angle, self.thorn.size()));
        let turned = turned.expect("a thorn is small");
        let mut thorns = self.thorns.iter().flat_map(|at| turned.at_float(at.x, at.y));
        thorns.any(|thorn| thorn.overlaps_rect(self.frog.rect()))
    }
}
