//! One drawing of a scene: its things in order, painted onto any rectangle of the world.
//!
//! Each pixel depends only on its place in the world, never on the rectangle being painted. That
//! is what lets a reflector paint the scene again, and what makes every view agree with every other.

use std::ops::Range;

use pixelpond_geom::{Point, Rect};

use super::order::{Entry, Item, Order};
use super::scratch::{Desk, Scratch, Spare};
use super::{Content, Scene, in_reach, reflection};
use crate::area::{Edges, pieces};
use crate::bits::{bits_where, set_bits};
use crate::canvas::{Blender, Canvas, Illumination, Paint};
use crate::kernel::{Kernel, Pixel};
use crate::layer::Stack;
use crate::light::{Lamps, Setting};
use crate::{Blend, Color, Reflector};

/// A band of this many pixels fits a second-level cache, with room for the pictures drawn on it.
const BAND_PIXELS: u64 = 128 * 1024;
const FEWEST_BAND_ROWS: i32 = 32;

/// The light of a pass in the dark.
#[derive(Clone, Copy)]
pub(crate) struct Shine<'a> {
    pub lamps: &'a Lamps,
    light: Illumination<'a>,
    lit_together: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Pass<'a> {
    pub scene: &'a Scene,
    pub entries: &'a [Entry],
    pub(super) reflectors: &'a [usize],
    pub kernel: Kernel,
    pub shine: Option<Shine<'a>>,
    /// The centre of the real view, which places the parallax layers in reflections too.
    pub center: Point,
    /// The entry of the reflector for which this pass draws.
    seen_in: Option<usize>,
    /// Whether that reflector's canvas holds all that is behind it. A window's upper planes do not.
    holds_all_behind: bool,
    /// Other rows of the frame, which hold all the entries before this one.
    above: Option<(Picture<'a>, usize)>,
}

/// Pixels that are only read, and the rectangle of the world that they stand for.
#[derive(Clone, Copy)]
pub(crate) struct Picture<'a> {
    pub pixels: &'a [Pixel],
    pub area: Rect,
}

impl<'a> Picture<'a> {
    /// Its pixels from a point on.
    #[inline]
    pub fn from(self, x: i32, y: i32) -> &'a [Pixel] {
        &self.pixels
            [(y - self.area.y) as usize * self.area.w as usize + (x - self.area.x) as usize..]
    }
}

impl<'a> Pass<'a> {
    pub fn begin(
        scene: &'a Scene,
        content: Content,
        view: Rect,
        scratch: &'a mut Scratch,
    ) -> (Self, &'a mut [Desk]) {
        let Scratch { order, lamps, light, desks } = scratch;
        desks.iter_mut().for_each(|desk| desk.prepare(scene));
        order.update(scene, content, view);
        let Order { entries, reflectors, seen, lit_together } = order;
        let kernel = Kernel::current();
        let shine = scene.lighting.is_on().then(|| {
            let Scene { lighting, occluders, tick, .. } = scene;
            let setting = Setting {
                lighting,
                occluders,
                tick: *tick,
                has_water: !scene.reflectors.is_empty(),
            };
            lamps.update(if in_reach(view) { &scene.lights } else { &[] }, setting, *seen);
            // A window's planes reach a little past the view, and so do ripples.
            let light = light.fill(view.grown(2, 2), scene.lighting.ambient, lamps, kernel);
            Shine { lamps, light, lit_together: *lit_together }
        });
        let pass = Self {
            shine,
            scene,
            entries,
            reflectors,
            kernel,
            center: view.center(),
            seen_in: None,
            holds_all_behind: false,
            above: None,
        };
        (pass, desks)
    }

