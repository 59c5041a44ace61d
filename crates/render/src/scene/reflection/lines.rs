//! Laying a reflection, the reflector's own colour and its highlights onto lines of pixels.
//!
//! Here x always runs along the surface and y across it.

use std::ops::Range;

use pixelpond_geom::{Fixed, Rect};

use super::BLOCK_LENGTH;
use super::foam::Bodies;
use super::streak::Streak;
use crate::Color;
use crate::bits::{bit_range, runs, set_bits};
use crate::canvas::Surface;
use crate::kernel::{Blocks, Kernel, Op, Pixel};
use crate::reflect::ripple::{self, Ripple, STRETCH};
use crate::reflect::{Reflector, Side};
use crate::scene::Pass;
use crate::scene::pass::Picture;

const WHITE_STRETCH: [Pixel; STRETCH as usize] = [[255; 4]; STRETCH as usize];
/// A wide band and two narrow ones, in each 64 pixels along a line.
const GLARE: u64 = 0b1_0000_0000_0000_0011_0001_1111_1100 << 12;
/// How much of the surface line shows in the dark, out of 255.
const LINE_IN_THE_DARK: u8 = 50;

/// A reflector's place, and which line mirrors which.
pub(super) struct Geometry<'a> {
    reflector: &'a Reflector,
    rect: Rect,
    /// The line that touches the surface, and the step from it into the reflector.
    first: i32,
    inward: i32,
    pub squash: Fixed,
}

/// The scene as drawn for a reflection, not yet mirrored.
#[derive(Clone, Copy)]
pub(super) struct Mirrored<'a> {
    pub drawn: Picture<'a>,
    /// Where this has the pixels, `drawn` may not.
    pub in_place: Option<Picture<'a>>,
}

/// One line of that.
struct Source<'a> {
    /// Each with the columns that it has.
    rows: [(&'a [Pixel], Range<i32>); 2],
}

impl<'a> Mirrored<'a> {
    #[inline]
    fn line(self, y: i32) -> Source<'a> {
        let row = |it: Picture<'a>| (it.from(it.area.x, y), it.area.x..it.area.right());
        Source {
            rows: [
                self.in_place
                    .filter(|it| (it.area.y..it.area.bottom()).contains(&y))
                    .unwrap_or(self.drawn),
                self.drawn,
            ]
            .map(row),
        }
    }
}

impl<'a> Source<'a> {
    #[inline]
    fn is_in_place(&self, columns: &Range<i32>) -> bool {
        self.rows[0].1.start <= columns.start && columns.end <= self.rows[0].1.end
    }

    #[inline]
    fn pixels(&self, columns: Range<i32>) -> &'a [Pixel] {
        let (pixels, own) = &self.rows[usize::from(!self.is_in_place(&columns))];
        &pixels[(columns.start - own.start) as usize..]
    }
}

impl<'a> Geometry<'a> {
    pub fn of(reflector: &'a Reflector) -> Self {
        let squash = reflector.squash.clamp(Fixed::ratio(1, 16), Fixed::from(16));
        let mut geometry = Self { reflector, rect: reflector.rect, first: 0, inward: 1, squash };
        let rect = geometry.turned(reflector.rect);
        (geometry.rect, geometry.first, geometry.inward) = match reflector.side() {
            Side::Top | Side::Left => (rect, rect.y, 1),
            Side::Bottom | Side::Right => (rect, rect.bottom() - 1, -1),
        };
        geometry
    }

    /// From the world's axes to the surface's, or back.
    pub fn turned(&self, rect: Rect) -> Rect {
        match self.reflector.side().is_upright() {
            true => Rect::new(rect.y, rect.x, rect.h, rect.w),
            false => rect,
        }
    }

    /// How far line `y` is from the surface. It is negative in the crest of a wave.
    fn distance(&self, y: i32) -> i32 {
        y.saturating_sub(self.first).saturating_mul(self.inward)
    }

    /// The line that shows at `distance`, looking `bob` lines farther.
    fn source_line(&self, distance: i32, bob: i32) -> i32 {
        let away = (Fixed::from(distance.max(0)) / self.squash).floor().saturating_add(bob).max(0);
        self.first.saturating_sub(away.saturating_add(1) * self.inward)
    }

