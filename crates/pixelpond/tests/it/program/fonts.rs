//! Fonts and languages, as `info`, `render` and `export` treat them.

use pixelpond_testkit::packaged_font;

use super::Desk;

/// With 600 different kanji, as many as a short game has.
fn japanese_game(desk: &Desk, font: &str) {
    let kanji = "亜".chars().chain(('一'..='龥').step_by(35)).collect::<String>();
    desk.write("game/a.txt", "sign 1: Hello\nP1\n##");
    desk.write("game/pixelpond.toml", format!("format = 2\ntitle = 'Pond'\n{font}\nlanguage = 'ja'\n[text.en]\n[text.ja]\nHello = '古池や、蛙とびこむ'\nLong = '{kanji}'"));
}

#[test]
fn a_character_that_no_font_has_is_a_warning_from_info_and_export() {
    let desk = Desk::new();
    japanese_game(&desk, "");
    for command in ["info game", "export game -o out"] {
        let said = desk.run(command).stderr;
        assert!(
            ["pixelpond.toml:7", "text.ja.Hello", "古 U+53E4"].iter().all(|it| said.contains(it)),
            "{said}"
        );
    }
    desk.run("render game --language de -o a.png").refused(&["\"de\"", "ja, en"]);
}

#[test]
fn an_exported_game_has_only_its_own_glyphs_and_the_font_s_licence() {
    let Some(font) = packaged_font("fonts-ipafont-gothic", "opentype/ipafont-gothic/ipag.ttf")
    else {
        return;
    };
    assert!(font.len() > 5 << 20);
    let desk = Desk::new();
    japanese_game(&desk, "");
    desk.ok("export game -o plain");
    japanese_game(&desk, "font = 'fonts/gothic.ttf'");
    desk.write("game/fonts/gothic.ttf", font);
    assert!(desk.run("export game -o dist").stderr.contains("no licence"));
    desk.write("game/fonts/LICENSE.txt", "Terms");
    desk.ok("export game -o dist");
    assert_eq!(desk.text("dist/gothic-LICENSE.txt"), "Terms");
    let size = |folder| desk.exported(folder, "pond")[1].metadata().unwrap().len();
    assert!(size("dist") - size("plain") < 300 << 10);

    let line = "render builtin: --view --tick 40 -o shipped.png";
    desk.run_exported("pond", line).ok();
    desk.ok("render game --view --tick 40 -o own.png");
    desk.ok("render game --view --tick 40 --language en -o english.png");
    assert!(
        desk.read("shipped.png") == desk.read("own.png")
            && desk.read("own.png") != desk.read("english.png")
    );
}
