//! Small maps made in memory, and short ways to ask about them.

use pixelpond_geom::{Rect, Size};
use pixelpond_level::{Error, Kind, Level, LoadOptions, Memory};
use pixelpond_mask::Mask;
use pixelpond_render::{Color, Frame, Scene};

pub const POND_TMX: &str = include_str!("../files/pond.tmx");
pub const POND_TMJ: &str = include_str!("../files/pond.tmj");
pub const ROOMS_LDTK: &str = include_str!("../files/rooms.ldtk");
pub const EVERYTHING_TXT: &str = include_str!("../files/everything.txt");
pub const PROJECT_TOML: &str = include_str!("../files/project.toml");

pub fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..width * height).flat_map(|i| color(i % width, i / width)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// Four by four tiles in which each pixel's colour is its place. Tile 16 is a slope that rises to
/// the right, and the others are opaque.
pub fn sheet() -> Vec<u8> {
    let is_clear = |x, y| x >= 48 && y >= 48 && x + y < 96 + 15;
    png(64, 64, |x, y| [x as u8, y as u8, 200, if is_clear(x, y) { 0 } else { 255 }])
}

pub fn files(name: &str, bytes: impl Into<Vec<u8>>) -> Memory {
    Memory::new().with("sheet.png", sheet()).with(name, bytes.into())
}

pub fn load(files: &Memory, name: &str) -> Result<Level, Error> {
    Level::load_from(files, name, &LoadOptions::default())
}

pub fn load_leniently(files: &Memory, name: &str) -> Level {
    let options = LoadOptions { allow_missing: true, ..LoadOptions::default() };
    Level::load_from(files, name, &options).unwrap()
}

pub fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Level, Error> {
    load(&files(name, bytes), name)
}

/// A map of four by two cells. `tiles` goes inside the tileset.
pub fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16"><image source="sheet.png"/>{tiles}</tileset>
{layers}</map>"#
    )
}

pub fn map(tiles: &str, layers: &str) -> Level {
    open("a.tmx", tmx(tiles, layers)).unwrap()
}

/// A tile layer. `inner` goes before its data.
pub fn layer(name: &str, inner: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="4" height="2">{inner}<data encoding="csv">{csv}</data></layer>"#
    )
}

pub fn objects(inner: &str) -> String {
    format!("<objectgroup name='Things'>{inner}</objectgroup>")
}

/// Properties from `name=value` words. A value that starts with `@` refers to an object.
pub fn properties(pairs: &str) -> String {
    let property = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap();
        let kind = if value.starts_with('@') { "object" } else { "string" };
        format!(
            r#"<property name="{name}" type="{kind}" value="{}"/>"#,
            value.trim_start_matches('@')
        )
    };
    format!(
        "<properties>{}</properties>",
        pairs.split_whitespace().map(property).collect::<String>()
    )
}

/// The first role at a pixel.
pub fn role_at(level: &Level, x: i32, y: i32) -> &'static str {
    level.terrain().roles_at((x, y)).iter().next().map_or("empty", |role| role.name())
}

/// The first role at the centre of each cell, in the letters of a text level.
pub fn sketch(level: &Level) -> String {
    let (Rect { x, y, w, h }, tile) = (level.bounds(), level.tile_size());
    let letter = |role| match role {
        "solid" => '#',
        "one_way" => '-',
        "hazard" => '^',
        "ladder" => 'H',
        "water" => '~',
        _ => '.',
    };
    let row = |y: i32| -> String {
        let centers = (x + tile.w / 2..x + w).step_by(tile.w as usize);
        centers.map(|x| letter(role_at(level, x, y))).collect()
    };
    (y + tile.h / 2..y + h).step_by(tile.h as usize).map(row).collect::<Vec<_>>().join("/")
}

pub fn rects(level: &Level, kind: Kind) -> Vec<[i32; 4]> {
    level.objects_of(kind).map(|object| object.rect.into()).collect()
}

pub fn tile_pixel(level: &Level, x: i32, y: i32) -> Vec<u8> {
    level.editor_scene().tiles_to_rgba(Rect::new(x, y, 1, 1)).unwrap()
}

pub fn drawn(scene: &Scene, view: Rect) -> Frame {
    let mut frame = Frame::new(1, 1);
    scene.draw(view, &mut frame);
    frame
}

/// The box around the pixels of `frame` that have this colour.
pub fn bounds_of(frame: &Frame, color: Color) -> Rect {
    let Size { w, h } = frame.size();
    Mask::from_fn(w as u32, h as u32, |x, y| frame.get(x, y) == color).bounds().unwrap_or_default()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in: {text}");
    }
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, parts: &[&str]) {
    assert_says(&result.unwrap_err().to_string(), parts);
}