    fn strength(&self, distance: i32) -> u8 {
        let Reflector { strength, fade, .. } = *self.reflector;
        let left = match fade {
            ..=0 => Fixed::ONE,
            _ => Fixed::ratio(fade - distance.clamp(0, fade), fade),
        };
        (strength.clamp(Fixed::ZERO, Fixed::ONE) * left * 255).round() as u8
    }

    /// All that the lines of `block` can show, unless the reflection has faded there.
    pub fn mirrored(&self, block: Rect) -> Option<Rect> {
        let ends = [self.distance(block.y), self.distance(block.bottom() - 1)];
        let (near, mut far) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
        if self.strength(near) == 0 {
            return None;
        }
        if self.reflector.fade > 0 {
            far = far.min(self.reflector.fade);
        }
        let margin = self.reflector.ripple.ceil().clamp(0, ripple::WIDEST);
        let bob = margin.min(1);
        let line = |y| Rect::new(block.x, y, block.w, 1).grown(margin, 0);
        Some(line(self.source_line(near, -bob)).union(line(self.source_line(far, bob))))
    }

    /// Which of the 64 pixels from `x` on line `y` are in the shape.
    #[inline]
    fn shape_bits(&self, x: i32, y: i32) -> u64 {
        match &self.reflector.shape {
            None => u64::MAX,
            Some((mask, corner)) => {
                let within = |at: i32, start: i32, corner: i32| {
                    at.saturating_sub(start).saturating_add(corner)
                };
                mask.row_bits(within(x, self.rect.x, corner.x), within(y, self.rect.y, corner.y))
            }
        }
    }
}

/// How far waves have lowered each column of a block, with one more column at each end.
struct Swell {
    sunk: [i32; BLOCK_LENGTH as usize + 2],
    left: i32,
    /// The distances at which the surface or its line can be.
    distances: Range<i32>,
    flat: bool,
}

/// Which pixels of a stretch are in the reflector, on its surface line, and just under that.
#[derive(Default)]
struct Cover {
    body: u64,
    line: u64,
    under_line: u64,
}

impl Swell {
    fn of(geometry: &Geometry<'_>, pass: &Pass<'_>, block: Rect) -> Self {
        let (mut sunk, left) = ([0; BLOCK_LENGTH as usize + 2], block.x - 1);
        let used = &mut sunk[..block.w as usize + 2];
        if geometry.reflector.has_waves() {
            pass.scene.waves.surface(geometry.rect, pass.scene.tick, left, used);
        }
        let (low, high) = used.iter().fold((0, 0), |(low, high), &at| (at.min(low), at.max(high)));
        Self { sunk, left, distances: low..high + 2, flat: low == high }
    }

    /// The cover at `distance` of the `wanted` pixels of the stretch at `x`.
    #[inline]
    fn cover(&self, geometry: &Geometry<'_>, x: i32, y: i32, wanted: u64) -> Cover {
        let distance = geometry.distance(y);
        let own = if distance < 0 { 0 } else { geometry.shape_bits(x, y) & wanted };
        if !self.distances.contains(&distance) {
            return Cover { body: own, ..Cover::default() };
        }
        let open = geometry.shape_bits(x, geometry.first) & wanted;
        let only = |bits: u64, when: bool| if when { bits } else { 0 };
        let (mut wet, mut line, mut under_line) =
            (open, only(open, distance == 0), only(open, distance == 1));
        if !self.flat {
            (wet, line, under_line) = (0, 0, 0);
            for bit in set_bits(open).map(|bit| bit as i32) {
                let [before, sunk, after] =
                    [-1, 0, 1].map(|side| self.sunk[(x + bit + side - self.left) as usize]);
                // On a steep wave the line reaches down to its neighbour, so that it has no gaps.
                let line_end = sunk.max(before.max(after) - 1);
                wet |= only(1 << bit, distance >= sunk);
                line |= only(1 << bit, (sunk..=line_end).contains(&distance));
                under_line |= only(1 << bit, distance == line_end + 1);
            }
        }
        let body = if distance < 0 { wet } else { own & (wet | !open) };
        Cover { body, line: line & body, under_line: under_line & body }
    }
}

