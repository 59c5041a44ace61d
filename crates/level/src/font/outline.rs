//! TrueType and OpenType fonts, drawn a glyph at a time as they are needed.

use super::Style;
use ab_glyph_rasterizer::{Point, Rasterizer, point};
use pixelpond_geom::Rect;
use pixelpond_render::{Color, Face, Glyph};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{GlyphId, OutlineBuilder, RawFace, Tag};

/// For a font that has no pixel grid of its own.
const USUAL_SIZE: f32 = 12.0;
/// What tells a pixel font's size.
const SAMPLE: &str = "HERSagk28語あ";
/// A pixel font at its own size has less than this share of its ink on partly covered pixels.
const MOST_BLUR: f32 = 0.1;
/// Some have dots that overlap, and lie half a pixel off the grid. Their outlines are all level or
/// upright, which tells them from other fonts.
const MOST_BLUR_OF_DOTS: f32 = 0.3;
const HALF_SHIFTS: [(f32, f32); 4] = [(0.0, 0.0), (0.5, 0.0), (0.0, -0.5), (0.5, -0.5)];
const LARGEST_GLYPH: i32 = 1024;

pub(super) struct Outlines {
    bytes: Vec<u8>,
    size: f32,
    /// In pixels. Each glyph takes the one that leaves it sharpest.
    shifts: &'static [(f32, f32)],
    is_smooth: bool,
    kerned: Mutex<HashMap<(char, char), i32>>,
}

impl Outlines {
    pub fn new(bytes: Vec<u8>, style: Style) -> Result<Self, String> {
        let damaged = |error| format!("it is damaged or cut short ({error})");
        for table in RawFace::parse(&bytes, 0).map_err(damaged)?.table_records {
            if u64::from(table.offset) + u64::from(table.length) > bytes.len() as u64 {
                return Err("it is cut short".into());
            }
        }
        let face = ttf_parser::Face::parse(&bytes, 0).map_err(damaged)?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() {
            return Err("it has no TrueType or CFF outlines".into());
        } else if !tables
            .cmap
            .is_some_and(|map| map.subtables.into_iter().any(|it| it.is_unicode()))
        {
            return Err("it does not say which Unicode characters it has".into());
        }
        let (own, shifts) = pixel_grid(&face).unzip();
        let shifts = shifts
            .filter(|_| style.size.is_none() || style.size == own)
            .unwrap_or(&HALF_SHIFTS[..1]);
        let size = style.size.or(own).unwrap_or(USUAL_SIZE);
        let is_smooth = style.is_smooth.unwrap_or(own.is_none());
        Ok(Self {
            bytes,
            size,
            shifts,
            is_smooth,
            kerned: Mutex::new(HashMap::with_capacity(4096)),
        })
    }

    pub fn size(&self) -> f32 {
        self.size
    }

    /// Parsing only finds the tables. Also gives the pixels to one of the font's units.
    fn face(&self) -> Option<(ttf_parser::Face<'_>, f32)> {
        let face = ttf_parser::Face::parse(&self.bytes, 0).ok()?;
        let scale = self.size / f32::from(face.units_per_em());
        Some((face, scale))
    }
}

impl Face for Outlines {
    fn glyph(&self, character: char) -> Option<Glyph> {
        let (face, scale) = self.face()?;
        let id = face.glyph_index(character).filter(|id| id.0 != 0)?;
        let advance = (f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale).round() as i32;
        let outline = Outline::of(&face, id);
        // Some fonts list characters that they leave blank.
        if outline.curves.is_empty() && !character.is_whitespace() {
            return None;
        }
        let (area, coverage) = outline.sharpest(scale, self.shifts)?;
        Some(Glyph::from_fn(area, advance.min(LARGEST_GLYPH), |x, y| {
            let covered = coverage[((y - area.y) * area.w + x - area.x) as usize];
            // Thin strokes would look grey at their true coverage.
            let alpha =
                if self.is_smooth { covered * (1.5 - covered / 2.0) } else { covered.round() };
            Color::WHITE.with_alpha((alpha * 15.0).round() as u8 * 17)
        }))
    }

    fn kerning(&self, left: char, right: char) -> i32 {
        let look_up = || {
            let (face, scale) = self.face()?;
            let pair = (face.glyph_index(left)?, face.glyph_index(right)?);
            Some(
                (f32::from(positioned(&face, pair).or_else(|| kerned(&face, pair))?) * scale)
                    .round() as i32,
            )
        };
        let mut known = self.kerned.lock().unwrap_or_else(PoisonError::into_inner);
        *known
            .entry((left, right))
            .or_insert_with(|| look_up().unwrap_or(0).clamp(-LARGEST_GLYPH, LARGEST_GLYPH))
    }
}

/// By the pair adjustments of the feature `kern` in the table GPOS.
fn positioned(face: &ttf_parser::Face, (left, right): (GlyphId, GlyphId)) -> Option<i16> {
    let table = face.tables().gpos?;
    let features = table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let lookups =
        features.flat_map(|it| it.lookup_indices).filter_map(|index| table.lookups.get(index));
    lookups.flat_map(|it| it.subtables.into_iter::<PositioningSubtable>()).find_map(|subtable| {
        let PositioningSubtable::Pair(pairs) = subtable else { return None };
        let index = pairs.coverage().get(left)?;
        let (first, _) = match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
            PairAdjustment::Format2 { classes, matrix, .. } => {
                matrix.get((classes.0.get(left), classes.1.get(right)))?
            }
        };
        Some(first.x_advance)
    })
}

