//! The map that is loaded: a sky, caves with slopes, and two sparse layers of scenery.

use base64::Engine;
use pixelpond_geom::Rng;
use std::io::Write;

pub const LAYERS: [&str; 4] = ["Background", "Ground", "Details", "Foreground"];
const SLOPE: u32 = 64;
const FLIPPED: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub enum Encoding {
    Csv,
    Zlib,
}

fn cells(layer: usize, width: usize, height: usize) -> Vec<u32> {
    let mut rng = Rng::new(layer as u64);
    let cell = |index: usize| {
        let (x, y) = (index % width, index / width);
        let (floor, depth) = (7 + x / 9 % 4, y % 12);
        let variant = rng.range(0..16) as u32;
        match layer {
            0 => 1 + variant,
            1 if depth >= floor && x % 40 > 3 => 17 + variant,
            1 if depth + 1 == floor && x % 9 == 0 => SLOPE | (variant % 2 * FLIPPED),
            2 | 3 if rng.chance(1, 8) => (33 + variant) | (variant % 2 * FLIPPED),
            _ => 0,
        }
    };
    (0..width * height).map(cell).collect()
}

fn data(cells: &[u32], width: usize, encoding: Encoding) -> String {
    match encoding {
        Encoding::Csv => {
            let row = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
            let rows: Vec<_> = cells.chunks(width).map(row).collect();
            format!("<data encoding=\"csv\">\n{}\n</data>", rows.join(",\n"))
        }
        Encoding::Zlib => {
            let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
            let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            packer.write_all(&bytes).unwrap();
            let text = base64::engine::general_purpose::STANDARD.encode(packer.finish().unwrap());
            format!("<data encoding=\"base64\" compression=\"zlib\">\n{text}\n</data>")
        }
    }
}

pub fn tmx(width: usize, height: usize, encoding: Encoding) -> String {
    let size = format!(r#"width="{width}" height="{height}""#);
    let layer = |(index, name)| {
        let data = data(&cells(index, width, height), width, encoding);
        format!("<layer id=\"{}\" name=\"{name}\" {size}>\n{data}\n</layer>\n", index + 1)
    };
    let layers: String = LAYERS.into_iter().enumerate().map(layer).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16" infinite="0">
<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16" tilecount="64" columns="8">
<image source="cave.png" width="128" height="128"/>
<tile id="63"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
</tileset>
{layers}<objectgroup id="5" name="Things"><object id="1" name="player" x="88" y="112"><point/></object></objectgroup>
</map>
"#
    )
}

pub fn tileset_png() -> Vec<u8> {
    let pixels: Vec<u8> =
        (0..128 * 128).flat_map(|i: u32| [i as u8, (i / 128) as u8, 90, 255]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 128, 128);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}
