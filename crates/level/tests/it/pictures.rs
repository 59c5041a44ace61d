//! Every picture format.

use crate::support::{assert_refused, png};
use pixelpond_level::{Pixels, decode_sprite_sheet};
use std::path::{Path, PathBuf};

fn corpus_files(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let Some(shared) = pixelpond_testkit::shared_dir() else { return Vec::new() };
    let entries = std::fs::read_dir(shared.join("corpus").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| extensions.iter().any(|e| path.extension().is_some_and(|own| own == *e)));
    assert!(!paths.is_empty());
    paths
}

fn decode(path: &Path) -> Pixels {
    Pixels::decode(path, &std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_valid_png_decodes_and_interlacing_changes_nothing() {
    for path in corpus_files("pngsuite", &["png"]) {
        let (pixels, name) = (decode(&path), path.file_name().unwrap().to_str().unwrap());
        assert_eq!(pixels.to_image().size().area() * 4, pixels.rgba.len() as u64);
        if let Some(rest) = name.strip_prefix("basi") {
            assert_eq!(pixels, decode(&path.with_file_name(format!("basn{rest}"))), "{name}");
        }
        // These have a tRNS chunk.
        if name.starts_with("tb") {
            assert_eq!(pixels.rgba[3], 0, "{name}");
        }
    }
}

#[test]
fn a_jpeg_is_opaque_and_a_cut_one_is_refused() {
    for path in corpus_files("libtmx", &["jpg", "jpeg"]) {
        let rgba = decode(&path).rgba;
        assert!(
            rgba.chunks(4).all(|pixel| pixel[3] == 255) && rgba.chunks(4).any(|p| p != &rgba[..4])
        );
        assert_refused(Pixels::decode("a.jpg", &std::fs::read(path).unwrap()[..300]), &["a.jpg"]);
    }
}

#[test]
fn a_jpeg_too_short_for_its_size_is_refused_before_it_is_decoded() {
    let frame = [0xff, 0xc0, 0, 11, 8, 0x30, 0, 0x30, 0, 1, 1, 0x11, 0];
    let scan = [0xff, 0xda, 0, 8, 1, 1, 0, 0, 63, 0];
    let file = [&[0xff, 0xd8][..], &frame, &scan, &[0; 16], &[0xff, 0xd9]].concat();
    assert_refused(Pixels::decode("a.jpg", &file), &["too short for 12288x12288"]);
}

#[test]
fn a_gif_gives_its_first_frame_in_place() {
    let mut gif = Vec::new();
    let frame = gif::Frame { left: 1, ..gif::Frame::from_indexed_pixels(2, 1, [1, 0], Some(0)) };
    gif::Encoder::new(&mut gif, 3, 1, &[0, 0, 0, 10, 20, 30]).unwrap().write_frame(&frame).unwrap();
    assert_eq!(
        Pixels::decode("a.gif", &gif).unwrap().rgba,
        [0, 0, 0, 0, 10, 20, 30, 255, 0, 0, 0, 0]
    );
}

/// The red of each pixel of a BMP that is two pixels high. `extra` is its palette or masks.
fn bmp_reds(bits: u32, compression: u32, width: u32, extra: &[u8], data: &[u8]) -> Vec<u8> {
    let start = 54 + extra.len() as u32;
    let header = [0, 0, start, 40, width, 2, 1 | bits << 16, compression, 0, 0, 0, 0, 0]
        .map(u32::to_le_bytes);
    let file = [b"BM", header.as_flattened(), extra, data].concat();
    assert_refused(Pixels::decode("a.bmp", &file[..file.len() - 4]), &["cut off"]);
    let rgba = Pixels::decode("a.bmp", &file).unwrap().rgba;
    assert!(rgba.chunks(4).all(|color| color[3] == 255));
    rgba.into_iter().step_by(4).collect()
}

#[test]
fn a_bmp_of_any_depth_gives_its_colours_from_the_top() {
    let palette = [0, 0, 10, 0, 0, 0, 20, 0];
    assert_eq!(bmp_reds(1, 0, 2, &palette, &[0x80, 0, 0, 0, 0x40, 0, 0, 0]), [10, 20, 20, 10]);
    assert_eq!(bmp_reds(4, 0, 2, &palette, &[0x10, 0, 0, 0, 0x01, 0, 0, 0]), [10, 20, 20, 10]);
    assert_eq!(
        bmp_reds(8, 1, 3, &palette, &[3, 1, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1]),
        [10, 20, 10, 20, 20, 20]
    );
    assert_eq!(
        bmp_reds(4, 2, 3, &palette, &[3, 0x10, 0, 0, 3, 0x01, 0, 1]),
        [10, 20, 10, 20, 10, 20]
    );
    let masks = [0xf800_u32, 0x07e0, 0x001f].map(u32::to_le_bytes);
    assert_eq!(bmp_reds(16, 3, 1, masks.as_flattened(), &[0, 0xf8, 0, 0, 0, 0x08, 0, 0]), [8, 255]);
    for bits in [24, 32] {
        assert_eq!(bmp_reds(bits, 0, 1, &[], &[1, 2, 3, 0, 4, 5, 6, 0]), [6, 3]);
    }
    assert_eq!(bmp_reds(32, 0, 1, &[], &[1, 2, 3, 0, 4, 5, 6, 99]), [6, 3]);
}

#[test]
fn too_large_or_broken_a_picture_is_refused() {
    assert_refused(Pixels::decode("a.png", &png(16_385, 1, |_, _| [0; 4])), &["a.png", "16,384"]);
    assert_refused(Pixels::decode("a.png", &png(9, 9, |_, _| [7; 4])[..50]), &["cannot be read"]);
    assert_refused(
        Pixels::decode("a.png", b"version https://git-lfs.github.com/"),
        &["git lfs pull"],
    );
}

#[test]
fn aseprite_frames_equal_the_programs_exports() {
    let folders = ["asefile", "goaseprite", "tiny_link", "asepritedotnet"];
    for path in
        folders.iter().flat_map(|f| corpus_files(&format!("aseprite/{f}"), &["ase", "aseprite"]))
    {
        let sheet = decode_sprite_sheet(&path, &std::fs::read(&path).unwrap()).unwrap();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let is_tagged =
            ["layers_and_tags", "read-test", "16x16Deliveryman", "player"].contains(&stem);
        assert_eq!(sheet.tags().count() > 0, is_tagged, "{stem}");
        for (index, (ours, _)) in (0..).zip(sheet.frames()) {
            let (single, strip) = (
                path.with_file_name(format!("{stem}_{:02}.png", index + 1)),
                path.with_extension("png"),
            );
            let (file, left) =
                if single.exists() { (single, 0) } else { (strip, index * ours.size().w) };
            let Some(theirs) = file.exists().then(|| decode(&file).to_image()) else { continue };
            for (x, y) in (0..ours.size().h).flat_map(|y| (0..ours.size().w).map(move |x| (x, y))) {
                assert_eq!(
                    ours.get(x, y),
                    theirs.get(left + x, y),
                    "{stem}, frame {index}, at {x},{y}"
                );
            }
        }
    }
}
