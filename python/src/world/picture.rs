//! A level drawn straight into a surface's memory, with a game's own sprites and lights in it.

use std::collections::HashMap;

use pixelpond_geom::{Hasher, Point, Rect, Size, StableHash};
use pixelpond_level::Level;
use pixelpond_render::{Color, Frame, Image, Light, MAX_SIDE};
use pixelpond_rules::{Controls, Event, Rules, Stage, Status};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Any, point};
use crate::pygame;
use crate::surface::Surface;

/// What a game adds to one picture. As rules it is a game in which nothing ever happens.
#[derive(Clone)]
pub struct Props {
    status: Status,
    sprites: Vec<(Image, Point)>,
    lights: Vec<Light>,
    ambient: Option<Color>,
}

fn color_of(color: &Any<'_>) -> PyResult<Color> {
    let color = pygame::color(color.py())?.call1((color,))?;
    Ok(Color::rgb(
        color.get_item(0)?.extract()?,
        color.get_item(1)?.extract()?,
        color.get_item(2)?.extract()?,
    ))
}

fn image_of(surface: &Any<'_>) -> PyResult<Image> {
    let (width, height) = Surface::of(surface, "a sprite")?.size()?;
    let image = Image::from_rgba(width as u32, height as u32, pygame::rgba_of(surface)?.as_bytes());
    image.map_err(|error| PyValueError::new_err(error.to_string()))
}

fn each<'py>(items: Option<&Any<'py>>) -> PyResult<Vec<Any<'py>>> {
    items.map_or(Ok(Vec::new()), |items| items.try_iter()?.collect())
}

impl Props {
    pub fn read(
        level: &Level,
        sprites: Option<&Any<'_>>,
        lights: Option<&Any<'_>>,
        ambient: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let mut props = Self { ambient: ambient.map(color_of).transpose()?, ..Self::start(level) };
        let (mut images, sprites) = (HashMap::new(), each(sprites)?);
        for sprite in &sprites {
            let (surface, place) = (sprite.get_item(0)?, sprite.get_item(1)?);
            let corner = point(&place, "a sprite's position").or_else(|error| {
                crate::arguments::rect(&place, "").map(Rect::position).map_err(|_| error)
            })?;
            let address = surface.as_ptr().addr();
            if let std::collections::hash_map::Entry::Vacant(slot) = images.entry(address) {
                slot.insert((image_of(&surface)?, surface));
            }
            props.sprites.push((images[&address].0.clone(), corner));
        }
        for light in each(lights)? {
            let (center, radius) = (
                point(&light.get_item(0)?, "a light's centre")?,
                light.get_item(1)?.extract::<f64>()?,
            );
            props.lights.push(Light::new(center, radius as i32, color_of(&light.get_item(2)?)?));
        }
        Ok(props)
    }
}

impl StableHash for Props {
    fn hash_into(&self, _: &mut Hasher) {}
}

impl Rules for Props {
    fn start(level: &Level) -> Self {
        Self {
            status: Status::from(&level.hero()),
            sprites: Vec::new(),
            lights: Vec::new(),
            ambient: None,
        }
    }

    fn step(&mut self, _: &[Controls], _: &mut Vec<Event>) {}

    fn status(&self) -> Status {
        self.status
    }

    fn draw(&self, stage: &mut Stage) {
        let room = stage.level().ambient_at(self.status.body.center());
        let ambient = &mut stage.scene_mut().lighting.ambient;
        *ambient = self.ambient.or(room).unwrap_or(*ambient);
        self.sprites.iter().for_each(|(image, corner)| _ = stage.image(image, *corner));
        self.lights.iter().for_each(|light| stage.light(*light));
    }
}

pub struct Painter {
    stage: Stage,
    frame: Frame,
}

impl Painter {
    pub fn new(level: &Level) -> Self {
        Self { stage: Stage::new(level), frame: Frame::new(0, 0) }
    }

    pub fn draw(
        &mut self,
        surface: &Any<'_>,
        position: Point,
        tick: u32,
        mut props: Props,
    ) -> PyResult<()> {
        let surface = Surface::of(surface, "surface")?;
        let (channels, mut grid) = (surface.channels()?, surface.pixels()?);
        let is_bgra = match channels {
            [0xff, 0xff00, 0xff_0000, _] if grid.item_bytes == 4 => false,
            [0xff_0000, 0xff00, 0xff, _] if grid.item_bytes == 4 => true,
            _ => {
                return Err(PyValueError::new_err(
                    "the surface must have 32 bits a pixel, in the order RGBA or BGRA",
                ));
            }
        };
        let (size, step) = (Size::new(grid.line_items as i32, grid.lines as i32), grid.step);
        if size.w.max(size.h) > MAX_SIDE {
            return Err(PyValueError::new_err(format!(
                "the surface must have at most {MAX_SIDE} pixels a side"
            )));
        }
        if size.is_empty() {
            return Ok(());
        }
        let (area, row_bytes) = (Rect::at(position, size), 4 * grid.line_items);
        // The room in the middle of the picture decides how dark it is.
        props.status.body = Rect::at(
            self.stage.level().world_bounds().intersection(area).unwrap_or(area).center(),
            Size::new(1, 1),
        );
        self.stage.snap(&props, tick.into());
        self.stage.compose(&props, area);
        let (scene, bytes) = (self.stage.scene_mut(), grid.bytes_mut());
        if step == row_bytes {
            scene.draw_into(area, bytes.as_chunks_mut().0, &mut self.frame);
        } else {
            // The rows of a subsurface have other pixels between them.
            scene.draw(area, &mut self.frame);
            bytes
                .chunks_mut(step)
                .zip(self.frame.pixels().chunks(row_bytes))
                .for_each(|(to, from)| to[..row_bytes].copy_from_slice(from));
        }
        for row in bytes.chunks_mut(step).filter(|_| is_bgra) {
            for pixel in row[..row_bytes].as_chunks_mut::<4>().0 {
                let rgba = u32::from_le_bytes(*pixel);
                *pixel = (rgba & 0xff00_ff00 | (rgba & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
            }
        }
        Ok(())
    }
}
