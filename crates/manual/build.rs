//! Lists every page as a module's documentation, so that a new page cannot be forgotten.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Its samples need Bevy, so the integrations' workspace tests them.
const TESTED_ELSEWHERE: &str = "engines.md";

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = Vec::new();
    // `cargo package` also builds this crate away from the pages.
    if root.join("docs").is_dir() {
        for entry in fs::read_dir(&root)?.chain(fs::read_dir(root.join("docs"))?) {
            pages.push(entry?.path());
        }
    }
    pages.retain(|page| {
        page.extension() == Some("md".as_ref()) && !page.ends_with(TESTED_ELSEWHERE)
    });
    let module = |page: &PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_");
        format!("#[doc = include_str!({page:?})]\nmod {} {{}}\n", name.to_lowercase())
    };
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("pages.rs"), pages.iter().map(module).collect::<String>())
}
