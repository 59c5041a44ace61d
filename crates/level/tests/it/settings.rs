//! `pixelpond.toml` and projects.

use crate::support::*;
use pixelpond_geom::{Fixed, Size};
use pixelpond_level::{Error, Kind, Level, LevelEntry, Memory, Project};
use std::path::Path;
use std::time::Duration;

pub fn game(toml: impl Into<Vec<u8>>) -> Memory {
    Memory::from_iter([
        ("game/pixelpond.toml", toml.into()),
        ("game/one.txt", b"P^E\n###".to_vec()),
        ("game/two.txt", b"air_jumps: 5\nP.E\n###".to_vec()),
        ("game/hero.png", sheet()),
        ("game/jump.wav", b"RIFF".to_vec()),
    ])
}

fn one(toml: &str) -> Result<Level, Error> {
    load(&game(toml), "game/one.txt")
}

#[test]
fn every_key_reaches_the_level() {
    let level = one(PROJECT_TOML).unwrap();
    let settings = level.settings();
    assert_eq!(
        (level.view_size(), level.has_squares(), sketch(&level)),
        (Size::new(400, 224), true, ".../###".into())
    );
    assert_eq!((level.tuning().run_speed, level.tuning().air_jumps), (Fixed::ratio(181, 2), 2));
    let hero = settings.sprite("Hero").unwrap();
    assert_eq!(
        (hero.frames().len(), hero.tag("run").unwrap().duration()),
        (8, Duration::from_millis(150))
    );
    let jump = settings.sound("jump").unwrap();
    assert_eq!(
        (&*jump.bytes, jump.volume, level.music().unwrap().volume),
        (&b"RIFF"[..], 0.5, 1.0)
    );
    assert_eq!(
        (&*settings.keys[0].button, settings.keys[0].keys.len(), &*settings.keys[1].keys[0]),
        ("jump", 2, "L")
    );
    assert_eq!(settings.game.int("lives"), Some(3));
    assert_eq!(level.files().len(), 4);
}

#[test]
fn a_project_plays_its_levels_in_order() {
    let source = game(PROJECT_TOML);
    let project = Project::load_from(&source, "game", &Default::default()).unwrap();
    assert_eq!((project.title(), project.ending()), ("Pond <life>", Some("Thanks for playing")));
    let first = project.load_level(&source, &project.levels()[0]).unwrap();
    let next = first.after(&source, first.objects_of(Kind::Exit).next()).unwrap().unwrap();
    let second = project.load_level(&source, &next).unwrap();
    assert_eq!(
        (second.title(), second.music().unwrap().volume, second.tuning().air_jumps),
        ("Deeper", 0.25, 5)
    );
    assert_eq!(second.after(&source, None).unwrap(), None);
    assert_eq!(project.files(&source).unwrap().len(), 5);
}

#[test]
fn with_no_list_the_levels_are_found_in_natural_order() {
    let source =
        Memory::from_iter(["levels/l10.tmx", "levels/l2.tmx", "notes.txt"].map(|name| (name, b"")));
    let project = Project::load_from(&source, "", &Default::default()).unwrap();
    assert_eq!(
        project.levels(),
        ["levels/l2.tmx", "levels/l10.tmx"].map(|name| LevelEntry::new(name, None))
    );
    assert_refused(Project::load_from(&source, "art", &Default::default()), &["no levels"]);
}

#[test]
fn inputs_among_text_levels_are_not_levels() {
    let source = Memory::from_iter([
        ("a.txt", &b"sign 1: Hello\n1 P E\n#####"[..]),
        ("broken.txt", b"P.?E\n####"),
        ("floor.txt", b"####"),
        ("idle.txt", b"#! pixelpond-recording 7\n#! level-hash 0"),
        ("levels/run.txt", b"\xef\xbb\xbf# mine\r\n60 none\r\n\r\n  12\tright+jmup @3,4 # hop"),
    ]);
    let project = Project::load_from(&source, "", &Default::default()).unwrap();
    let levels = ["a.txt", "broken.txt", "floor.txt"];
    assert_eq!(project.levels(), levels.map(|name| LevelEntry::new(name, None)));
    assert_refused(load(&source, "levels/run.txt"), &["not a level: it is inputs"]);
}

