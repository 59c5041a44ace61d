//! A clipped window onto a pixel buffer, and the ways to put a picture on it.

mod lit;
mod mix;
mod straight;

use pixelpond_geom::{Flip, Point, Rect, Size, Transform};

pub(crate) use self::lit::Illumination;
use crate::area::pieces;
use crate::image::Survey;
use crate::kernel::{Blocks, Kernel, Op, Pixel};
use crate::{Blend, Color, Image};

/// The size of the buffer in which flipped and turned pixels are lined up before a blit.
pub(crate) const GATHER_PIXELS: usize = 4096;

/// What is done to a picture's colours on the way to the canvas.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub tint: Color,
    pub opacity: u8,
    pub blend: Blend,
}

impl Paint {
    pub const PLAIN: Self = Self { tint: Color::WHITE, opacity: 255, blend: Blend::Normal };

    /// This paint of a layer, with that of one thing in the layer.
    #[inline]
    pub fn with(self, tint: Color, blend: Blend) -> Self {
        let blend = if blend == Blend::Normal { self.blend } else { blend };
        let tint = if tint == Color::WHITE { self.tint } else { self.tint.tinted(tint) };
        Self { tint, blend, ..self }
    }

    /// The blend to run, given the cheapest one for the untinted picture.
    #[inline]
    fn op(self, untinted: Op) -> Op {
        if self == Self::PLAIN {
            return untinted;
        }
        let [r, g, b, a] = self.faded_tint();
        match self.blend {
            // Light hides nothing, so it leaves the alpha for planes below to show through.
            Blend::Add => Op::Add([r, g, b, 0]),
            _ => Op::Tinted([r, g, b, a]),
        }
    }

    #[inline]
    fn faded_tint(self) -> Pixel {
        self.tint.faded(self.opacity).premultiplied()
    }
}

/// How a canvas stores and blends its pixels.
#[derive(Clone, Copy)]
pub(crate) enum Blender {
    Premultiplied(Kernel),
    Straight,
}

/// A buffer and the rectangle that it stands for.
pub(crate) struct Surface<'a> {
    pub pixels: &'a mut [Pixel],
    pub area: Rect,
    pub blender: Blender,
    /// What falls on each thing as it is drawn. It covers the clip.
    pub light: Option<Illumination<'a>>,
}

impl Surface<'_> {
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.area.y) as usize * self.area.w as usize + (x - self.area.x) as usize
    }

    fn borrowed(&mut self) -> Surface<'_> {
        Surface { pixels: self.pixels, ..*self }
    }

    pub fn row(&mut self, y: i32, within: Rect) -> &mut [Pixel] {
        let start = self.index(within.x, y);
        &mut self.pixels[start..][..within.w as usize]
    }

    #[inline(always)]
    fn put(&mut self, rect: Rect, source: (&[Pixel], usize), paint: Paint, untinted: Op) {
        if self.light.is_some() && paint.blend == Blend::Normal {
            return self.put_lit(rect, source, paint, untinted);
        }
        self.put_as_is(rect, source, paint, untinted);
    }

    #[inline(always)]
    fn put_as_is(
        &mut self,
        rect: Rect,
        (source, source_stride): (&[Pixel], usize),
        paint: Paint,
        untinted: Op,
    ) {
        let start = self.index(rect.x, rect.y);
        let (target, target_stride) = (&mut self.pixels[start..], self.area.w as usize);
        // Made anew in each arm: one that the arms share is copied, which stalls the processor.
        let blocks = move |target| Blocks {
            target,
            target_stride,
            source,
            source_stride,
            width: rect.w as usize,
            height: rect.h as usize,
        };
        match self.blender {
            Blender::Premultiplied(_) if paint.blend.mixes() => {
                mix::blit(paint.blend, paint.faded_tint(), &mut blocks(target));
            }
            Blender::Premultiplied(kernel) => kernel.blit(paint.op(untinted), blocks(target)),
            Blender::Straight => straight::blit(paint, blocks(target)),
        }
    }
}

/// The part of an image that is not clear, ready to be drawn unflipped in many places.
#[derive(Clone, Copy)]
pub(crate) struct Stamp<'a> {
    pixels: &'a [Pixel],
    stride: usize,
    x: i64,
    y: i64,
    size: Size,
    op: Op,
}

impl<'a> Stamp<'a> {
    #[inline]
    pub fn of(image: &'a Image, offset: Point) -> Self {
        let &Survey { bounds, op } = image.survey();
        let [x, y] =
            [(offset.x, bounds.x), (offset.y, bounds.y)].map(|(a, b)| i64::from(a) + i64::from(b));
        Self {
            pixels: image.pixels_from(bounds.position()),
            stride: image.stride(),
            x,
            y,
            size: bounds.size(),
            op,
        }
    }
}

pub(crate) struct Canvas<'a> {
    pub surface: Surface<'a>,
    /// Nothing is drawn outside this. It lies within the surface's area.
    pub clip: Rect,
    pub gather: &'a mut [Pixel],
}

impl<'a> Canvas<'a> {
    pub fn new(
        pixels: &'a mut [Pixel],
        area: Rect,
        blender: Blender,
        gather: &'a mut [Pixel],
    ) -> Self {
        Self { surface: Surface { pixels, area, blender, light: None }, clip: area, gather }
    }

