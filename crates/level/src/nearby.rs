//! Finds the file that a broken path most likely means.

use crate::source::{Source, tidy};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// How far the search goes, in folders above the naming file and then below that.
const UP: usize = 2;
const DOWN: usize = 4;
/// Keeps the search short when the level lies in a huge tree.
const MOST_ENTRIES: usize = 20_000;
const PICTURE_FOLDERS: [&str; 10] = [
    "images", "image", "img", "gfx", "graphics", "textures", "sprites", "tilesets", "art",
    "pictures",
];

/// The files near `folder` that fit `written` best. `written` has forward slashes.
pub(crate) fn candidates(source: &dyn Source, folder: &Path, written: &str) -> Vec<PathBuf> {
    let parts: Vec<&str> = written.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let start = if written.starts_with('/') { Path::new("/") } else { folder };
    let found = in_any_case(source, start, &parts);
    if !found.is_empty() {
        return found;
    }
    // A relative path to a file that is gone may take only a file that lies close by: one with
    // the same name in a neighbouring project would be a silent misread.
    let is_foreign = written.starts_with(['/', '~'])
        // A drive, or an engine's own root such as `res://`.
        || parts.first().is_some_and(|first| first.contains(':'))
        || parts.starts_with(&[".."; UP + 1]);
    let mut top = folder.to_owned();
    let climbs = parts.iter().take_while(|&&part| part == "..").count();
    for _ in 0..=if is_foreign { UP } else { climbs } {
        let found = best_fits(named(source, &top, parts.last().unwrap_or(&"")), &parts);
        match source.parent(&top) {
            Some(above) if found.is_empty() => top = above,
            _ if found.is_empty() => break,
            _ => return found,
        }
    }
    among_pictures(source, folder, &parts)
}

/// Many engines count a picture's path from a folder of pictures that lies beside that of the maps.
fn among_pictures(source: &dyn Source, folder: &Path, parts: &[&str]) -> Vec<PathBuf> {
    let Some(above) = source.parent(folder) else { return Vec::new() };
    let mut folders = source.list(&above);
    folders.retain(|name| PICTURE_FOLDERS.iter().any(|usual| same_letters(name, usual)));
    folders.sort();
    let name = parts.last().unwrap_or(&"");
    best_fits(folders.iter().flat_map(|it| named(source, &above.join(it), name)).collect(), parts)
}

fn same_letters(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// Follows `parts` from `start`, taking every entry that differs only in letter case.
fn in_any_case(source: &dyn Source, start: &Path, parts: &[&str]) -> Vec<PathBuf> {
    let mut paths = vec![start.to_owned()];
    for &part in parts {
        let step = |path: &PathBuf| -> Vec<PathBuf> {
            if part == ".." {
                return vec![tidy(&path.join(part))];
            }
            let names = source.list(path).into_iter();
            names.filter(|name| same_letters(name, part)).map(|name| path.join(name)).collect()
        };
        paths = paths.iter().flat_map(step).take(64).collect();
    }
    paths.sort();
    paths.retain(|path| source.list(path).is_empty());
    paths
}

/// Every file called `name` at or below `top`, but for hidden and build folders.
fn named(source: &dyn Source, top: &Path, name: &str) -> Vec<PathBuf> {
    let (mut found, mut seen) = (Vec::new(), 0);
    let mut folders = VecDeque::from([(top.to_owned(), 0)]);
    while let Some((folder, depth)) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let mut entries = source.list(&folder);
        entries.sort();
        seen += entries.len();
        for entry in entries {
            let is_skipped = entry.starts_with('.') || entry == "target" || entry == "node_modules";
            if same_letters(&entry, name) {
                found.push(folder.join(entry));
            } else if depth < DOWN && !is_skipped {
                folders.push_back((folder.join(entry), depth + 1));
            }
        }
    }
    found
}

/// Keeps the paths that end in the longest run of `parts`.
fn best_fits(mut paths: Vec<PathBuf>, parts: &[&str]) -> Vec<PathBuf> {
    let fit = |path: &PathBuf| {
        let pairs = path.iter().rev().zip(parts.iter().rev());
        pairs.take_while(|(have, want)| same_letters(&have.to_string_lossy(), want)).count()
    };
    let best = paths.iter().map(fit).max();
    paths.retain(|path| Some(fit(path)) == best);
    paths
}
