//! The chunks of an Aseprite file: layers, cels, palettes, tilesets, tags, slices and times.

use super::Fault;
use super::hit_shapes::{HitShape, Slice, SliceKey};
use super::tag::Tag;
use crate::limits::{self, check_sides};
use pixelpond_geom::{Point, Rect};
use pixelpond_render::Direction;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(super) struct Sprite<'a> {
    pub width: u32,
    pub height: u32,
    /// 4 for RGBA, 2 for grey and alpha, 1 for a palette index.
    pub bytes_per_pixel: usize,
    pub transparent_index: u8,
    /// Whether each group is drawn apart, and then laid on with its own blend mode and opacity.
    pub draws_groups_apart: bool,
    pub layers: Vec<Layer>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    /// Read on demand: a picture that is only drawn does not need them.
    slice_chunks: Vec<&'a [u8]>,
}

pub(super) type Palette = [[u8; 4]; 256];

pub(super) struct Layer {
    /// It and every group around it are visible, and it is no reference layer.
    pub is_shown: bool,
    pub is_background: bool,
    pub blend_mode: u16,
    pub opacity: u8,
    pub tileset: u32,
    /// What its name, or that of a group around it, makes of it.
    pub hit_shape: Option<HitShape>,
    /// The index of the group right around it.
    pub group: Option<usize>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    pub palette: Rc<Palette>,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Cel<'a> {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
    pub width: usize,
    pub height: usize,
    pub content: Content,
    pub data: &'a [u8],
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    Raw,
    Compressed,
    /// The masks pick out a cell's tile and its horizontal, vertical and diagonal flips.
    Tiles {
        masks: [u32; 4],
    },
}

pub(super) struct Tileset<'a> {
    pub count: usize,
    pub width: usize,
    pub height: usize,
    pub data: &'a [u8],
}

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn read(bytes: &[u8]) -> Result<Sprite<'_>, Fault> {
    let mut file = Bytes(bytes);
    let mut header = Bytes(file.take(128)?);
    let (frames, width, height) = (header.skip(6)?.word()?, header.word()?, header.word()?);
    check_sides(width.into(), height.into())?;
    let (depth, flags) = (header.word()?, header.dword()?);
    if !matches!(depth, 8 | 16 | 32) || frames == 0 {
        return Err(format!("it has {frames} frames of {depth} bits a pixel").into());
    }
    let default_milliseconds = header.word()?;
    let sprite = Sprite {
        width: width.into(),
        height: height.into(),
        bytes_per_pixel: usize::from(depth / 8),
        transparent_index: header.skip(8)?.byte()?,
        draws_groups_apart: flags & 2 != 0,
        layers: Vec::new(),
        frames: Vec::new(),
        tags: Vec::new(),
        tilesets: BTreeMap::new(),
        slice_chunks: Vec::new(),
    };
    let mut reader = Reader {
        sprite,
        has_layer_opacity: flags & 1 != 0,
        default_milliseconds,
        groups: Vec::new(),
        palette: Rc::new([[0, 0, 0, 255]; 256]),
        has_new_palette: false,
    };
    for number in 1..=frames {
        reader.frame(&mut file).map_err(|fault| format!("frame {number}: {fault}"))?;
    }
    Ok(reader.sprite)
}

struct Reader<'a> {
    sprite: Sprite<'a>,
    has_layer_opacity: bool,
    /// Old files have only this one time for all frames.
    default_milliseconds: u16,
    /// The indices of the groups around the next layer.
    groups: Vec<usize>,
    /// Any frame may change it, for itself and those that follow.
    palette: Rc<Palette>,
    has_new_palette: bool,
}

