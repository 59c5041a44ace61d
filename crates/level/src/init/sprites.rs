//! Looks near a level for the sprites of its hero and its things.

use super::text::{key, string};
use crate::encoding::{folded, same_name};
use crate::evidence::lexicon;
use crate::level::Level;
use crate::object::Kind;
use crate::picture::{SpriteArt, frame_size};
use crate::source::{Source, folder_of};
use pixelpond_geom::Size;
use pixelpond_render::Image;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// A folder of such a name is part of a game, so the one above it is searched too.
const INNER_FOLDERS: &str = "levels level maps map tiles tilemaps tilemap tiled ldtk worlds stages data assets res resources content";
const MOST_ENTRIES: usize = 5000;
const DEEPEST: usize = 4;
const ANIMATIONS: [&str; 7] = ["idle", "run", "jump", "fall", "climb", "hurt", "dying"];

pub(super) struct Found(Vec<Sprite>);

struct Sprite {
    name: String,
    value: String,
    /// The opaque part of its first frame.
    body: Size,
    /// The box that it would be drawn for; none if nothing would draw it yet.
    wearer: Option<Size>,
}

pub(super) fn find(source: &dyn Source, level: &Level) -> Found {
    let (pictures, mut found) = (pictures(source, level), Vec::new());
    let mut look = |name: &str, wearer, fits: &dyn Fn(&str) -> bool| {
        if !found.iter().any(|it: &Sprite| same_name(&it.name, name)) {
            let sprite = best(source, folder_of(level.path()), &pictures, fits);
            found.extend(sprite.map(|(value, body)| Sprite {
                name: name.to_owned(),
                value,
                body,
                wearer,
            }));
        }
    };
    look("hero", Some(level.tuning().size()), &lexicon::is_hero);
    for kind in [Kind::Pickup, Kind::Enemy, Kind::Key, Kind::Checkpoint, Kind::Exit, Kind::Spring] {
        // A sprite would take the place of every such thing's own picture.
        let Some(first) = level
            .objects_of(kind)
            .next()
            .filter(|_| level.objects_of(kind).all(|it| it.picture().is_none()))
        else {
            continue;
        };
        let names = [&first.name, first.sort().unwrap_or(&level.layers()[first.layer].name)];
        look(kind.name(), Some(first.rect.size()), &|stem| {
            names.iter().any(|name| is_called(stem, name))
        });
    }
    for class in level.ignored().iter().filter(|it| it.sort == "class").take(64) {
        look(&class.name, None, &|stem| is_called(stem, &class.name));
    }
    Found(found)
}

/// Whether a file or a folder is named for `name`, as `coin_spin` is for `Coins`.
fn is_called(stem: &str, name: &str) -> bool {
    let plain = |text: &str| folded(text).collect::<String>().trim_end_matches('s').to_owned();
    let first = lexicon::words(stem).into_iter().next().unwrap_or_default();
    !plain(name).is_empty() && [plain(stem), plain(&first)].contains(&plain(name))
}

/// The pictures near the level, by their paths from its folder.
fn pictures(source: &dyn Source, level: &Level) -> Vec<PathBuf> {
    let folder = folder_of(level.path());
    let (mut top, mut way_up) = (folder.to_owned(), PathBuf::new());
    let is_inner = |top: &Path| {
        let named =
            std::path::absolute(Path::new(".").join(top)).map(|it| crate::source::tidy(&it));
        let name = named.ok().and_then(|it| Some(it.file_name()?.to_str()?.to_lowercase()));
        name.is_some_and(|name| INNER_FOLDERS.split(' ').any(|it| it == name))
    };
    while let Some(above) =
        source.parent(&top).filter(|_| is_inner(&top) && way_up.iter().count() < 2)
    {
        top = above;
        way_up.push("..");
    }
    let (mut found, mut seen, mut open) = (Vec::new(), 0, VecDeque::from([(way_up, 0)]));
    while let Some((at, depth)) = open.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let mut names = source.list(&crate::source::tidy(&folder.join(&at)));
        names.sort();
        seen += names.len();
        for name in names
            .iter()
            .filter(|it| !it.starts_with('.') && !["target", "node_modules"].contains(&it.as_str()))
        {
            let (path, end) = (at.join(name), name.rsplit_once('.').map(|it| it.1.to_lowercase()));
            match end.as_deref() {
                Some("png" | "aseprite" | "ase") => found.push(path),
                None if depth < DEEPEST => open.push_back((path, depth + 1)),
                _ => {}
            }
        }
    }
    found
}

