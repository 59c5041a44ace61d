//! Shipping a game as a web page.
//!
//! Build the game's own `main` with `cargo build --release --target wasm32-unknown-unknown`, and
//! put the result in a folder or a zip with [`files`]. No other tool is needed: the wasm imports
//! a few plain functions, which the page's script supplies.

use crate::host;

/// The page's script, `pixelpond.js`. It goes with wasm built on this same version of the crate.
const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("input.js"),
    include_str!("touch.js"),
    include_str!("pads.js"),
    include_str!("files.js"),
    include_str!("sound.js"),
    include_str!("host.js"),
);

/// The name and content of every file of a playable page, as itch.io takes them in a zip.
///
/// They are `index.html`, `pixelpond.js`, `game.wasm`, and `game.data` if there is a `bundle`:
/// any bytes, which the game gets back from [`bundle`].
///
/// ```
/// let files = pixelpond_platform::web::files("Cats <3 ponds", b"\0asm", None);
/// assert_eq!(files[0].0, "index.html");
/// assert!(String::from_utf8_lossy(&files[0].1).contains("<title>Cats &lt;3 ponds</title>"));
/// ```
pub fn files(title: &str, wasm: &[u8], bundle: Option<&[u8]>) -> Vec<(&'static str, Vec<u8>)> {
    let mut version = crc32fast::Hasher::new();
    [SCRIPT.as_bytes(), wasm, bundle.unwrap_or_default()].iter().for_each(|it| version.update(it));
    let page = include_str!("index.html")
        .replace("{{version}}", &format!("{:08x}", version.finalize()))
        .replace("{{bundle}}", if bundle.is_some() { "game.data" } else { "" })
        .replace("{{title}}", &as_html_text(title));
    let mut files = vec![
        ("index.html", page.into()),
        ("pixelpond.js", SCRIPT.into()),
        ("game.wasm", wasm.into()),
    ];
    files.extend(bundle.map(|bytes| ("game.data", bytes.into())));
    files
}

fn as_html_text(text: &str) -> String {
    let named = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;")];
    let printable = text.replace(char::is_control, " ");
    named.iter().fold(printable, |text, (sign, name)| text.replace(sign, name))
}

/// The bundle that was given to [`files`], which the page loads before `main` starts.
///
/// It is `None` if there was none, and on a desktop.
pub fn bundle() -> Option<Vec<u8>> {
    host::bundle()
}

/// The value of `name` in the page's address, as in `index.html?level=3`. `None` on a desktop.
pub fn parameter(name: &str) -> Option<String> {
    host::parameter(name)
}

/// Has the browser download `bytes` as a file called `name`. It does nothing on a desktop.
///
/// Browsers allow this, and [`ask_for_file`], only just after a key, a click or a tap.
pub fn offer_file(name: &str, bytes: &[u8]) {
    host::offer_file(name, bytes);
}

/// Opens the browser's file chooser. [`chosen_file`] has the answer, if one ever comes.
pub fn ask_for_file() {
    host::ask_for_file();
}

/// The bytes of the file that the player has chosen, once. Always `None` on a desktop.
pub fn chosen_file() -> Option<Vec<u8>> {
    host::chosen_file()
}

/// Shows an error that ends the game on the page, where a player has no standard error to read.
///
/// On a desktop it is written to standard error. Panics are shown this way too.
pub fn show_error(message: &str) {
    host::fail(message);
}
