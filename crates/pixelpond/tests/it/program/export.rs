//! `export`, as far as it needs no compiler.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::LazyLock;

use super::{Desk, PROGRAM, Ran};

const WASM: &[u8] = b"\0asm stands in for a player";

/// The program, in a folder where a built web player lies beside it.
pub static WITH_PLAYER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("with-player");
    let program = folder.join(format!("pixelpond{}", std::env::consts::EXE_SUFFIX));
    fs::create_dir_all(&folder).unwrap();
    let _ = fs::remove_file(&program);
    fs::hard_link(PROGRAM, &program).unwrap();
    fs::write(folder.join("pixelpond.wasm"), WASM).unwrap();
    program
});

pub fn unzip(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let entry = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        Some((String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes))
    };
    (0..).map_while(entry).collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("new my-game");
    desk
}

pub fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "an export is an app there, which `systems` tests")]
fn the_folder_runs_by_itself_with_only_the_files_in_use() {
    let desk = desk();
    desk.write("my-game/notes.txt", "my secret plans");
    desk.write("my-game/levels/hidden.txt", "P.o.E\n#####");
    let exit = r#"<object id="99" type="Exit" x="0" y="0" width="8" height="8"><properties><property name="next_level" value="hidden.txt"/></properties></object>"#;
    desk.edit("my-game/levels/ruins.tmx", r#"name="Things">"#, &format!(r#"name="Things">{exit}"#));
    let wanted = desk.picture("render my-game --level ruins --tick 30");
    let listing = desk.ok("export my-game -o dist");
    assert!(
        listing.contains("packing levels/hidden.txt\n") && !listing.contains("outside"),
        "{listing}"
    );
    let program = format!("my-game{}", std::env::consts::EXE_SUFFIX);
    assert_eq!(desk.list("dist"), ["game.data", &program]);
    assert!(
        !holds(&desk.read("dist/game.data"), "secret plans") && !listing.contains("tiled-project")
    );

    fs::remove_dir_all(desk.path("my-game")).unwrap();
    let run = |line| Ran::of(&mut desk.command_of(desk.path("dist").join(&program), line));
    run("render builtin: --level ruins --tick 30 -o shipped.png").ok();
    assert!(pixelpond::level::Pixels::decode("", &desk.read("shipped.png")).unwrap() == wanted);
    #[cfg(target_os = "linux")]
    run("").refused(&["no display"]);
    desk.write("dist/game.data", &desk.read("dist/game.data")[..9000]);
    run("").refused(&["game.data", "damaged"]);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "an export is an app there, which `systems` tests")]
fn a_program_without_its_data_says_so_under_any_name() {
    let desk = desk();
    desk.ok("export my-game -o dist");
    let [shipped, renamed] = ["dist/my-game", "pixelpond"]
        .map(|name| desk.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX)));
    fs::rename(shipped, &renamed).unwrap();
    for line in ["", "play builtin:", "info builtin:"] {
        Ran::of(&mut desk.command_of(&renamed, line))
            .refused(&["game.data: it is missing", "Fix:"]);
    }
    fs::rename(desk.path("dist/game.data"), desk.path("game.data")).unwrap();
    assert!(Ran::of(&mut desk.command_of(&renamed, "info builtin:")).ok().contains("meadow.tmx"));
}

/// Gives the project one picture by a path from another computer, and one by a full path on this.
pub fn name_art_by_absolute_paths(desk: &Desk) {
    fs::create_dir_all(desk.path("far/away")).unwrap();
    for (name, to) in [("props.png", "far/props.png"), ("tiles.png", "far/away/tiles.png")] {
        fs::rename(desk.path("my-game/art").join(name), desk.path(to)).unwrap();
    }
    desk.edit("my-game/art/props.tsx", "props.png", "D:/art/props.png");
    desk.edit(
        "my-game/art/tiles.tsx",
        "tiles.png",
        desk.path("far/away/tiles.png").to_str().unwrap(),
    );
}

#[test]
fn art_that_is_named_by_an_absolute_path_is_shipped() {
    let desk = desk();
    let wanted = desk.picture("render my-game");
    name_art_by_absolute_paths(&desk);
    desk.ok("export my-game -o dist");
    fs::remove_dir_all(desk.path("far")).unwrap();
    desk.run_exported("my-game", "render builtin: -o shipped.png").ok();
    assert!(pixelpond::level::Pixels::decode("", &desk.read("shipped.png")).unwrap() == wanted);
}

