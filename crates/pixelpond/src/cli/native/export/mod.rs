//! `export`: a project as a game that others can play.

mod cargo;
mod contents;
mod fonts;
mod macos;
mod package;
mod player;
mod system;
mod windows;

use std::fs;
use std::path::{Path, PathBuf};

use self::cargo::Cargo;
use self::contents::Contents;
use self::package::{Entry, Package};
use self::system::System;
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
  pixelpond export my-game --web -o site       the same page in a folder, to serve yourself
  pixelpond export my-game --for windows -o game.zip
                                               with pixelpond.exe beside this program";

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
    /// Make the program for another system, from its pixelpond program, which must lie beside this one
    #[arg(long = "for", value_name = "SYSTEM", ignore_case = true, conflicts_with = "web")]
    system: Option<System>,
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
        let system = self.system.unwrap_or(System::HERE);
        if is_crate && system != System::HERE {
            let error = Error::new(
                folder,
                format!("it is a crate, whose code has to be built on {system}"),
            );
            return Err(error
                .with_fix("export it there, or export only its folder of assets")
                .into());
        }
        let package = Package::at(&self.output)?;
        let project = if is_crate { project_of_crate(folder)? } else { folder.to_owned() };
        let contents = Contents::gather(&project, !is_crate)?;
        let title = &contents.title;
        let mut licences = contents.licences.clone();
        let player = (!is_crate && !self.web).then(|| system.player()).transpose()?;
        licences.extend(player::licences(self.web).filter(|_| !is_crate));
        // With nothing in them yet, for their names.
        let mut planned = match (self.web, system) {
            (true, _) => page(title, &[], &[]),
            (false, System::Macos) => macos::app(&contents, Vec::new(), Vec::new())?,
            (false, _) => program(system, title, Vec::new(), Vec::new()),
        };
        planned.extend(licences.iter().cloned());
        package.vet(&planned, self.force.guard().reading(contents.paths()))?;
        contents.list(folder, out);
        out.flush();

        let data = contents.to_bundle();
        let mut entries = if self.web {
            let wasm = if is_crate { Cargo::for_web()?.build(folder)? } else { player::wasm()? };
            page(title, &read(&wasm)?, &data)
        } else {
            let path = player.map_or_else(|| Cargo::native().build(folder), Ok)?;
            let built = read(&path)?;
            let marked = |built| if is_crate { built } else { stamped(built) };
            match system {
                System::Linux => program(system, title, marked(built), data),
                System::Windows => {
                    program(system, title, marked(windows::dressed(&path, built, &contents)?), data)
                }
                System::Macos => macos::signed(macos::app(&contents, built, data)?)?,
            }
        };
        entries.extend(licences);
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

fn program(system: System, title: &str, built: Vec<u8>, data: Vec<u8>) -> Vec<Entry> {
    let name = slug(title) + if system == System::Windows { ".exe" } else { "" };
    vec![
        Entry { name, bytes: built, runs: true },
        Entry { name: bundle::FILE_NAME.to_owned(), bytes: data, runs: false },
    ]
}