#[test]
fn a_source_can_hold_a_file_under_its_windows_path() {
    let far = "D:/Users/me/Documents/art/frogs/green/hero.png";
    for written in [far.to_owned(), far.replace('/', "\\")] {
        let source = game(format!("sprites.hero = '{written}'")).with(far, sheet());
        let level = load(&source, "game/one.txt").unwrap();
        assert!(level.files().contains(&far.into()), "{:?}", level.files());
    }
}

#[test]
fn an_exit_names_a_level_by_its_stem() {
    let source = game("");
    let level = load(&source, "game/one.txt").unwrap();
    assert_eq!(level.level_called(&source, "Two").unwrap().path, Path::new("game/two.txt"));
    assert_refused(level.level_called(&source, "nine"), &["\"nine\", which is no level"]);
}

#[test]
fn settings_above_a_level_override_roles_and_shapes() {
    let layers =
        layer("Ground", "", "1,0,0,0,0,0,0,0") + &layer("Background", "", "0,0,0,0,16,0,0,0");
    let toml = "[roles]\nground = 'water'\nBackground = { role = 'solid', shape = 'pixels' }\nBackgruond2 = 'none'";
    let source = files("pixelpond.toml", toml)
        .with("a/b/c.tmx", tmx("", &layers).replace("sheet.png", "../../sheet.png").into_bytes());
    let level = load(&source, "a/b/c.tmx").unwrap();
    assert_eq!(
        [(8, 8), (1, 17), (14, 30)].map(|(x, y)| role_at(&level, x, y)),
        ["water", "empty", "solid"]
    );
    assert_eq!(level.layers()[0].why, "pixelpond.toml");
    assert_says(&level.warnings()[0], &["pixelpond.toml:4", "Backgruond2"]);
}

#[test]
fn an_image_layer_can_be_drawn_ground() {
    let source = files(
        "a.tmx",
        tmx(
            "",
            "<imagelayer name='Cave' offsetx='-48' offsety='-48'><image source='sheet.png'/></imagelayer>",
        ),
    );
    let level = load(&source.with("pixelpond.toml", b"roles.Cave = 'diggable'"), "a.tmx").unwrap();
    assert_eq!([role_at(&level, 1, 1), role_at(&level, 14, 14)], ["empty", "solid"]);
    assert!(level.scene().layers()[0].diggable);
}

#[test]
fn slips_are_errors_that_suggest_the_nearest_word() {
    for (toml, parts) in [
        ("\ntitel = 'x'", &["pixelpond.toml:2", "unknown key \"titel\"", "\"title\""][..]),
        ("[tuning]\ncoyote_tick = 3", &[":2", "\"coyote_ticks\""]),
        ("[tuning]\n\njump_ticks = -4", &[":3", "jump_ticks"]),
        ("dash = true", &["move it under [tuning]"]),
        ("[tuning]\ntitle = 'x'", &["top of the file"]),
        ("[roles]\nGround = 'soild'", &[":2", "\"solid\""]),
        ("[sounds]\njump = { file = 'jump.wav', volum = 1 }", &["sounds.jump", "\"volume\""]),
        ("[sprites]\nhero = 'gone.png'", &[":2", "\"gone.png\" is missing"]),
        ("[sprites]\nhero = { file = 'hero.png', frame = [15, 16] }", &["hero.png", "15x16"]),
        ("view = [99999, 10]", &["16,384"]),
        ("format = 3\nnew = 1", &["newer release"]),
        ("title = “x”", &[":1", "straight quotes"]),
    ] {
        assert_refused(one(toml), parts);
    }
}

#[test]
fn hidden_files_are_no_levels() {
    let source = files("one.tmx", POND_TMX).with("._one.tmx", b"\0\x05\x16\x07");
    let project = Project::load_from(&source, "", &Default::default()).unwrap();
    assert_eq!(project.levels(), [LevelEntry::new("one.tmx", None)]);
}
