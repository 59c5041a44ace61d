//! `new`: a small playable project to start from.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::commands::Verdict;
use super::output::{Out, shown, unwritable};
use super::quote::shell_word;
use crate::cli::Failure;
use crate::cli::engine::{Engine, slug, toml_string};
use crate::level::Error;
use crate::play::new_id;

const EXAMPLES: &str = "\
Examples:
  pixelpond new my-game           two levels for Tiled
  pixelpond new my-game --ldtk    the same for LDtk
  pixelpond new my-game --rust    a crate with a mechanic of its own";

static TEMPLATES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates");

macro_rules! art {
    ($($name:literal),*) => {
        &[$((concat!("art/", $name), include_bytes!(concat!("../../../game/art/", $name)))),*]
    };
}

type Art = &'static [(&'static str, &'static [u8])];
const SHEETS: Art = art!["tiles.png", "props.png", "icons.png"];
/// LDtk has no image layers to show these in.
const BACKDROPS: Art = art![
    "dusk-sky.png",
    "dusk-far.png",
    "dusk-mid.png",
    "dusk-near.png",
    "night-sky.png",
    "night-far.png",
    "night-mid.png",
    "night-near.png"
];

/// Paths from the new folder, each with its bytes.
type Files = Vec<(PathBuf, Cow<'static, [u8]>)>;

/// Writes a small playable project, for Tiled by default
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder to make. One that exists is used only if no file in it would be replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Make the levels an LDtk project
    #[arg(long)]
    ldtk: bool,
    /// Make a Rust crate, whose `main` adds a mechanic to the ready-made rules
    #[arg(long, conflicts_with = "ldtk")]
    rust: bool,
}

impl Arguments {
    pub fn run(self, out: &mut Out) -> Result<Verdict, Failure> {
        let (title, folder) = (title_of(&self.folder), shown(&self.folder));
        let files = if self.rust { rust_crate(&title)? } else { project(&title, self.ldtk) };
        write_new(&self.folder, &files)?;

        out.line(format_args!("Made {folder}. Next:"));
        let folder = shell_word(&self.folder);
        let editor_file = match (self.rust, self.ldtk) {
            (true, _) => "assets/game.tiled-project in Tiled",
            (_, true) => "world.ldtk in LDtk",
            _ => "game.tiled-project in Tiled",
        };
        out.line(match self.rust {
            true => format!("  cd {folder} && cargo run"),
            false => format!("  pixelpond play {folder}"),
        });
        out.line(format_args!("Open its {editor_file}: the game reloads each time that you save."));
        Ok(Verdict::Done)
    }
}

/// `my-game` gives `My game`.
fn title_of(folder: &Path) -> String {
    let folder = fs::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    let name = folder.file_name().unwrap_or("my game".as_ref()).to_string_lossy();
    crate::play::readable(&name.replace('-', " "))
}

/// The files of `templates/NAME`, with each `{{word}}` in them filled in.
fn template(name: &str, words: &[(&str, &str)]) -> Files {
    let (mut files, mut open) = (Files::new(), Vec::from_iter(TEMPLATES.get_entry(name)));
    while let Some(entry) = open.pop() {
        match entry {
            DirEntry::Dir(folder) => open.extend(folder.entries()),
            DirEntry::File(file) => {
                // Under their real names, cargo and git would act on these here.
                let path = file.path().strip_prefix(name).unwrap_or(file.path()).to_string_lossy();
                let path =
                    path.replace("Cargo.template", "Cargo.toml").replace("gitignore", ".gitignore");
                let fill = |text| Cow::Owned(filled(text, words).into_bytes());
                files
                    .push((path.into(), file.contents_utf8().map_or(file.contents().into(), fill)));
            }
        }
    }
    files
}

/// In one pass, so that a value is never taken for a blank.
fn filled(text: &str, words: &[(&str, &str)]) -> String {
    let mut parts = text.split("{{");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| {
        let fill = |(word, value): &(&str, &str)| {
            Some(format!("{value}{}", part.strip_prefix(word)?.strip_prefix("}}")?))
        };
        done + &words.iter().find_map(fill).unwrap_or_else(|| format!("{{{{{part}"))
    })
}

fn project(title: &str, is_ldtk: bool) -> Files {
    let (editor, levels, backdrops) = match is_ldtk {
        true => ("ldtk", r#"["world.ldtk"]"#, &[][..]),
        false => ("tiled", r#"["levels/meadow.tmx", "levels/ruins.tmx"]"#, BACKDROPS),
    };
    let [id, title] = [&new_id(&slug(title)), title].map(toml_string);
    let mut files = template("common", &[("id", &id), ("title", &title), ("levels", levels)]);
    files.extend(template(editor, &[]));
    files.extend(SHEETS.iter().chain(backdrops).map(|&(path, bytes)| (path.into(), bytes.into())));
    files
}

fn rust_crate(title: &str) -> Result<Files, Error> {
    let engine = Engine::find()?;
    let name = Some(slug(title)).filter(|name| !name.starts_with("pixelpond"));
    let name = name.unwrap_or_else(|| "game".to_owned());
    let mut files = template("rust", &[("name", &name), ("dependencies", &engine.dependencies())]);
    files.extend(engine.lock_file().map(|lock| ("Cargo.lock".into(), lock.into())));
    for (path, bytes) in project(title, false) {
        let path = Path::new("assets").join(path);
        if files.iter().all(|(own, _)| *own != path) {
            files.push((path, bytes));
        }
    }
    Ok(files)
}

/// Writes all of `files` or none, and never in the place of anything else.
fn write_new(folder: &Path, files: &Files) -> Result<(), Error> {
    let paths = files.iter().map(|(path, _)| folder.join(path));
    if let Some(taken) = paths.filter(|path| path.symlink_metadata().is_ok()).min() {
        return Err(Error::new(taken, "it is there already, so nothing was written")
            .with_fix("choose a new or empty folder"));
    }
    let mut made = Vec::new();
    for (path, bytes) in files {
        let path = folder.join(path);
        if let Err(error) = create(&path, bytes, &mut made) {
            made.iter()
                .rev()
                .for_each(|path| drop(fs::remove_file(path).or_else(|_| fs::remove_dir(path))));
            return Err(unwritable(&path, &error));
        }
    }
    Ok(())
}

/// Makes a file and the folders above it, and adds each to `made`.
fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let above = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty());
    for folder in above.collect::<Vec<_>>().into_iter().rev() {
        if !folder.is_dir() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}
