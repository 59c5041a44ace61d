//! One level on a map: in shadow, lit where the hero has been, with the route and the findings on it.

use crate::game::search::Press;
use crate::game::{Rules, Stage};
use crate::geom::{Point, Rect, Size};
use crate::level::Level;
use crate::physics::Role;
use crate::render::{Color, Content, Frame, TextStyle, text_size};

pub const INK: Color = Color::hex(0x0e0f22);
const AIR: Color = Color::hex(0x191b36);
const GROUND: Color = Color::hex(0x4a4e84);
pub const WORDS: Color = Color::hex(0xfff6e0);
const REACHED: Color = Color::hex(0x54d6c0);
const ROUTE: Color = Color::hex(0xffcb47);
const SIDE_TRIP: Color = Color::hex(0xaaebf2);
const MISSED: Color = Color::hex(0xff3358);
const STUCK: Color = Color::hex(0xe07bff);
const SKIPPED: Color = Color::hex(0x5aa9ff);
/// For a jump with fewer ticks of slack than each of these.
const JUMPS: [(u32, Color); 3] = [
    (3, Color::hex(0xff2d2d)),
    (Press::FAIR, Color::hex(0xff8a2b)),
    (u32::MAX, Color::hex(0x7be35a)),
];

/// A level that is larger than this is drawn small, from its terrain alone.
const MOST_PIXELS: u64 = 48 << 20;
const LONGEST_SIDE: i32 = 16_000;
const SMALL_SIDE: i32 = 3000;

/// What is drawn on a level.
#[derive(Default)]
pub struct Marks<'a> {
    pub reached: &'a [Rect],
    pub stuck: &'a [Rect],
    /// Each stay of the route, with its presses.
    pub trails: Vec<(&'a [Point], &'a [Press])>,
    pub side_trips: &'a [Vec<Point>],
    pub unreached: Vec<Rect>,
    pub skipped: Vec<Rect>,
    pub nearest: Option<Point>,
    pub soft_locks: Vec<Point>,
    /// What must be got, with its place in the order.
    pub numbers: Vec<(usize, Point)>,
}

/// How large the levels of one picture are drawn.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The world's pixels across one of the picture's.
    shrink: i32,
    /// The width of a line, and the scale of the text.
    pub pen: i32,
}

impl Scale {
    /// For a picture that shows so much of the world.
    pub fn new(world: Size, tile: i32) -> Self {
        let side = world.w.max(world.h);
        let is_vast = side > LONGEST_SIDE || world.area() > MOST_PIXELS;
        let shrink = if is_vast { side / SMALL_SIDE + 1 } else { 1 };
        Self { shrink, pen: (tile / shrink / 24 + 1).min(4) }
    }

    pub fn of(self, world: Size) -> Size {
        Size::new((world.w / self.shrink).max(1), (world.h / self.shrink).max(1))
    }
}

impl Marks<'_> {
    /// The part of the world to show.
    pub fn bounds(&self, level: &Level) -> Rect {
        let path = self.trails.iter().flat_map(|trail| trail.0);
        path.map(|&point| Rect::around(point, level.tile_size()))
            .fold(level.world_bounds(), Rect::union)
    }

    pub fn draw<R: Rules>(&self, level: &Level, Scale { shrink, pen }: Scale) -> Frame {
        let world = self.bounds(level);
        let size = Scale { shrink, pen }.of(world.size());
        let mut map = Map { frame: Frame::new(0, 0), corner: world.position(), shrink, pen };
        if shrink > 1 {
            map.sketch(level, size)
        } else {
            map.paint::<R>(level, size)
        }
        for &rect in self.reached {
            map.frame.fill(map.rect(rect), REACHED.with_alpha(64));
        }
        for &rect in self.stuck {
            map.frame.fill(map.rect(rect), STUCK.with_alpha(90));
            map.border(map.rect(rect), STUCK);
        }
        self.side_trips.iter().for_each(|trip| map.trail(trip, SIDE_TRIP));
        self.trails.iter().for_each(|(path, _)| map.trail(path, ROUTE));
        let mut jumps: Vec<_> = self
            .trails
            .iter()
            .flat_map(|&(path, presses)| presses.iter().map(move |it| (it, path)))
            .collect();
        // The tightest lie on top.
        jumps.sort_by_key(|(press, _)| std::cmp::Reverse(press.ticks));
        for (Press { ticks, span: [from, to], .. }, path) in jumps {
            map.trail(
                path.get(from.saturating_sub(1)..*to).unwrap_or_default(),
                JUMPS[grade(*ticks)].1,
            );
        }
        let ends = self.trails.iter().flat_map(|(path, _)| [path.first(), path.last()]);
        ends.flatten().for_each(|&end| map.dot(end, ROUTE));
        for (rects, color) in [(&self.skipped, SKIPPED), (&self.unreached, MISSED)] {
            rects
                .iter()
                .for_each(|&rect| map.border(map.rect(rect).grown(3 * pen, 3 * pen), color));
        }
        self.nearest.into_iter().for_each(|point| map.dot(point, WORDS));
        self.soft_locks.iter().for_each(|&point| map.badge(point, "!", STUCK));
        self.numbers
            .iter()
            .for_each(|&(number, point)| map.badge(point, &number.to_string(), WORDS));
        map.frame
    }
}

fn grade(ticks: u32) -> usize {
    JUMPS.iter().take_while(|(fewer, _)| ticks >= *fewer).count()
}

