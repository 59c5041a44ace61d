//! Makes a Windows program a game: no console, and the game's own icon and name.

use std::path::Path;

use editpe::constants::{IMAGE_SUBSYSTEM_WINDOWS_GUI, VS_FILE_DESCRIPTION, VS_PRODUCT_NAME};
use editpe::types::VersionU16;
use editpe::{Image, VersionInfo, VersionStringTable};

use super::contents::Contents;
use super::system::holds;
use crate::cli::Failure;
use crate::cli::native::output::warn;
use crate::level::{Error, printable};

const ICON_SIDES: [i32; 5] = [256, 64, 48, 32, 16];
/// US English and UTF-16, which is where Windows looks when it has no text in the user's language.
const TRANSLATION: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

/// `built` is the program at `path`.
pub fn dressed(path: &Path, built: Vec<u8>, contents: &Contents) -> Result<Vec<u8>, Error> {
    // In capitals only here, or every pixelpond program would hold the name.
    if holds(&built, &(std::hint::black_box("vcruntime140").to_uppercase() + ".dll")) {
        let cause = "it needs the Visual C++ runtime, which some players lack";
        let fix = "use the download, or build with RUSTFLAGS=-Ctarget-feature=+crt-static";
        warn(Error::new(path, cause).with_fix(fix).to_warning());
    }
    dress(built, contents).map_err(|cause| {
        Error::new(path, format!("it is not a whole Windows program: {cause}"))
            .with_fix("get or build it again")
    })
}

fn dress(built: Vec<u8>, contents: &Contents) -> Result<Vec<u8>, Failure> {
    let mut image = Image::parse(built)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(ico(contents)?)?;
    let title: String = printable(&contents.title).chars().take(200).collect();
    let strings = [VS_FILE_DESCRIPTION, VS_PRODUCT_NAME].map(|key| (key.to_owned(), title.clone()));
    let table =
        VersionStringTable { key: "040904B0".to_owned(), strings: strings.into_iter().collect() };
    resources.set_version_info(&VersionInfo {
        strings: vec![table],
        vars: vec![TRANSLATION],
        ..VersionInfo::default()
    })?;
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

/// A list of PNGs, each with its side (0 for 256), its depth, its length and its place.
fn ico(contents: &Contents) -> Result<Vec<u8>, Failure> {
    let (mut list, mut pictures) = (vec![0, 0, 1, 0, ICON_SIDES.len() as u8, 0], Vec::new());
    for side in ICON_SIDES {
        let png = contents.icon(side)?;
        list.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        list.extend(
            [png.len(), 6 + 16 * ICON_SIDES.len() + pictures.len()]
                .map(|it| (it as u32).to_le_bytes())
                .as_flattened(),
        );
        pictures.extend(png);
    }
    Ok([list, pictures].concat())
}