/// By the older table `kern`.
fn kerned(face: &ttf_parser::Face, (left, right): (GlyphId, GlyphId)) -> Option<i16> {
    let mut subtables =
        face.tables().kern?.subtables.into_iter().filter(|it| it.horizontal && !it.variable);
    subtables.find_map(|it| it.glyphs_kerning(left, right))
}

/// The least size at which the outlines lie on the pixel grid, if there is one, with the shifts
/// that they may need for it.
fn pixel_grid(face: &ttf_parser::Face) -> Option<(f32, &'static [(f32, f32)])> {
    let outlines: Vec<_> =
        SAMPLE.chars().filter_map(|it| Some(Outline::of(face, face.glyph_index(it)?))).collect();
    let numbers =
        outlines.iter().flat_map(|it| it.curves.iter().flat_map(|[from, ..]| [from.x, from.y]));
    let em = f32::from(face.units_per_em());
    // Many have a grid that does not divide the em.
    let by_grid =
        em / numbers.fold(0, |grid, number| common_divisor(grid, number.abs() as u32)) as f32;
    let sizes = [by_grid]
        .into_iter()
        .filter(|size| (4.0..=64.0).contains(size))
        .chain((5..=24_u8).map(f32::from));
    let blur_at = |size: f32, shifts| {
        let drawn = outlines.iter().filter_map(|it| it.sharpest(size / em, shifts));
        blur(&Vec::from_iter(drawn.flat_map(|(_, coverage)| coverage)))
    };
    if let Some(size) = sizes.clone().find(|&size| blur_at(size, &HALF_SHIFTS[..1]) < MOST_BLUR) {
        return Some((size, &HALF_SHIFTS[..1]));
    }
    let mut curves = outlines.iter().flat_map(|it| &it.curves);
    let is_of_dots = curves.all(|[from, .., to]| from.x == to.x || from.y == to.y);
    let blurs = sizes.filter(|_| is_of_dots).map(|size| (blur_at(size, &HALF_SHIFTS), size));
    let (least, size) = blurs.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (least < MOST_BLUR_OF_DOTS).then_some((size, &HALF_SHIFTS))
}

/// The share of the ink that is on partly covered pixels; 1 if there is none.
fn blur(coverage: &[f32]) -> f32 {
    let (blur, ink) =
        coverage.iter().fold((0.0, 0.0), |(blur, ink), it| (blur + it.min(1.0 - it), ink + it));
    if ink > 0.0 { blur / ink } else { 1.0 }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// Cubic curves in the font's units, with y downward.
#[derive(Default)]
struct Outline {
    curves: Vec<[Point; 4]>,
    start: Point,
    pen: Point,
}

impl Outline {
    fn of(face: &ttf_parser::Face, id: GlyphId) -> Self {
        let mut outline = Self::default();
        face.outline_glyph(id, &mut outline).map_or_else(Self::default, |_| outline)
    }

    fn sharpest(&self, scale: f32, shifts: &[(f32, f32)]) -> Option<(Rect, Vec<f32>)> {
        let drawn =
            shifts.iter().filter_map(|(x, y)| self.drawn(scale, point(x / scale, y / scale)));
        drawn.min_by(|a, b| blur(&a.1).total_cmp(&blur(&b.1)))
    }

    /// The pixels that it meets, and how much of each it covers. `None` if that is absurdly many.
    fn drawn(&self, scale: f32, shift: Point) -> Option<(Rect, Vec<f32>)> {
        let points = || self.curves.iter().flatten().map(|&it| it + shift);
        let span = |along: fn(Point) -> f32| {
            let low = points().map(along).reduce(f32::min).unwrap_or(0.0);
            [
                (low * scale).floor() as i32,
                (points().map(along).fold(low, f32::max) * scale).floor() as i32,
            ]
        };
        let ([left, right], [top, bottom]) = (span(|it| it.x), span(|it| it.y));
        if [left, right, top, bottom]
            .iter()
            .any(|edge| !(-LARGEST_GLYPH..LARGEST_GLYPH).contains(edge))
        {
            return None;
        }
        // With a pixel to spare all round, which rounding cannot pass.
        let area = Rect::from_edges(left - 1, top - 1, right + 2, bottom + 2);
        let mut raster = Rasterizer::new(area.w as usize, area.h as usize);
        for curve in &self.curves {
            let curve = curve.map(|it| it + shift);
            let [a, b, c, d] =
                curve.map(|it| point(it.x * scale - area.x as f32, it.y * scale - area.y as f32));
            raster.draw_cubic(a, b, c, d);
        }
        let mut coverage = Vec::new();
        raster.for_each_pixel(|_, covered| coverage.push(covered.min(1.0)));
        Some((area, coverage))
    }

    fn add(&mut self, first: Point, second: Point, to: Point) {
        self.curves.push([self.pen, first, second, to]);
        self.pen = to;
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.pen) = (point(x, -y), point(x, -y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(self.pen, point(x, -y), point(x, -y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let toward_control = |end: Point| point((end.x + 2.0 * x1) / 3.0, (end.y - 2.0 * y1) / 3.0);
        self.add(toward_control(self.pen), toward_control(point(x, -y)), point(x, -y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(point(x1, -y1), point(x2, -y2), point(x, -y));
    }

    fn close(&mut self) {
        self.add(self.pen, self.start, self.start);
    }
}