/// One line of the target, from the left edge of a block.
struct Line<'a> {
    pixels: &'a mut [Pixel],
    left: i32,
    kernel: Kernel,
    /// What falls on these pixels, in the dark.
    light: Option<&'a [Pixel]>,
    /// Stands in for that where the pixels are turned.
    ambient: Color,
}

impl<'a> Line<'a> {
    #[inline]
    fn of(target: &'a mut Surface<'_>, pass: &Pass<'_>, block: Rect, y: i32) -> Self {
        let light = target.light.map(|light| light.from(block.x, y));
        let ambient = pass.scene.lighting.ambient.with_alpha(255);
        Self { pixels: target.row(y, block), left: block.x, kernel: pass.kernel, light, ambient }
    }

    /// Blends the pixels of `bits` in the stretch at `x`, each run from the source for its start.
    #[inline]
    fn blend<'s>(&mut self, x: i32, bits: u64, op: Op, source: impl Fn(Range<i32>) -> &'s [Pixel]) {
        for run in runs(bits).map(|run| x + run.start..x + run.end) {
            self.blend_run(run.clone(), op, source(run));
        }
    }

    #[inline]
    fn blend_run(&mut self, run: Range<i32>, op: Op, source: &[Pixel]) {
        let (target, width) = (&mut self.pixels[(run.start - self.left) as usize..], run.len());
        self.kernel.blit(
            op,
            Blocks { target, target_stride: 0, source, source_stride: 0, width, height: 1 },
        );
    }

    /// Mirrors a line that is all water, from the stretch at `first`. Neighbours with one shift go together.
    #[inline]
    fn mirror(&mut self, first: i32, ripple: &Ripple, op: Op, source: &Source<'_>) {
        let (mut x, right) = (first, self.left + self.pixels.len() as i32);
        let mut shift = ripple.shift(x);
        while x < right {
            let (start, own) = (x.max(self.left), shift);
            let moved = |end: i32| start + own..end.min(right) + own;
            loop {
                x += STRETCH;
                shift = ripple.shift(x);
                if x >= right || shift != own || !source.is_in_place(&moved(x + STRETCH)) {
                    break;
                }
            }
            self.blend_run(start..x.min(right), op, source.pixels(moved(x)));
        }
    }

    #[inline]
    fn paint_unlit(&mut self, x: i32, bits: u64, color: Color) {
        self.blend(x, bits, Op::Tinted(color.premultiplied()), |_| &WHITE_STRETCH);
    }

    #[inline(always)]
    fn paint(&mut self, x: i32, bits: u64, color: Color) {
        match (self.light, self.left) {
            _ if bits == 0 || color.a == 0 => {}
            (Some(light), left) => {
                self.blend(x, bits, Op::Tinted(color.premultiplied()), |run| {
                    &light[(run.start - left) as usize..]
                });
            }
            (None, _) => self.paint_unlit(x, bits, color.tinted(self.ambient)),
        }
    }
}

