//! A game as a macOS app.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::contents::Contents;
use super::package::Entry;
use crate::cli::engine::slug;
use crate::cli::native::output::note;
use crate::cli::{Failure, bundle};
use crate::platform::draft::Draft;

/// The sound library needs this.
const LEAST_VERSION: &str = "14.2";
/// Each kind of picture in an `.icns`, and its side.
const ICONS: [(&[u8; 4], i32); 4] = [(b"ic11", 32), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512)];

pub fn app(contents: &Contents, built: Vec<u8>, data: Vec<u8>) -> io::Result<Vec<Entry>> {
    let (name, program) = (folder_name(&contents.title), slug(&contents.title));
    let entry = |path: &str, bytes| Entry {
        name: format!("{name}.app/Contents/{path}"),
        bytes,
        runs: false,
    };
    Ok(vec![
        entry(
            "Info.plist",
            plist(&name, &program, contents.id.as_deref().unwrap_or(&program)).into_bytes(),
        ),
        Entry { runs: true, ..entry(&format!("MacOS/{program}"), built) },
        entry(&format!("Resources/{}", bundle::FILE_NAME), data),
        entry("Resources/icon.icns", icns(contents)?),
    ])
}

/// The title, as far as a folder on any system can be called that.
fn folder_name(title: &str) -> String {
    let is_barred = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name: String = title.chars().map(|c| if is_barred(c) { ' ' } else { c }).take(60).collect();
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(name.trim_matches(['.', ' '])).filter(|it| !it.is_empty()).unwrap_or("Game").to_owned()
}

fn plist(name: &str, program: &str, id: &str) -> String {
    let identifier = format!("pixelpond.game.{}", slug(id));
    let texts = [
        ("CFBundleName", name),
        ("CFBundleDisplayName", name),
        ("CFBundleExecutable", program),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleIconFile", "icon"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleVersion", "1"),
        ("LSApplicationCategoryType", "public.app-category.games"),
        ("LSMinimumSystemVersion", LEAST_VERSION),
    ];
    let lines = texts.map(|(key, text)| {
        format!("  <key>{key}</key><string>{}</string>\n", text.replace('&', "&amp;"))
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n",
        lines.concat()
    )
}

/// Each chunk, and the whole, is a name, a length that counts those eight bytes, and the content.
fn icns(contents: &Contents) -> io::Result<Vec<u8>> {
    let chunk = |name: &[u8; 4], bytes: &[u8]| {
        [name, &(bytes.len() as u32 + 8).to_be_bytes(), bytes].concat()
    };
    let pictures = ICONS.into_iter().map(|(name, side)| Ok(chunk(name, &contents.icon(side)?)));
    Ok(chunk(b"icns", &pictures.collect::<io::Result<Vec<_>>>()?.concat()))
}

/// Seals the app with `codesign`, which only a Mac has. Gatekeeper calls an unsealed one damaged.
pub fn signed(entries: Vec<Entry>) -> Result<Vec<Entry>, Failure> {
    let scratch = Draft::folder(&env::temp_dir().join("app"))?;
    entries.iter().try_for_each(|entry| entry.write_in(scratch.path()))?;
    let app = fs::read_dir(scratch.path())?.flatten().map(|it| it.path());
    match Command::new("codesign").args(["--force", "--sign", "-"]).args(app).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            note(
                "The app is not signed, since only a Mac can do that. A player who downloads it has to run `xattr -cr` on it once.",
            );
            Ok(entries)
        }
        Err(error) => Err(format!("codesign cannot be run: {error}").into()),
        Ok(ran) if !ran.status.success() => Err(format!(
            "codesign could not sign the app: {}",
            String::from_utf8_lossy(&ran.stderr).trim()
        )
        .into()),
        Ok(_) => Ok(read_back(scratch.path())?),
    }
}

fn read_back(top: &Path) -> io::Result<Vec<Entry>> {
    let (mut entries, mut open) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(path) = open.pop() {
        if let Ok(inside) = fs::read_dir(top.join(&path)) {
            open.extend(inside.flatten().map(|it| path.join(it.file_name())));
        } else {
            let (name, runs) = (
                path.to_string_lossy().into_owned(),
                path.parent().is_some_and(|it| it.ends_with("MacOS")),
            );
            entries.push(Entry { name, bytes: fs::read(top.join(&path))?, runs });
        }
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}