    pub fn canvas<'b>(
        &self,
        pixels: &'b mut [Pixel],
        area: Rect,
        gather: &'b mut [Pixel],
    ) -> Canvas<'b> {
        Canvas::new(pixels, area, Blender::Premultiplied(self.kernel), gather)
    }

    /// Whether, in `area`, the reflector sees what is behind it just as its canvas shows it.
    pub fn reflects_all_behind(&self, area: Rect) -> bool {
        let differs = |entry: &Entry| !entry.reflects || matches!(entry.item, Item::Reflector(_));
        let behind = &self.entries[..self.seen_in.unwrap_or(0)];
        let area = Edges::of(area);
        self.holds_all_behind
            && !behind.iter().any(|entry| differs(entry) && entry.edges.overlaps(area))
    }

    /// For the rows under those of `picture`, which holds the entries before `first`.
    pub(super) fn under(&self, picture: Picture<'a>, first: usize) -> Self {
        Self { above: Some((picture, first)), ..*self }
    }

    /// The part of `area` that the frame's upper rows hold as this pass sees it, and the entries that are
    /// yet to be drawn on that, unless none of those shows there.
    pub fn held_above(&self, area: Rect) -> Option<(Picture<'a>, Rect, Option<Range<usize>>)> {
        let (picture, first) = self.above?;
        let shared = area.intersection(picture.area)?;
        let is_there = |entry: &Entry| entry.edges.overlaps(Edges::of(shared));
        let mut rest =
            (first..).zip(&self.entries[first..]).filter(|it| Some(it.0) != self.seen_in);
        let rest =
            rest.any(|(_, it)| self.sees(it) && is_there(it)).then_some(first..self.entries.len());
        (!self.entries[..first].iter().any(|it| !it.reflects && is_there(it)))
            .then_some((picture, shared, rest))
    }

    /// Draws the sprites that are behind the reflector and hide what is behind them, unlit.
    pub fn draw_bodies(&self, canvas: &mut Canvas<'_>) {
        let area = Edges::of(canvas.clip);
        for entry in &self.entries[..self.seen_in.unwrap_or(0)] {
            if entry.edges.overlaps(area)
                && let Item::Sprite(index) = entry.item
                && entry.blend(self.scene) == Blend::Normal
            {
                self.scene.sprites.all()[index as usize].draw(
                    canvas,
                    self.scene.tick,
                    Paint::PLAIN,
                );
            }
        }
    }

    /// The entries in front of the reflector.
    pub fn in_front(&self) -> Range<usize> {
        self.seen_in.map_or(0, |own| own + 1)..self.entries.len()
    }

    /// Draws some of the entries, over `under` or else over what the canvas holds. If they start
    /// with the first entry, `under` is the background.
    pub fn draw(
        &self,
        entries: Range<usize>,
        under: Option<Color>,
        canvas: &mut Canvas<'_>,
        spare: &mut Spare<'_>,
    ) {
        let holds_all_behind = entries.start == 0 && under.is_some();
        let entries = if in_reach(canvas.clip) { entries } else { 0..0 };
        self.draw_over(holds_all_behind, entries, under, canvas, spare);
    }

    /// The same, on a canvas that may hold all the entries before these.
    pub(super) fn draw_over(
        &self,
        holds_all_behind: bool,
        entries: Range<usize>,
        under: Option<Color>,
        canvas: &mut Canvas<'_>,
        spare: &mut Spare<'_>,
    ) {
        if canvas.clip.is_empty() {
            return;
        }
        let Some(mut shine) = self.shine else {
            return Self { holds_all_behind, ..*self }
                .draw_around_reflectors(entries, under, canvas, spare);
        };
        let mut light_maps = &mut *spare.light_maps;
        if !shine.light.area.contains_rect(canvas.clip) {
            let Some((own, rest)) = light_maps.split_first_mut() else { return };
            shine.light =
                own.fill(canvas.clip, self.scene.lighting.ambient, shine.lamps, self.kernel);
            light_maps = rest;
        }
        let split = shine.lit_together.clamp(entries.start, entries.end);
        let shade =
            (holds_all_behind && under.is_some() || split > entries.start).then_some(shine.light);
        self.draw_in_bands(
            &self.entries[entries.start..split],
            under,
            shade,
            canvas,
            spare.behind_holes,
        );
        let spare =
            &mut Spare { behind_holes: spare.behind_holes, blocks: spare.blocks, light_maps };
        let pass = Pass { shine: Some(shine), holds_all_behind, ..*self };
        pass.draw_around_reflectors(
            split..entries.end,
            None,
            &mut canvas.lit_by(shine.light),
            spare,
        );
    }

    fn draw_around_reflectors(
        &self,
        mut rest: Range<usize>,
        mut under: Option<Color>,
        canvas: &mut Canvas<'_>,
        spare: &mut Spare<'_>,
    ) {
        loop {
            let reflector = self.first_reflector(rest.clone(), canvas.clip);
            let before = rest.start..reflector.map_or(rest.end, |(place, _)| place);
            self.draw_in_bands(
                &self.entries[before],
                under.take(),
                None,
                canvas,
                spare.behind_holes,
            );
            let Some((place, reflector)) = reflector else { return };
            reflection::draw(reflector, &Self { seen_in: Some(place), ..*self }, canvas, spare);
            rest.start = place + 1;
        }
    }

    #[inline]
    pub(super) fn sees(&self, entry: &Entry) -> bool {
        entry.reflects || self.seen_in.is_none()
    }

    fn first_reflector(&self, among: Range<usize>, area: Rect) -> Option<(usize, &'a Reflector)> {
        let from = self.reflectors.partition_point(|&place| place < among.start);
        let mut places = self.reflectors[from..].iter().take_while(|&&place| place < among.end);
        let area = Edges::of(area);
        let &place = places.find(|&&place| {
            let entry = &self.entries[place];
            entry.edges.overlaps(area) && self.sees(entry) && self.seen_in != Some(place)
        })?;
        match self.entries[place].item {
            Item::Reflector(index) => Some((place, &self.scene.reflectors[index as usize])),
            _ => None,
        }
    }

    /// Finishes one band of rows before the next, so that its pixels stay in the processor's cache.
    fn draw_in_bands(
        &self,
        entries: &[Entry],
        under: Option<Color>,
        shade: Option<Illumination<'_>>,
        canvas: &mut Canvas<'_>,
        behind_holes: &mut Vec<Pixel>,
    ) {
        let clip = canvas.clip;
        let bands = clip.size().area().div_ceil(BAND_PIXELS);
        let rows = ((clip.h as u64).div_ceil(bands) as i32).max(FEWEST_BAND_ROWS);
        for band in pieces(clip, clip.w, rows) {
            canvas.clip = band;
            let (area, mut entries, mut under) = (Edges::of(band), entries, under);
            // Layers come first as a rule, and only those are stacked.
            while let [first @ Entry { item: Item::Layer(_), .. }, rest @ ..] = entries {
                match self.stack(entries).filter(|it| it.len() > 1 || under.is_some()) {
                    Some(stack) => {
                        stack.draw(canvas, under.take(), self.scene.tick);
                        entries = &entries[stack.len()..];
                    }
                    None => {
                        under.take().into_iter().for_each(|color| canvas.clear(color));
                        if self.sees(first) && first.edges.overlaps(area) {
                            self.draw_item(first.item, canvas, behind_holes);
                        }
                        entries = rest;
                    }
                }
            }
            under.into_iter().for_each(|color| canvas.clear(color));
            for group in entries.chunks(64) {
                let near = set_bits(bits_where(group, |entry| entry.edges.overlaps(area)));
                for entry in near.map(|index| &group[index]).filter(|entry| self.sees(entry)) {
                    self.draw_item(entry.item, canvas, behind_holes);
                }
            }
            shade.into_iter().for_each(|light| canvas.shade(light));
        }
        canvas.clip = clip;
    }

    /// The first of `entries`, as far as they are tile layers that can be drawn together.
    fn stack(&self, entries: &[Entry]) -> Option<Stack<'a>> {
        let layer = |entry: &Entry| match entry.item {
            Item::Layer(index) if self.sees(entry) => Some(&self.scene.layers[index as usize]),
            _ => None,
        };
        Stack::of(
            entries
                .iter()
                .map_while(layer)
                .take_while(|it| !it.diggable || self.scene.holes.is_empty()),
            self.center,
        )
    }

    #[inline(always)]
    fn draw_item(&self, item: Item, canvas: &mut Canvas<'_>, behind_holes: &mut Vec<Pixel>) {
        let scene = self.scene;
        match item {
            Item::Layer(index) => {
                let layer = &scene.layers[index as usize];
                let shift = layer.shift(self.center);
                let draw = |canvas: &mut Canvas<'_>| layer.draw(canvas, shift, scene.tick);
                match layer.diggable {
                    true => scene.holes.spare(canvas, behind_holes, draw),
                    false => draw(canvas),
                }
            }
            Item::Sprite(index) => {
                scene.sprites.all()[index as usize].draw(canvas, scene.tick, Paint::PLAIN);
            }
            Item::Block(index) => {
                let block = &scene.blocks[index as usize];
                canvas.fill(block.rect, Paint::PLAIN.with(block.color, block.blend));
            }
            // Only the one that this pass draws for, which does not see itself.
            Item::Reflector(_) => {}
        }
    }
}
