//! The lights that matter to one frame, each with the runs of pixels that it reaches.

use std::ops::Range;

use pixelpond_geom::{Point, Rect};

use super::bitmap::{Bitmap, each_run};
use super::falloff::Falloff;
use super::shadows::Caster;
use super::{Light, Lighting};
use crate::Color;
use crate::area::Edges;
use crate::stencil::Stencil;

const DEEPEST_FACE: i32 = 32;
/// How far a light in a wall looks for the open.
const DEEPEST_SOURCE: i32 = 8;
/// A game that keeps asking for new radii starts again from none at this many pixels.
const MOST_FALLOFF_PIXELS: usize = 1 << 23;

/// What lights shine into.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub lighting: &'a Lighting,
    pub occluders: &'a Stencil,
    pub tick: u64,
    pub has_water: bool,
}

/// Lit pixels in a row of a lamp's square.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub y: i16,
    pub start: i16,
    pub end: i16,
    /// Whether it is in the inner half of a wall's face.
    pub is_deep: bool,
}

pub(crate) struct Lamp {
    pub bounds: Rect,
    /// With this tick's flicker.
    pub color: Color,
    pub(super) falloff: usize,
    spans: Range<usize>,
}

impl Lamp {
    /// A streak on water is no longer than this many radii, nor wider than this many pixels.
    pub const STREAK_RADII: i32 = 2;
    pub const STREAK_WIDTH: i32 = 64;
}

#[derive(Default)]
pub(crate) struct Lamps {
    pub lamps: Vec<Lamp>,
    spans: Vec<Span>,
    pub(super) falloffs: Vec<Falloff>,
    caster: Caster,
    solid: Bitmap,
    /// What is lit; that with the outer half of the walls' faces; and a spare.
    lit: [Bitmap; 3],
}

impl Lamps {
    /// Casts the shadows of each light that may show in `seen`.
    pub fn update(&mut self, lights: &[Light], setting: Setting<'_>, seen: Rect) {
        let seen = Edges::of(seen);
        self.lamps.clear();
        self.lamps.reserve(lights.len());
        self.spans.clear();
        if self.falloffs.iter().map(Falloff::pixel_count).sum::<usize>() > MOST_FALLOFF_PIXELS {
            self.falloffs.clear();
        }
        let streak_radii = if setting.has_water { Lamp::STREAK_RADII } else { 0 };
        for light in lights {
            let bounds = light.bounds();
            let streak = Rect::new(
                light.position.x,
                bounds.y,
                1,
                bounds.h + streak_radii * light.held_radius(),
            );
            let is_near = |area| Edges::of(area).overlaps(seen);
            if (is_near(bounds) || is_near(streak.grown(Lamp::STREAK_WIDTH / 2, 0)))
                && light.radius > 0
            {
                self.add(light, setting);
            }
        }
    }

    fn add(&mut self, light: &Light, setting: Setting<'_>) {
        let (bounds, radius) = (light.bounds(), light.held_radius());
        let Self { solid, caster, lit, spans, .. } = self;
        solid.reset(bounds.w);
        if let Some(ground) = &setting.lighting.ground {
            ground
                .shapes(bounds, &mut |rect, mask| solid.draw(rect.moved(-bounds.position()), mask));
        }
        setting.occluders.each_run(bounds, |run| solid.draw(run.moved(-bounds.position()), None));
        let Some(origin) = source(solid, radius) else { return };

        lit.iter_mut().for_each(|bitmap| bitmap.reset(bounds.w));
        let [outer, inner, spare] = lit;
        caster.reserve(bounds.w as usize);
        let depth = i32::from(setting.lighting.face_depth).min(DEEPEST_FACE);
        let rows = caster.cast(solid, origin, outer);
        let rows = (rows.start - depth).max(0)..(rows.end + depth).min(bounds.h);
        for _ in 0..depth - depth / 2 {
            spare.spread(outer, solid, rows.clone());
            std::mem::swap(outer, spare);
        }
        for step in 0..depth / 2 {
            spare.spread(if step == 0 { outer } else { inner }, solid, rows.clone());
            std::mem::swap(inner, spare);
        }

        let bands = setting.lighting.bands;
        let known = self.falloffs.iter().position(|it| (it.radius, it.bands) == (radius, bands));
        let falloff = known.unwrap_or(self.falloffs.len());
        self.falloffs.extend(known.is_none().then(|| Falloff::new(radius, bands)));
        let first = spans.len();
        // More than most lights need, so that a frame seldom allocates.
        spans.reserve(16 * bounds.h as usize);
        for y in rows {
            let disc = self.falloffs[falloff].columns(y);
            let mut add = |run: Range<i32>, is_deep| {
                let (start, end) = (run.start.max(disc.start) as i16, run.end.min(disc.end) as i16);
                spans.extend((start < end).then_some(Span { y: y as i16, start, end, is_deep }));
            };
            each_run(outer.row(y).iter().copied(), |run| add(run, false));
            each_run(
                inner.row(y).iter().zip(outer.row(y)).map(|(all, outer)| all & !outer),
                |run| add(run, true),
            );
        }
        let color = light.color_at(setting.tick);
        self.lamps.push(Lamp { bounds, color, falloff, spans: first..self.spans.len() });
    }

    /// Those in some rows of the world, from the top.
    pub(super) fn spans(&self, lamp: &Lamp, rows: Range<i32>) -> &[Span] {
        let spans = &self.spans[lamp.spans.clone()];
        let from = |y: i32| spans.partition_point(|span| lamp.bounds.y + i32::from(span.y) < y);
        &spans[from(rows.start)..from(rows.end)]
    }

    pub fn reaches(&self, lamp: &Lamp, at: Point) -> bool {
        let holds = |span: &Span| {
            (i32::from(span.start)..i32::from(span.end)).contains(&(at.x - lamp.bounds.x))
        };
        self.spans(lamp, at.y..at.y + 1).iter().any(holds)
    }
}

/// The open pixel that the light in the middle shines from.
fn source(solid: &Bitmap, radius: i32) -> Option<Point> {
    let around = |far: i32| {
        [(0, -far), (-far, 0), (far, 0), (0, far)].map(|(x, y)| Point::new(radius + x, radius + y))
    };
    (0..=DEEPEST_SOURCE.min(radius)).flat_map(around).find(|&at| !solid.get(at))
}
