//! A scene cut into pictures that a window can slide by fractions of a pixel.
//!
//! Neighbours in drawing order that move together share a plane. Every blend is a premultiplied
//! "over" or an addition, so stacking the planes gives the picture that one frame would hold. A blend
//! that mixes colours is the exception: it shares the first plane with all that is behind it.

use std::fmt;

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};

use super::order::{Entry, Item};
use super::{Content, Pass, Scene, Scratch};
use crate::raster::{Raster, limited};
use crate::{Color, View};

/// The last plane takes all that is left, fixed to the world.
const MOST_PLANES: usize = 16;

/// One picture of a stack.
#[derive(Clone, Default)]
pub struct Plane {
    raster: Raster,
    offset: Vector,
}

impl Plane {
    /// Its rows as premultiplied RGBA. Lay it on as `plane + below * (1 - alpha)`.
    pub fn pixels(&self) -> &[u8] {
        self.raster.pixels.as_flattened()
    }

    /// Its width and height, in screen pixels.
    pub fn size(&self) -> Size {
        self.raster.size
    }

    /// Where its top left goes, in screen pixels from the top left of the view.
    pub fn offset(&self) -> Vector {
        self.offset
    }
}

/// What [`Scene::draw_planes`] fills. Keep it from one frame to the next.
#[derive(Default)]
pub struct Planes {
    planes: Vec<Plane>,
    used: usize,
    scratch: Scratch,
}

impl Planes {
    /// An empty stack.
    pub fn new() -> Self {
        Self::default()
    }

    /// The planes, back to front. There are at most 16, and the first covers the whole view.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Plane> {
        self.planes[..self.used].iter()
    }

    /// Sets room aside for every plane, so that none allocates when it is first needed. Memory
    /// that is never written costs next to nothing.
    fn reserve(&mut self, view: &View) {
        let (rect, zoom) = (view.rect(), view.scale());
        let most = Size::new((rect.w + 1) * zoom, (rect.h + 1) * zoom).area().min(1 << 22) as usize;
        self.planes.resize_with(MOST_PLANES, Plane::default);
        for pixels in self.planes.iter_mut().map(|plane| &mut plane.raster.pixels) {
            pixels.reserve_exact(most.saturating_sub(pixels.len()));
        }
    }
}

impl Scene {
    /// Draws `view` for a window that has more pixels than the game.
    ///
    /// The world, parallax layers and sprites with a [`subpixel`](crate::Sprite::subpixel) each
    /// get an offset of their own, so that none wobbles as the view glides. When nothing is between
    /// pixels there is one plane, at no offset, with the bytes that [`draw`](Self::draw) gives.
    pub fn draw_planes(&self, view: impl Into<View>, planes: &mut Planes) {
        let mut view = view.into();
        view.size = limited(view.size);
        let whole = view.subpixel.floor();
        view.position += whole;
        view.subpixel -= whole.into();
        planes.reserve(&view);

        let Planes { planes, used, scratch } = planes;
        let (pass, desks) = Pass::begin(self, Content::Everything, view.rect(), scratch);
        let mut rest = pass.entries;
        let mixed = rest.iter().rposition(|entry| entry.blend(self).mixes()).map(|last| last + 1);
        *used = 0;
        while *used == 0 || !rest.is_empty() {
            let run = match (*used + 1, mixed) {
                (1, Some(count)) => {
                    let next = Run::first_of(&rest[count..], &pass, &view);
                    Run::fixed_to_world(
                        count + if next.drift == Vector::ZERO { next.count } else { 0 },
                    )
                }
                (MOST_PLANES, _) => Run::fixed_to_world(rest.len()),
                _ => Run::first_of(rest, &pass, &view),
            };
            let first = pass.entries.len() - rest.len();
            rest = &rest[run.count..];
            let mut area = covering(&view, run.drift);
            if let (Some(bounds), 1..) = (run.bounds, *used) {
                let Some(seen) = area.intersection(bounds) else { continue };
                area = seen;
            }
            let plane = &mut planes[*used];
            let zoom = view.scale();
            plane.offset =
                (Vector::from(area.position() - view.position) + run.drift - view.subpixel) * zoom;
            plane.raster.resize(Size::new(area.w * zoom, area.h * zoom));
            let under = if *used == 0 { self.background } else { Color::CLEAR };
            pass.draw_whole(
                first..first + run.count,
                under,
                (&mut plane.raster.pixels, area),
                desks,
            );
            plane.raster.magnify(area.w, zoom);
            *used += 1;
        }
    }
}

/// Entries in a row that move together.
struct Run {
    count: usize,
    /// How far they are from where whole pixels would put them.
    drift: Vector,
    /// What they can cover, if that is known.
    bounds: Option<Rect>,
}

impl Run {
    fn fixed_to_world(count: usize) -> Self {
        Self { count, drift: Vector::ZERO, bounds: None }
    }

    fn first_of(entries: &[Entry], pass: &Pass<'_>, view: &View) -> Self {
        let (mut shared, mut bounds, mut count) = (None, Rect::default(), 0);
        for entry in entries {
            let drift = drift(entry, pass, view);
            // What is out of view must not break a run.
            if let Some(seen) = entry.edges.within(covering(view, drift)) {
                if *shared.get_or_insert(drift) != drift {
                    break;
                }
                bounds = bounds.union(seen);
            }
            count += 1;
        }
        Self { count, drift: shared.unwrap_or_default(), bounds: Some(bounds) }
    }
}

fn drift(entry: &Entry, pass: &Pass<'_>, view: &View) -> Vector {
    match entry.item {
        // A layer glides from its place at this whole view to its place at the next, so it is on
        // the pixel grid whenever the view is.
        Item::Layer(index) => {
            let layer = &pass.scene.layers[index as usize];
            let step = layer.shift(pass.center + Point::new(1, 1)) - layer.shift(pass.center);
            Vector::new(view.subpixel.x * step.x, view.subpixel.y * step.y)
        }
        Item::Sprite(index) => pass.scene.sprites.all()[index as usize].subpixel,
        Item::Block(_) | Item::Reflector(_) => Vector::ZERO,
    }
}

/// The world pixels that fill the view once they are moved by `drift`.
fn covering(view: &View, drift: Vector) -> Rect {
    let (corner, rect) = (view.subpixel - drift, view.rect());
    let extra = |at: Fixed| i32::from(at.fract() != Fixed::ZERO);
    Rect::at(
        rect.position() + corner.floor(),
        Size::new(rect.w + extra(corner.x), rect.h + extra(corner.y)),
    )
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Plane({}x{} at {:?})", self.size().w, self.size().h, self.offset)
    }
}

impl fmt::Debug for Planes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