struct Map {
    frame: Frame,
    /// The world's point at the picture's top left.
    corner: Point,
    shrink: i32,
    pen: i32,
}

impl Map {
    fn paint<R: Rules>(&mut self, level: &Level, size: Size) {
        let (game, mut stage) = (R::start(level), Stage::new(level));
        stage.snap(&game, 0);
        stage.scene_mut().background = AIR;
        // A map is read by daylight.
        stage.scene_mut().lighting.ambient = Color::WHITE;
        stage.render_area(&game, Rect::at(self.corner, size), Content::World, &mut self.frame);
        self.frame.fill(size.into(), INK.with_alpha(40));
    }

    fn sketch(&mut self, level: &Level, size: Size) {
        self.frame = Frame::new(size.w, size.h);
        self.frame.clear(AIR);
        for (role, color) in [(Role::Solid, GROUND), (Role::OneWay, GROUND), (Role::Hazard, MISSED)]
        {
            for shape in level.terrain().shapes(role, level.world_bounds()) {
                self.frame.fill(self.rect(shape.rect), color);
            }
        }
    }

    fn point(&self, point: Point) -> Point {
        let from_corner = point - self.corner;
        Point::new(from_corner.x.div_euclid(self.shrink), from_corner.y.div_euclid(self.shrink))
    }

    fn rect(&self, rect: Rect) -> Rect {
        let (near, far) =
            (self.point(rect.position()), self.point(Point::new(rect.right(), rect.bottom())));
        Rect::new(near.x, near.y, (far.x - near.x).max(1), (far.y - near.y).max(1))
    }

    fn border(&mut self, rect: Rect, color: Color) {
        self.frame.outline(rect.grown(self.pen + 1, self.pen + 1), INK);
        (0..=self.pen).for_each(|out| self.frame.outline(rect.grown(out, out), color));
    }

    /// A line with a dark edge, so that it shows on any art.
    fn trail(&mut self, path: &[Point], color: Color) {
        for (color, width) in [(INK, self.pen + 3), (color, self.pen + 1)] {
            for pair in path.windows(2) {
                let (from, to) = (self.point(pair[0]), self.point(pair[1]));
                let span = to - from;
                let steps = span.x.abs().max(span.y.abs()).max(1);
                for step in 0..=steps {
                    let at = from + Point::new(span.x * step / steps, span.y * step / steps);
                    self.frame.fill(Rect::around(at, Size::new(width, width)), color);
                }
            }
        }
    }

    fn dot(&mut self, point: Point, color: Color) {
        for (color, radius) in [(INK, 3 * self.pen + 2), (color, 3 * self.pen + 1)] {
            for y in -radius..=radius {
                let half = (radius * radius + radius / 2 - y * y).isqrt();
                self.frame
                    .fill(Rect::new(-half, y, 2 * half + 1, 1).moved(self.point(point)), color);
            }
        }
    }

    /// A label just above `point`.
    fn badge(&mut self, point: Point, text: &str, color: Color) {
        let (size, pen) = (text_size(text), self.pen);
        let rect = Rect::standing_on(
            self.point(point) - Point::new(0, 10 * pen),
            Size::new(size.w * pen, size.h * pen),
        );
        let rect = Rect { y: rect.y.max(3 * pen), ..rect };
        self.frame.fill(rect.grown(4 * pen, 3 * pen), INK);
        self.frame.fill(rect.grown(3 * pen, 2 * pen), color);
        self.frame.text(text, rect.position(), TextStyle { scale: pen, ..TextStyle::from(INK) });
    }
}

/// The colours that `all` use, and what each means.
pub fn legend<'a>(all: impl Iterator<Item = &'a Marks<'a>> + Clone) -> Vec<(Color, String)> {
    let any = |test: &dyn Fn(&Marks) -> bool| all.clone().any(test);
    let has_jump = |index| {
        any(&|it| {
            it.trails.iter().flat_map(|trail| trail.1).any(|press| grade(press.ticks) == index)
        })
    };
    let (unreached, fair) = (all.clone().map(|it| it.unreached.len()).sum::<usize>(), Press::FAIR);
    let keys = [
        (true, REACHED.tinted(Color::hex(0x808c99)), "reached".to_owned()),
        (any(&|it| !it.trails.is_empty()), ROUTE, "route".to_owned()),
        (has_jump(2), JUMPS[2].1, format!("slack of {fair}+ ticks")),
        (has_jump(1), JUMPS[1].1, format!("slack of 3-{}", fair - 1)),
        (has_jump(0), JUMPS[0].1, "slack of 1-2".to_owned()),
        (any(&|it| !it.side_trips.is_empty()), SIDE_TRIP, "flown".to_owned()),
        (any(&|it| it.nearest.is_some()), WORDS, "nearest to an exit".to_owned()),
        (any(&|it| !it.numbers.is_empty()), WORDS, "must be got, in order".to_owned()),
        (any(&|it| !it.skipped.is_empty()), SKIPPED, "not needed".to_owned()),
        (unreached > 0, MISSED, format!("{unreached} not reached")),
        (any(&|it| !it.stuck.is_empty()), STUCK, "may get stuck".to_owned()),
        (any(&|it| !it.soft_locks.is_empty()), STUCK, "! soft lock".to_owned()),
    ];
    keys.into_iter().filter(|key| key.0).map(|(_, color, words)| (color, words)).collect()
}