/// A value for `[sprites]`, and the size of the body in it.
fn best(
    source: &dyn Source,
    folder: &Path,
    pictures: &[PathBuf],
    fits: &dyn Fn(&str) -> bool,
) -> Option<(String, Size)> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let in_folder = |path: &Path| {
        path.parent()
            .is_some_and(|it| it.iter().rev().take(2).any(|it| fits(&it.to_string_lossy())))
    };
    let own: Vec<_> = pictures.iter().filter(|it| fits(&stem(it)) || in_folder(it)).collect();
    let first_frame = |path: &Path| {
        let art = SpriteArt::load_from(source, folder.join(path)).ok()?;
        Some((art.sheet.frames().first()?.0.clone(), art.sheet.frames().len() > 1))
    };
    let written = |path: &Path| string(&path.to_string_lossy().replace('\\', "/"));
    let strip = |path: &Path| -> Option<(String, Size, bool)> {
        let (image, has_frames) = first_frame(path)?;
        let frame = frame_size(&image).filter(|_| !has_frames);
        let body = body(&image, frame.unwrap_or(image.size()))?;
        let cut = frame.map_or(String::new(), |it| format!(", frame = [{}, {}]", it.w, it.h));
        Some((
            format!("file = {}{cut}", written(path)),
            body,
            frame.is_some_and(|it| it.h < image.size().h),
        ))
    };
    let shows = |tag: &'static str, path: &Path| {
        let words = lexicon::words(&stem(path));
        crate::tags::stand_ins(tag)
            .take(if tag == "run" { 5 } else { 2 })
            .any(|it| words.iter().any(|word| word == it))
    };
    let shortest = |tag, near: Option<&Path>| {
        let shown = own
            .iter()
            .filter(|it| shows(tag, it) && near.is_none_or(|near| it.parent() == near.parent()));
        shown.min_by_key(|it| stem(it).len())
    };
    let is_aseprite =
        |path: &&&PathBuf| path.extension().is_some_and(|it| !it.eq_ignore_ascii_case("png"));
    if let Some(idle) = shortest("idle", None).filter(|_| !own.iter().any(|it| is_aseprite(&it))) {
        let animation =
            |tag| Some(format!("{tag} = {{ {} }}", strip(shortest(tag, Some(idle))?)?.0));
        let animations: Vec<_> = ANIMATIONS.into_iter().filter_map(animation).collect();
        return Some((
            format!("{{ animations = {{ {} }} }}", animations.join(", ")),
            strip(idle)?.1,
        ));
    }
    let named = own.iter().filter(|it| fits(&stem(it)));
    let (value, body, has_rows) =
        strip(named.min_by_key(|it| (!is_aseprite(it), stem(it).len()))?)?;
    // Each row of a sheet is another animation, and nothing says which.
    Some((format!("{{ {value}{} }}", if has_rows { ", tags = { idle = 1 }" } else { "" }), body))
}

fn body(image: &Image, frame: Size) -> Option<Size> {
    Some(image.sub_image(frame.into())?.to_mask().bounds()?.size())
}

impl Found {
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|sprite| sprite.name == name)
    }

    pub fn table(&self) -> String {
        let line = |Sprite { name, value, body, wearer }: &Sprite| {
            let fits =
                |it: Size| body.h * 3 >= it.h && body.h <= it.h * 2 && body.w <= it.w.max(it.h) * 2;
            match wearer {
                Some(wearer) if fits(*wearer) => format!("{} = {value}\n", key(name)),
                Some(Size { w, h }) => format!(
                    "# {} = {value}  # it is {}x{}, for a box of {w}x{h}\n",
                    key(name),
                    body.w,
                    body.h
                ),
                None => format!("# {} = {value}\n", key(name)),
            }
        };
        let lines: String = self.0.iter().map(line).collect();
        if lines.is_empty() { lines } else { format!("\n[sprites]\n{lines}") }
    }
}