    /// The same pixels, clipped further, for drawing things that are moved by `shift`.
    pub fn within(&mut self, clip: Rect, shift: Point) -> Option<Canvas<'_>> {
        let clip = self.clip.intersection(clip)?.moved(-shift);
        let Surface { pixels, area, blender, mut light } = self.surface.borrowed();
        light.iter_mut().for_each(|light| light.area = light.area.moved(-shift));
        let surface = Surface { pixels, area: area.moved(-shift), blender, light };
        Some(Canvas { surface, clip, gather: self.gather })
    }

    /// Sets every pixel in the clip, whatever was there.
    pub fn clear(&mut self, color: Color) {
        self.clear_part(self.clip, color);
    }

    /// The same for a part of the clip.
    pub fn clear_part(&mut self, rect: Rect, color: Color) {
        if !rect.is_empty() {
            self.spread(rect, color.premultiplied(), Paint::PLAIN);
        }
    }

    pub fn fill(&mut self, rect: Rect, paint: Paint) {
        let Some(rect) = rect.intersection(self.clip) else { return };
        if paint.tint.a & paint.opacity == 255 && paint.blend == Blend::Normal {
            self.spread(rect, paint.tint.into(), Paint::PLAIN);
        } else {
            self.spread(rect, [255; 4], paint);
        }
    }

    /// Draws as if from an opaque picture that is `pixel` all over.
    fn spread(&mut self, rect: Rect, pixel: Pixel, paint: Paint) {
        let width = rect.w.min(GATHER_PIXELS as i32);
        self.gather[..width as usize].fill(pixel);
        for strip in pieces(rect, width, rect.h) {
            self.surface.put(strip, (self.gather, 0), paint, Op::Copy);
        }
    }

    /// Draws `image` with the top left of its flipped rectangle at `position`.
    #[inline]
    pub fn image(&mut self, image: &Image, position: Point, flip: Flip, paint: Paint) {
        if flip != Flip::NONE {
            return self.flipped(image, position, flip, paint);
        }
        self.stamp(&Stamp::of(image, Point::ZERO), position.x.into(), position.y.into(), paint);
    }

    #[inline]
    pub fn stamp(&mut self, stamp: &Stamp<'_>, x: i64, y: i64, paint: Paint) {
        let (x, y, clip) = (x + stamp.x, y + stamp.y, self.clip);
        let (left, top) = (x.max(clip.x.into()), y.max(clip.y.into()));
        let width = (x + i64::from(stamp.size.w)).min(i64::from(clip.x) + i64::from(clip.w)) - left;
        let height = (y + i64::from(stamp.size.h)).min(i64::from(clip.y) + i64::from(clip.h)) - top;
        if width > 0 && height > 0 {
            let source = &stamp.pixels[(top - y) as usize * stamp.stride + (left - x) as usize..];
            let rect = Rect::new(left as i32, top as i32, width as i32, height as i32);
            self.surface.put(rect, (source, stamp.stride), paint, stamp.op);
        }
    }

    fn flipped(&mut self, image: &Image, position: Point, flip: Flip, paint: Paint) {
        let (survey, size) = (image.survey(), image.size());
        if survey.bounds.is_empty() {
            return;
        }
        let Rect { x, y, w, h } = survey.bounds;
        let corner = |x, y| Rect::at(flip.apply(Point::new(x, y), size), (1, 1).into());
        let bounds = corner(x, y).union(corner(x + w - 1, y + h - 1));
        let Some(rect) = bounds.moved(position).intersection(self.clip) else { return };
        let width = rect.w.min(GATHER_PIXELS as i32);
        for piece in pieces(rect, width, GATHER_PIXELS as i32 / width) {
            gather_flipped(image, piece.moved(-position), flip, self.gather);
            self.surface.put(piece, (self.gather, piece.w as usize), paint, survey.op);
        }
    }

    pub fn transformed(
        &mut self,
        image: &Image,
        position: Point,
        transform: &Transform,
        paint: Paint,
    ) {
        let sampler = transform.sampler(image.size());
        let Some(rect) = sampler.bounds().moved(position).intersection(self.clip) else { return };
        let survey = image.survey();
        let all_opaque = matches!(survey.op, Op::Copy) && survey.bounds.size() == image.size();
        let op = if all_opaque { Op::Copy } else { Op::Over };
        let (source, stride) = (image.pixels_from(Point::ZERO), image.stride());
        for line in pieces(rect.moved(-position), GATHER_PIXELS as i32, 1) {
            let row = sampler.row(line.y, line.x..line.right());
            let columns = row.columns();
            if columns.is_empty() {
                continue;
            }
            for (slot, from) in self.gather.iter_mut().zip(row) {
                *slot = source[from.y as usize * stride + from.x as usize];
            }
            let run = Rect::from_edges(columns.start, line.y, columns.end, line.y + 1);
            self.surface.put(run.moved(position), (self.gather, 0), paint, op);
        }
    }
}

/// Copies `part` of the flipped image into `rows`, tightly packed.
fn gather_flipped(image: &Image, part: Rect, flip: Flip, rows: &mut [Pixel]) {
    let (size, width) = (image.size(), part.w as usize);
    // A flipped row is a row or a column of the image, read in one direction or the other.
    let lowest_x = if flip.horizontal { part.right() - 1 } else { part.x };
    for (y, row) in (part.y..part.bottom()).zip(rows.chunks_exact_mut(width)) {
        let line = image.pixels_from(flip.source(Point::new(lowest_x, y), size));
        let copy = |(slot, pixel): (&mut Pixel, &Pixel)| *slot = *pixel;
        match (flip.diagonal, flip.horizontal) {
            (false, false) => row.copy_from_slice(&line[..width]),
            (false, true) => row.iter_mut().zip(line[..width].iter().rev()).for_each(copy),
            (true, false) => row.iter_mut().zip(line.iter().step_by(image.stride())).for_each(copy),
            (true, true) => {
                row.iter_mut().rev().zip(line.iter().step_by(image.stride())).for_each(copy)
            }
        }
    }
}
