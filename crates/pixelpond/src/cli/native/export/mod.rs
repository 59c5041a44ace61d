//! `export`: a project as a game that others can play.

mod cargo;
mod contents;
mod fonts;
mod package;
mod player;

use std::fs;
use std::path::{Path, PathBuf};

use self::cargo::Cargo;
use self::contents::Contents;
use self::package::{Entry, Package};
use super::commands::Verdict;
use super::output::{Force, Out, counted, shown};
use super::stamp::stamped;
use crate::cli::engine::slug;
use crate::cli::{Failure, PROJECT_FILE, bundle};
use crate::level::{Error, printable};
use crate::platform::web;

const EXAMPLES: &str = "\
Examples:
  pixelpond export my-game -o dist             a folder that runs on this kind of computer
  pixelpond export my-game --web -o game.zip   the zip that itch.io takes
  pixelpond export my-game --web -o site       the same page in a folder, to serve yourself";

/// Packs a project as a game that others can play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A folder with a pixelpond.toml, or a crate that `new --rust` started
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Make a web page instead of a program
    #[arg(long)]
    web: bool,
    /// A folder, or a name that ends in .zip
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self, out: &mut Out) -> Result<Verdict, Failure> {
        let folder = match self.folder.file_name() {
            Some(name) if name == PROJECT_FILE => self.folder.parent().unwrap_or(&self.folder),
            _ => &self.folder,
        };
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if !folder.is_dir() {
            let error = Error::new(folder, "there is no such folder");
            return Err(error.with_fix("name the folder that holds pixelpond.toml").into());
        }
        let is_crate = folder.join("Cargo.toml").is_file();
        let package = Package::at(&self.output)?;
        let project = if is_crate { project_of_crate(folder)? } else { folder.to_owned() };
        let contents = Contents::gather(&project, !is_crate)?;
        // With nothing in them yet, for their names.
        let mut planned = match self.web {
            true => page(&contents.title, &[], &[]),
            false => program(&contents.title, Vec::new(), Vec::new()),
        };
        planned.extend(contents.licences.iter().cloned());
        package.vet(&planned, self.force.guard().reading(contents.paths()))?;
        contents.list(folder, out);
        out.flush();

        let data = contents.to_bundle();
        let mut entries = match (self.web, is_crate) {
            (true, true) => page(&contents.title, &read(&Cargo::for_web()?.build(folder)?)?, &data),
            (true, false) => page(&contents.title, &read(&player::wasm()?)?, &data),
            (false, true) => program(&contents.title, read(&Cargo::native().build(folder)?)?, data),
            (false, false) => {
                program(&contents.title, stamped(read(&std::env::current_exe()?)?), data)
            }
        };
        entries.extend(contents.licences.iter().cloned());
        let size = package.write(&entries)?;
        out.line(format_args!(
            "{} is \"{}\": {}, {:.2} MiB",
            shown(&self.output),
            printable(&contents.title),
            counted(entries.len(), "file"),
            size as f64 / f64::from(1 << 20),
        ));
        Ok(Verdict::Done)
    }
}

/// The folder of a crate that holds its `pixelpond.toml`.
fn project_of_crate(folder: &Path) -> Result<PathBuf, Error> {
    let inner = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut found: Vec<_> = inner.chain([folder.to_owned()]).collect();
    found.retain(|folder| folder.join(PROJECT_FILE).is_file());
    let usual = folder.join("assets");
    match &found[..] {
        [only] => Ok(only.clone()),
        _ if found.contains(&usual) => Ok(usual),
        _ => {
            Err(Error::new(folder, "it is a crate, with no one folder that holds a pixelpond.toml")
                .with_fix("keep the game's files in assets/, or export that folder alone"))
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(|error| Error::new(path, format!("it cannot be read: {error}")))
}

fn page(title: &str, wasm: &[u8], data: &[u8]) -> Vec<Entry> {
    let files = web::files(title, wasm, Some(data)).into_iter();
    files.map(|(name, bytes)| Entry { name: name.to_owned(), bytes, runs: false }).collect()
}

fn program(title: &str, built: Vec<u8>, data: Vec<u8>) -> Vec<Entry> {
    let name = slug(title) + std::env::consts::EXE_SUFFIX;
    vec![
        Entry { name, bytes: built, runs: true },
        Entry { name: bundle::FILE_NAME.to_owned(), bytes: data, runs: false },
    ]
}
