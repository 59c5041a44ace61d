//! Fonts in an exported game: only the glyphs that it uses, and their licences.

use std::collections::BTreeMap;
use std::path::Path;

use super::package::Entry;
use crate::cli::native::output::warn;
use crate::level::{Disk, Error, FontFile, Source};
use crate::render::Font;

/// Words in the name of a licence's file.
const LICENCES: [&str; 5] = ["license", "licence", "copying", "copyright", "ofl"];

/// Puts a BMFont of the characters in `texts` in place of each outline font in `files`, under the
/// same name. A file that is used at two sizes stays whole.
pub fn reduce(fonts: &[FontFile], mut texts: Vec<String>, files: &mut BTreeMap<String, Vec<u8>>) {
    texts.push(Font::SIGNS.to_owned());
    for font in
        fonts.iter().filter(|font| fonts.iter().filter(|it| it.path == font.path).count() == 1)
    {
        let path = font.path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let page = format!("{}.glyphs.png", path.replace('"', ""));
        if let Some((text, png)) = font.reduced_to(&texts, page.rsplit('/').next().unwrap_or(&page))
        {
            files.extend([(path, text.into_bytes()), (page, png)]);
        }
    }
}

/// The licences that lie beside the fonts, as files for a player to find. Warns of a font with none.
pub fn licences(fonts: &[FontFile]) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::<Entry>::new();
    for font in fonts {
        let (folder, stem) = (
            font.path.parent().unwrap_or(Path::new("")),
            font.path.file_stem().unwrap_or_default().to_string_lossy(),
        );
        let mut names = Disk.list(folder);
        names.retain(|name| {
            let words = name.to_lowercase();
            words.split(|it: char| !it.is_alphabetic()).any(|word| LICENCES.contains(&word))
                && folder.join(name).is_file()
        });
        names.sort();
        if names.is_empty() {
            let warning = Error::new(
                &font.path,
                "no licence lies beside this font, so none goes with the game",
            );
            warn(
                warning
                    .with_fix("put it in the same folder, as LICENSE.txt or OFL.txt")
                    .to_warning(),
            );
        }
        for name in names {
            let bytes = super::read(&folder.join(&name))?;
            let name = if name.starts_with(&*stem) { name } else { format!("{stem}-{name}") };
            if !entries.iter().any(|it| it.bytes == bytes || it.name == name) {
                entries.push(Entry { name, bytes, runs: false });
            }
        }
    }
    Ok(entries)
}