impl<'a> Reader<'a> {
    fn frame(&mut self, file: &mut Bytes<'a>) -> Result<(), Fault> {
        let mut frame = file.sized()?;
        if frame.word()? != 0xf1fa {
            return Err("its header is damaged".into());
        }
        let (old_count, milliseconds) = (frame.word()?, frame.word()?);
        let count = Some(frame.skip(2)?.dword()?).filter(|&n| n > 0).unwrap_or(old_count.into());
        let mut cels = BTreeMap::new();
        for _ in 0..count {
            let mut chunk = frame.sized()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, 255)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, 63)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => cels.extend(self.cel(chunk)?),
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                0x2022 => self.sprite.slice_chunks.push(chunk.0),
                0x2023 => self.tileset(chunk)?,
                _ => {}
            }
        }
        let milliseconds = if milliseconds == 0 { self.default_milliseconds } else { milliseconds };
        self.sprite.frames.push(Frame { milliseconds, palette: self.palette.clone(), cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Bytes) -> Result<(), Fault> {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, chunk.word()?);
        let (blend_mode, opacity) = (chunk.skip(4)?.word()?, chunk.byte()?);
        let name = chunk.skip(3)?.string()?;
        if usize::from(depth) > limits::NESTING {
            return Err(limits::TOO_DEEP.into());
        }
        self.groups.truncate(depth.into());
        let (group, is_group) = (self.groups.last().copied(), kind == 1);
        if is_group {
            self.groups.push(self.sprite.layers.len());
        }
        let outer = group.map(|group| &self.sprite.layers[group]);
        let (is_visible, is_reference) = (flags & 1 != 0, flags & 64 != 0);
        let layer = Layer {
            is_shown: is_visible && !is_reference && outer.is_none_or(|outer| outer.is_shown),
            is_background: flags & 8 != 0,
            blend_mode,
            opacity: if is_group || self.has_layer_opacity { opacity } else { 255 },
            tileset: if kind == 2 { chunk.dword()? } else { 0 },
            hit_shape: HitShape::named(&name).or(outer.and_then(|outer| outer.hit_shape)),
            group,
        };
        self.sprite.layers.push(layer);
        Ok(())
    }

    fn cel(&self, mut chunk: Bytes<'a>) -> Result<Option<(usize, Cel<'a>)>, Fault> {
        let layer = usize::from(chunk.word()?);
        let (x, y, opacity) = (chunk.word()? as i16, chunk.word()? as i16, chunk.byte()?);
        let (kind, z_index) = (chunk.word()?, chunk.word()? as i16);
        let first = usize::from(chunk.skip(5)?.word()?);
        if kind == 1 {
            let frame =
                self.sprite.frames.get(first).ok_or("a cel is linked to no earlier frame")?;
            return Ok(frame.cels.get(&layer).map(|&cel| (layer, Cel { z_index, ..cel })));
        }
        let (width, height) = (first, usize::from(chunk.word()?));
        let content = match kind {
            0 => Content::Raw,
            2 => Content::Compressed,
            3 if chunk.word()? == 32 => {
                let masks = [chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?];
                chunk.skip(10)?;
                Content::Tiles { masks }
            }
            _ => return Err(format!("a cel is of the unknown type {kind}").into()),
        };
        check_sides(width.max(1) as u64, height.max(1) as u64)?;
        Ok(Some((layer, Cel { x, y, opacity, z_index, width, height, content, data: chunk.0 })))
    }

    fn tags(&mut self, mut chunk: Bytes) -> Result<(), Fault> {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (first, last) = (chunk.word()?.into(), chunk.word()?.into());
            let direction = match chunk.byte()? {
                1 => Direction::Reverse,
                2 => Direction::PingPong,
                3 => Direction::PingPongReverse,
                _ => Direction::Forward,
            };
            let repeats = chunk.word()?;
            let name = chunk.skip(10)?.string()?;
            self.sprite.tags.push(Tag { name, first, last, direction, repeats });
        }
        Ok(())
    }

    fn palette(&mut self, mut chunk: Bytes) -> Result<(), Fault> {
        self.has_new_palette = true;
        let (first, last) = (chunk.skip(4)?.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        for index in first..=last.min(255) {
            let has_name = chunk.word()? & 1 != 0;
            Rc::make_mut(&mut self.palette)[index as usize] = chunk.array()?;
            if has_name {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, mut chunk: Bytes, brightest: u16) -> Result<(), Fault> {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(|v| (u16::from(v) * 255 / brightest) as u8);
                if let Some(color) = Rc::make_mut(&mut self.palette).get_mut(index) {
                    *color = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Bytes<'a>) -> Result<(), Fault> {
        let (id, flags, count) = (chunk.dword()?, chunk.dword()?, chunk.dword()? as usize);
        let (width, height) = (chunk.word()?.into(), chunk.word()?.into());
        check_sides(width as u64, height as u64)?;
        chunk.skip(16)?.string()?;
        if flags & 2 != 0 {
            let length = chunk.skip(if flags & 1 != 0 { 8 } else { 0 })?.dword()?;
            let data = chunk.take(length as usize)?;
            self.sprite.tilesets.insert(id, Tileset { count, width, height, data });
        }
        Ok(())
    }
}

impl Sprite<'_> {
    pub fn slices(&self) -> Result<Vec<Slice>, Fault> {
        self.slice_chunks.iter().map(|chunk| slice(Bytes(chunk))).collect()
    }
}

fn slice(mut chunk: Bytes) -> Result<Slice, Fault> {
    let (count, flags) = (chunk.dword()?, chunk.dword()?);
    let (has_center, has_pivot) = (flags & 1 != 0, flags & 2 != 0);
    let name = chunk.skip(4)?.string()?;
    let mut keys = Vec::new();
    for _ in 0..count {
        let frame = chunk.dword()? as usize;
        let bounds = Rect::new(chunk.pixels()?, chunk.pixels()?, chunk.pixels()?, chunk.pixels()?);
        chunk.skip(if has_center { 16 } else { 0 })?;
        let pivot =
            if has_pivot { Some(Point::new(chunk.pixels()?, chunk.pixels()?)) } else { None };
        keys.push(SliceKey { frame, bounds, pivot });
    }
    Ok(Slice::new(&name, keys))
}

/// What is left to read. All numbers are little-endian.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        Ok(self.0.split_off(..count).ok_or("it is cut off")?)
    }

    fn skip(&mut self, count: usize) -> Result<&mut Self, Fault> {
        self.take(count)?;
        Ok(self)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        Ok(self.take(N)?.try_into()?)
    }

    fn byte(&mut self) -> Result<u8, Fault> {
        self.array().map(u8::from_le_bytes)
    }

    fn word(&mut self) -> Result<u16, Fault> {
        self.array().map(u16::from_le_bytes)
    }

    fn dword(&mut self) -> Result<u32, Fault> {
        self.array().map(u32::from_le_bytes)
    }

    /// A signed position or length.
    fn pixels(&mut self) -> Result<i32, Fault> {
        let number = self.array().map(i32::from_le_bytes)?;
        let is_in_reach = (-limits::COORDINATE..=limits::COORDINATE).contains(&number);
        if is_in_reach { Ok(number) } else { Err(format!("a slice: {}", limits::TOO_FAR).into()) }
    }

    fn string(&mut self) -> Result<String, Fault> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.take(length.into())?).into_owned())
    }

    /// A block that starts with its own length, those four bytes included.
    fn sized(&mut self) -> Result<Self, Fault> {
        let length = self.dword()?.saturating_sub(4);
        self.take(length as usize).map(Self)
    }
}
