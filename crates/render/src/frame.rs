//! The pixel buffer that is drawn into.

use std::fmt;

use pixelpond_geom::{Point, Rect, Size};

use crate::canvas::{Blender, Canvas};
use crate::kernel::Kernel;
use crate::raster::{Raster, limited};
use crate::scene::{Pass, Scratch};
use crate::{Color, Content, Image, Scene, View};

/// A picture being drawn, with the working memory that drawing needs. Keep it from one frame to
/// the next, and drawing allocates nothing.
pub struct Frame {
    pub(crate) raster: Raster,
    pub(crate) scratch: Scratch,
}

impl Frame {
    /// A clear frame. Each side is held to the range from 0 to
    /// [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn new(width: i32, height: i32) -> Self {
        let size = limited(Size::new(width, height));
        let raster = Raster { pixels: vec![[0; 4]; size.area() as usize], size };
        Self { raster, scratch: Scratch::default() }
    }

    /// Has [`Scene::draw`] share a large view among this many threads, of rayon's pool, in place of
    /// one. The pixels are the same, but each frame then allocates a little.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) {
        self.scratch.desks.resize_with(threads.clamp(1, 64), Default::default);
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.raster.size
    }

    /// Its rows as red, green, blue and alpha, with the colours multiplied by the alpha.
    pub fn pixels(&self) -> &[u8] {
        self.raster.pixels.as_flattened()
    }

    /// The colour at `x`, `y`; clear outside.
    pub fn get(&self, x: i32, y: i32) -> Color {
        if !Rect::from(self.size()).contains(Point::new(x, y)) {
            return Color::CLEAR;
        }
        Color::from_premultiplied(self.raster.pixels[(y * self.size().w + x) as usize])
    }

    /// Its rows with straight alpha, as picture files store them.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.clone().into_rgba()
    }

    /// As [`to_rgba`](Self::to_rgba), without the copy.
    pub fn into_rgba(self) -> Vec<u8> {
        let mut pixels = self.raster.pixels;
        for pixel in &mut pixels {
            *pixel = Color::from_premultiplied(*pixel).into();
        }
        pixels.into_flattened()
    }

    /// A copy that can be drawn as a sprite or a tile.
    pub fn to_image(&self) -> Image {
        Image::generated(self.size(), |x, y| self.get(x, y).premultiplied())
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        self.canvas().clear(color);
    }

    /// A canvas in screen coordinates.
    pub(crate) fn canvas(&mut self) -> Canvas<'_> {
        let (area, blender) = (self.size().into(), Blender::Premultiplied(Kernel::current()));
        Canvas::new(&mut self.raster.pixels, area, blender, &mut self.scratch.desks[0].gather)
    }
}

impl Scene {
    /// Draws everything in `view`, at whole pixels. The frame takes the view's size, up to
    /// [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn draw(&self, view: impl Into<View>, frame: &mut Frame) {
        self.draw_only(Content::Everything, view, frame);
    }

    /// As [`draw`](Self::draw), with a choice of what to draw.
    pub fn draw_only(&self, content: Content, view: impl Into<View>, frame: &mut Frame) {
        let mut view = view.into();
        view.size = limited(view.size);
        frame.raster.resize(view.size);
        let (pass, desks) = Pass::begin(self, content, view.rect(), &mut frame.scratch);
        pass.draw_whole(
            0..pass.entries.len(),
            self.background,
            (&mut frame.raster.pixels, view.rect()),
            desks,
        );
        frame.raster.magnify(view.rect().w, view.scale());
    }

    /// Draws `area` straight into another's `pixels`, which are then as a [`Frame`]'s. `working` only
    /// lends its working memory.
    ///
    /// # Panics
    /// Unless there is one pixel for each of `area`, and that is no larger than a frame can be.
    #[doc(hidden)]
    pub fn draw_into(&self, area: Rect, pixels: &mut [[u8; 4]], working: &mut Frame) {
        assert!(limited(area.size()) == area.size() && area.size().area() == pixels.len() as u64);
        let (pass, desks) = Pass::begin(self, Content::Everything, area, &mut working.scratch);
        pass.draw_whole(0..pass.entries.len(), self.background, (pixels, area), desks);
    }
}

impl Clone for Frame {
    fn clone(&self) -> Self {
        Self { raster: self.raster.clone(), scratch: Scratch::default() }
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.raster == other.raster
    }
}

impl Eq for Frame {}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}x{})", self.size().w, self.size().h)
    }
}
