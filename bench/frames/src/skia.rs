//! The scene in tiny-skia: the cached tiles are copied, and the water is a flipped copy.

use pixelpond_render::{Frame, Image};
use tiny_skia::{IntSize, Pixmap, PixmapPaint, PixmapRef, Transform};

use crate::stage::{SPRITE, Stage};

pub struct Skia<'a> {
    stage: &'a Stage,
    tiles: Vec<u8>,
    pictures: Vec<Pixmap>,
    above_water: Vec<u8>,
    pub screen: Pixmap,
}

impl<'a> Skia<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        let side = SPRITE as u32;
        let premultiplied = |bytes: &Vec<u8>| {
            let mut frame = Frame::new(SPRITE, SPRITE);
            frame.image(&Image::from_rgba(side, side, bytes).unwrap(), (0, 0));
            Pixmap::from_vec(frame.pixels().to_vec(), IntSize::from_wh(side, side).unwrap())
                .unwrap()
        };
        Self {
            stage,
            tiles: stage.flattened_tiles(),
            pictures: stage.pictures.iter().map(premultiplied).collect(),
            above_water: Vec::new(),
            screen: Pixmap::new(stage.view.w as u32, stage.view.h as u32).unwrap(),
        }
    }

    pub fn draw_dry(&mut self) {
        self.screen.data_mut().copy_from_slice(&self.tiles);
        let paint = PixmapPaint::default();
        for &(kind, at) in &self.stage.sprites {
            self.screen.draw_pixmap(
                at.x,
                at.y,
                self.pictures[kind].as_ref(),
                &paint,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn draw(&mut self) {
        self.draw_dry();
        let (surface, width) = (self.stage.surface(), self.screen.width());
        let depth = self.stage.view.h - surface;
        let rows = self.screen.data().chunks(width as usize * 4).take(surface as usize);
        self.above_water.clear();
        rows.rev().take(depth as usize).for_each(|row| self.above_water.extend_from_slice(row));
        let flipped = PixmapRef::from_bytes(&self.above_water, width, depth as u32).unwrap();
        let paint = PixmapPaint { opacity: 0.5, ..PixmapPaint::default() };
        self.screen.draw_pixmap(0, surface, flipped, &paint, Transform::identity(), None);
    }
}