#[test]
fn a_file_outside_the_folder_is_named_and_packed() {
    let desk = desk();
    fs::rename(desk.path("my-game/art/props.png"), desk.path("props.png")).unwrap();
    desk.edit("my-game/art/props.tsx", "props.png", "../../props.png");
    let listing = desk.ok("export my-game -o dist");
    let outside: Vec<_> = listing.lines().filter(|line| line.contains("outside my-game")).collect();
    assert!(matches!(outside[..], [line] if line.starts_with("packing ../props.png")), "{listing}");
    fs::remove_file(desk.path("props.png")).unwrap();
    desk.run_exported("my-game", "render builtin: -o a.png").ok();

    #[cfg(unix)]
    {
        fs::copy(desk.path("a.png"), desk.path("linked.png")).unwrap();
        std::os::unix::fs::symlink("../../linked.png", desk.path("my-game/art/props.png")).unwrap();
        desk.edit("my-game/art/props.tsx", "../../props.png", "props.png");
        assert!(desk.ok("export my-game -o dist").contains("art/props.png, which is outside"));
    }
}

#[test]
fn a_bad_asset_stops_it_with_nothing_written() {
    let desk = desk();
    desk.write("old.zip", "kept");
    desk.edit("my-game/pixelpond.toml", "# jump = \"sound", "jump = \"sound");
    desk.run("export my-game -o dist").refused(&["pixelpond.toml:", "sound/jump.wav", "missing"]);
    desk.write("my-game/sound/jump.wav", "not a sound");
    desk.run("export my-game --web -o old.zip").refused(&["jump.wav"]);
    desk.edit("my-game/pixelpond.toml", "jump = \"sound", "# \"sound");
    fs::remove_file(desk.path("my-game/art/night-far.png")).unwrap();
    desk.run("export my-game --web -o old.zip").refused(&["ruins.tmx:", "night-far.png"]);
    assert_eq!(
        (desk.list(""), desk.text("old.zip")),
        (["my-game", "old.zip", "pond.txt"].map(String::from).into(), "kept".into())
    );
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "an export is an app there, which `systems` tests")]
fn it_replaces_an_earlier_export_and_nothing_else() {
    let desk = desk();
    desk.run("export my-game -o my-game").refused(&["no exported game"]);
    desk.run("export my-game -o pond.txt").refused(&["no exported game"]);
    desk.ok("export my-game -o dist");
    desk.write("dist/README", "mine");
    desk.edit("my-game/pixelpond.toml", "You made it", "You did it");
    desk.ok("export my-game -o dist/");
    assert!(holds(&desk.read("dist/game.data"), "You did it"));
    assert_eq!((desk.list("dist").len(), desk.text("dist/README")), (3, "mine".into()));
}

#[test]
fn the_zip_is_a_page_whose_title_stays_text() {
    let desk = desk();
    desk.edit("my-game/pixelpond.toml", "\"My game\"", r#"'<b>"Fish" & chips</b>'"#);
    let export = |name: &str| {
        Ran::of(&mut desk.command_of(&*WITH_PLAYER, &format!("export my-game --web -o {name}")))
            .ok();
        desk.read(name)
    };
    let files = unzip(&export("game.zip"));
    assert!(files.keys().eq(["game.data", "game.wasm", "index.html", "pixelpond.js"]));
    assert_eq!(files["game.wasm"], WASM);
    assert!(holds(
        &files["index.html"],
        "<title>&lt;b&gt;&quot;Fish&quot; &amp; chips&lt;/b&gt;</title>"
    ));
    assert!(!holds(&files["index.html"], "<b>"));
    assert!(export("again.zip") == desk.read("game.zip"));
}

#[test]
fn a_folder_of_levels_alone_is_a_game_with_the_folders_name() {
    let desk = Desk::new();
    desk.write("Frog hop/1.txt", super::POND);
    assert!(Ran::of(desk.command("export -o dist").arg("Frog hop")).ok().contains("\"Frog hop\""));
    desk.run_exported("frog-hop", "info builtin:").ok();
}

#[test]
#[cfg(unix)]
fn a_missing_web_target_names_the_command_that_adds_it() {
    let desk = desk();
    // `true` answers as a compiler with no such target does: with no folder that exists.
    let ran = Ran::of(
        desk.command("export my-game --web -o game.zip")
            .env_remove("PIXELPOND_WASM_CARGO")
            .env("RUSTC", "true"),
    );
    assert_eq!(ran.status, Some(2));
    assert!(ran.stderr.contains("`rustup target add wasm32-unknown-unknown`"), "{ran:?}");
    assert!(!desk.path("game.zip").exists());
}
