//! What the targets share. Any input may be refused; none may panic, hang or eat the memory.

use pixelpond_geom::{Rect, Size};
use pixelpond_level::{
    Level, LoadOptions, Memory, Project, ProjectOptions, Source, SpriteArt, decode_sprite_sheet,
};
use pixelpond_render::Frame;
use std::io;
use std::path::Path;
use std::sync::LazyLock;

static SHEET: LazyLock<Vec<u8>> = LazyLock::new(|| {
    png(
        64,
        64,
        &(0..64 * 64)
            .flat_map(|i: u32| [i as u8, 90, 200, (i % 3 * 127) as u8])
            .collect::<Vec<_>>(),
    )
});

/// Every picture is the same sheet. Every other file that a level names is the part of the input
/// after its first NUL byte.
struct Input<'a> {
    name: &'a str,
    bytes: &'a [u8],
}

impl Source for Input<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut parts = self.bytes.splitn(2, |&byte| byte == 0);
        let found = match path.extension().and_then(|extension| extension.to_str()) {
            _ if path == Path::new(self.name) => parts.next(),
            Some("png") => Some(&SHEET[..]),
            Some("toml") => None,
            _ => parts.nth(1),
        };
        found.map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Vec::from_iter(folder.as_os_str().is_empty().then(|| "a.tiled-project".to_owned()))
    }
}

fn png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::NoCompression);
    encoder.write_header().unwrap().write_image_data(rgba).unwrap();
    file
}

fn use_level(source: &dyn Source, loaded: Result<Level, pixelpond_level::Error>) {
    let level = match loaded {
        Ok(level) => level,
        Err(error) => return assert!(!error.to_string().contains(['\x1b', '\r', '\0'])),
    };
    let view = Rect::around(level.spawn(), Size::new(32, 32));
    level.scene().draw(view, &mut Frame::new(1, 1));
    level.editor_scene().draw(view, &mut Frame::new(1, 1));
    let _ = level.after(source, level.objects().first());
}

pub fn level(name: &str, bytes: &[u8]) {
    let options = LoadOptions { allow_missing: true, ..LoadOptions::default() };
    let source = Input { name, bytes };
    use_level(&source, Level::load_from(&source, name, &options));
}

/// Random bytes would never pass a PNG's checksums, so each byte picks one pixel instead.
pub fn painted_level(bytes: &[u8]) {
    let Some((&width, cells)) = bytes.split_first() else { return };
    let width = usize::from(width % 32 + 1);
    let color = |&bits: &u8| {
        let [r, g, b] = [1, 2, 4].map(|bit| if bits & bit != 0 { 255 } else { 0 });
        [r, g | u8::from(bits >= 224), b, bits]
    };
    let rgba: Vec<u8> = cells[..cells.len() / width * width].iter().flat_map(color).collect();
    if !rgba.is_empty() {
        let source =
            Memory::new().with("a.png", png(width as u32, (cells.len() / width) as u32, &rgba));
        use_level(&source, Level::load_from(&source, "a.png", &LoadOptions::default()));
    }
}

pub fn picture(bytes: &[u8]) {
    let _ = decode_sprite_sheet("sprite.aseprite", bytes);
    let _ = SpriteArt::load_from(&Input { name: "sprite.json", bytes }, "sprite.json");
    let _ = SpriteArt::decode("sprite.aseprite", bytes);
}

pub fn settings(bytes: &[u8]) {
    let source = Memory::new()
        .with("pixelpond.toml", bytes.to_vec())
        .with("one.txt", b"P.o.E\n##~##")
        .with("hero.png", SHEET.clone())
        .with("jump.wav", b"RIFF");
    match Project::load_from(&source, "", &ProjectOptions { allow_missing: true }) {
        Ok(project) => use_level(&source, project.load_level(&source, &project.levels()[0])),
        Err(error) => use_level(&source, Err(error)),
    }
}