/// Draws the part of a reflector that is in `block`.
pub(super) fn lay(
    geometry: &Geometry<'_>,
    pass: &Pass<'_>,
    block: Rect,
    mirrored: Option<Mirrored<'_>>,
    target: &mut Surface<'_>,
) {
    let (reflector, swell) = (geometry.reflector, Swell::of(geometry, pass, block));
    for y in block.y..block.bottom() {
        let distance = geometry.distance(y);
        let ripple = Ripple::new(reflector.ripple, distance, pass.scene.tick);
        let strength = geometry.strength(distance);
        let body =
            reflector.shallow.lerp(reflector.deep, Fixed::ratio(distance, reflector.depth.max(1)));
        let tint = reflector.tint.faded(strength).faded(ripple.sheen()).premultiplied();
        // In the dark its own colour is lit, and the reflection has been already.
        let is_dark = pass.shine.is_some();
        let op = if is_dark {
            Op::Tinted(tint)
        } else {
            Op::Reflect { tint, body: body.premultiplied() }
        };
        let source = mirrored
            .filter(|_| strength > 0)
            .map(|it| it.line(geometry.source_line(distance, ripple.bob())));
        let glints = reflector.glints.faded((255 - distance.clamp(0, 85) * 3) as u8);

        let mut line = Line::of(target, pass, block, y);
        let first = block.x - (block.x + ripple.stagger()).rem_euclid(STRETCH);
        let wanted = |x: i32| bit_range(block.x - x..block.right() - x);
        let is_open_water = reflector.shape.is_none()
            && distance >= swell.distances.end
            && reflector.glare.a == 0
            && !is_dark;
        if let Some(source) = source.as_ref().filter(|_| is_open_water) {
            line.mirror(first, &ripple, op, source);
            for x in (first..block.right()).step_by(STRETCH as usize).take_while(|_| glints.a != 0)
            {
                line.paint(x, wanted(x) & bit_range(ripple.glint(x)), glints);
            }
            continue;
        }
        for x in (first..block.right()).step_by(STRETCH as usize) {
            let cover = swell.cover(geometry, x, y, wanted(x));
            if is_dark || source.is_none() {
                line.paint(x, cover.body, body);
            }
            if let Some(source) = &source {
                let shift = ripple.shift(x);
                line.blend(x, cover.body, op, |run| {
                    source.pixels(run.start + shift..run.end + shift)
                });
            }
            if reflector.glare.a != 0 {
                let slant = x.wrapping_sub(geometry.rect.x).wrapping_add(distance);
                line.paint(x, cover.body & GLARE.rotate_right(slant as u32), reflector.glare);
            }
            if glints.a != 0 {
                line.paint(x, cover.body & bit_range(ripple.glint(x)), glints);
            }
            line.paint(x, cover.line, reflector.line);
            line.paint(x, cover.under_line, reflector.line.faded(56));
            if is_dark {
                line.paint_unlit(x, cover.line, reflector.line.faded(LINE_IN_THE_DARK));
            }
        }
    }
    if reflector.has_waves() {
        lay_streaks(geometry, &swell, pass, block, target);
    }
    if reflector.foam.a != 0 && reflector.side() == Side::Top {
        lay_foam(geometry, &swell, pass, block, target);
    }
}

fn lay_streaks(
    geometry: &Geometry<'_>,
    swell: &Swell,
    pass: &Pass<'_>,
    block: Rect,
    target: &mut Surface<'_>,
) {
    let Some(lamps) = pass.shine.map(|shine| shine.lamps) else { return };
    for streak in lamps.lamps.iter().filter_map(|lamp| Streak::of(lamp, lamps, geometry.rect)) {
        for y in block.y.max(geometry.first + 1)..block.bottom().min(geometry.first + streak.length)
        {
            let (distance, mut line) = (geometry.distance(y), Line::of(target, pass, block, y));
            let ripple = Ripple::new(geometry.reflector.ripple, distance, pass.scene.tick);
            for (Range { start: x, end }, color) in streak.on_line(distance, &ripple) {
                let wanted = bit_range(block.x - x..end.min(block.right()) - x);
                let [r, g, b, _] = color.premultiplied();
                line.blend(
                    x,
                    swell.cover(geometry, x, y, wanted).body,
                    Op::Add([r, g, b, 0]),
                    |_| &WHITE_STRETCH,
                );
            }
        }
    }
}

fn lay_foam(
    geometry: &Geometry<'_>,
    swell: &Swell,
    pass: &Pass<'_>,
    block: Rect,
    target: &mut Surface<'_>,
) {
    let foam = geometry.reflector.foam;
    for y in (block.y..block.bottom()).filter(|&y| swell.distances.contains(&geometry.distance(y)))
    {
        let (bodies, mut line) =
            (Bodies::on_line(pass, block, y), Line::of(target, pass, block, y));
        for x in (block.x..block.right()).step_by(STRETCH as usize) {
            let cover =
                swell.cover(geometry, x, y, bodies.foam(x) & bit_range(0..block.right() - x));
            line.paint(x, cover.line, foam);
            line.paint(x, cover.under_line, foam.faded(170));
        }
    }
}
