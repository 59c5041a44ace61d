//! The picture of a report: the level in shadow, lit where the hero has been, with the route on it.

use std::path::Path;

use super::tell::headline;
use crate::cli::native::output::write_png;
use crate::game::search::Report;
use crate::game::{Rules, Stage};
use crate::geom::{Point, Rect, Size};
use crate::level::{Error, Level, printable};
use crate::physics::Role;
use crate::render::{Color, Content, Frame, LINE_HEIGHT, TextStyle, text_size};

const INK: Color = Color::hex(0x0e0f22);
const AIR: Color = Color::hex(0x191b36);
const GROUND: Color = Color::hex(0x4a4e84);
const WORDS: Color = Color::hex(0xfff6e0);
const REACHED: Color = Color::hex(0x54d6c0);
const ROUTE: Color = Color::hex(0xffcb47);
const SIDE_TRIP: Color = Color::hex(0xaaebf2);
const MISSED: Color = Color::hex(0xff3358);
const STUCK: Color = Color::hex(0xe07bff);

/// A level that is larger than this is drawn small, from its terrain alone.
const MOST_PIXELS: u64 = 48 << 20;
const LONGEST_SIDE: i32 = 16_000;
const SMALL_SIDE: i32 = 3000;

pub fn write<R: Rules>(path: &Path, level: &Level, report: &Report) -> Result<(), Error> {
    let mut map = Map::new::<R>(level, report);
    for &rect in &report.reached {
        map.frame.fill(map.rect(rect), REACHED.with_alpha(64));
    }
    for &rect in &report.stuck {
        map.frame.fill(map.rect(rect), STUCK.with_alpha(90));
        map.border(map.rect(rect), STUCK);
    }
    if let Some(route) = &report.route {
        route.side_trips.iter().for_each(|trip| map.trail(trip, SIDE_TRIP));
        map.trail(&route.path, ROUTE);
        [route.path.first(), route.path.last()]
            .into_iter()
            .flatten()
            .for_each(|&end| map.dot(end, ROUTE));
    }
    for missed in &report.unreached {
        map.border(map.rect(missed.rect).grown(3 * map.pen, 3 * map.pen), MISSED);
    }
    report.nearest.into_iter().for_each(|point| map.dot(point, WORDS));
    map.caption();
    let scale = if map.frame.size().w.max(map.frame.size().h) <= 1000 { 2 } else { 1 };
    write_png(path, map.frame.size(), &map.frame.into_rgba(), scale)
}

struct Map {
    frame: Frame,
    /// The world's point at the picture's top left.
    corner: Point,
    /// The world's pixels across one of the picture's.
    shrink: i32,
    /// The width of a line, and the scale of the text.
    pen: i32,
    title: String,
    legend: Vec<(Color, String)>,
}

impl Map {
    fn new<R: Rules>(level: &Level, report: &Report) -> Self {
        let path = report.route.iter().flat_map(|route| &route.path);
        let around = |&point| Rect::around(point, level.tile_size());
        let world = path.map(around).fold(level.world_bounds(), Rect::union);
        let side = world.w.max(world.h);
        let is_vast = side > LONGEST_SIDE || world.size().area() > MOST_PIXELS;
        let shrink = if is_vast { side / SMALL_SIDE + 1 } else { 1 };
        let pen = (level.tile_size().h / shrink / 24 + 1).min(4);
        let title = format!("{}: {}", printable(level.name()), headline(level, report));
        let mut map = Self {
            frame: Frame::new(0, 0),
            corner: world.position(),
            shrink,
            pen,
            title,
            legend: legend(report),
        };

        let keys: i32 = map.legend.iter().map(|(_, words)| key_width(words)).sum();
        let words = ((keys.max(text_size(&map.title).w) + 2 * PAD) * pen).min(LONGEST_SIDE);
        let size =
            Size::new((world.w / shrink).max(words), (world.h / shrink).max(1) + CAPTION * pen);
        map.corner.x -= (size.w - world.w / shrink) / 2 * shrink;
        if is_vast {
            map.sketch(level, size)
        } else {
            map.paint::<R>(level, size)
        }
        map
    }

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

    fn caption(&mut self) {
        let (size, pen) = (self.frame.size(), self.pen);
        let top = size.h - CAPTION * pen;
        self.frame.fill(Rect::new(0, top, size.w, CAPTION * pen), INK);
        let style = TextStyle { scale: pen, ..TextStyle::from(WORDS) };
        self.frame.text(&self.title, (PAD * pen, top + PAD * pen), style);
        let mut at = Point::new(PAD * pen, top + (PAD + LINE_HEIGHT + 3) * pen);
        for (color, words) in &self.legend {
            self.frame.fill(Rect::new(at.x, at.y + pen, 7 * pen, 7 * pen), *color);
            self.frame.text(words, at + Point::new(11 * pen, 0), style);
            at.x += key_width(words) * pen;
        }
    }
}

const PAD: i32 = 6;
const CAPTION: i32 = 2 * PAD + 2 * LINE_HEIGHT + 1;

fn key_width(words: &str) -> i32 {
    text_size(words).w + 24
}

fn legend(report: &Report) -> Vec<(Color, String)> {
    let route = report.route.as_ref();
    let keys = [
        (true, REACHED.tinted(Color::hex(0x808c99)), "reached".to_owned()),
        (route.is_some(), ROUTE, "route".to_owned()),
        (route.is_some_and(|route| !route.side_trips.is_empty()), SIDE_TRIP, "flown".to_owned()),
        (report.nearest.is_some(), WORDS, "nearest to an exit".to_owned()),
        (!report.unreached.is_empty(), MISSED, format!("{} not reached", report.unreached.len())),
        (!report.stuck.is_empty(), STUCK, "may get stuck".to_owned()),
    ];
    keys.into_iter().filter(|key| key.0).map(|(_, color, words)| (color, words)).collect()
}
