//! A game's own words, and the built-in pieces that it can do without.

use super::{FIELD, Folder, Rig};
use crate::level::Language;
use crate::platform::Key;
use crate::play::shell::Page;

fn project(settings: &str) -> Folder {
    let settings = format!("format = 2\ntitle = 'Ω'\n{settings}");
    Folder::with(&[("pixelpond.toml", &settings), ("1.txt", "P..E\n####"), ("2.txt", FIELD)])
}

fn words_on(page: Page, rig: &Rig) -> String {
    let contents = rig.player.contents(page);
    let rows = contents.rows.into_iter().map(|row| row.label);
    let facts = contents.facts.into_iter().map(|(name, _)| name);
    Vec::from_iter(rows.chain(facts).chain([contents.heading, contents.text])).join("|")
}

#[test]
fn every_word_of_every_menu_can_be_replaced() {
    let words: String =
        Language::ENGINE_WORDS.iter().map(|word| format!("'{word}' = 'ж'\n")).collect();
    let folder = project(&format!("language = 'ru'\n[text.uk]\n[text.ru]\n{words}"));
    let mut rig = folder.play("");
    rig.tap(&[Key::Enter]);
    rig.until(&[Key::Right], |player| player.run.level().name() == "2");
    for page in [
        Page::Title,
        Page::StartOver,
        Page::Pause,
        Page::Restart,
        Page::Leave,
        Page::Options,
        Page::Import,
        Page::Levels,
        Page::Controls,
        Page::Finished,
        Page::Ending,
    ] {
        let words = words_on(page, &rig);
        assert!(!words.contains(|it: char| it.is_ascii_alphabetic()), "{words}");
    }
}

#[test]
fn the_player_s_language_is_kept() {
    let folder = project("[text.fr]\nnew_game = 'Jouer'");
    let mut rig = folder.play("");
    assert!(words_on(Page::Title, &rig).starts_with("New game|Controls|English"));
    rig.tap(&[Key::Down, Key::Down, Key::Enter]);
    for rig in [rig, folder.play("")] {
        assert!(words_on(Page::Title, &rig).starts_with("Jouer|Controls|Français"));
    }
}

#[test]
fn each_piece_can_be_switched_off() {
    let pieces = ["timer", "deaths", "hints", "banners"];
    for kept in pieces.into_iter().chain(["none"]) {
        let switches = pieces.map(|piece| format!("{piece} = {}\n", piece == kept)).concat();
        let folder = project(&format!("[interface]\ntitle = false\n{switches}"));
        let mut rig = folder.play("");
        rig.wait(60);
        assert_eq!(
            (rig.player.shell.page(), rig.covers()),
            (None, usize::from(kept != "none")),
            "{kept}"
        );
        assert_eq!(words_on(Page::Pause, &rig).contains("Time"), kept == "timer");
    }
}

#[test]
fn a_game_with_no_title_goes_on_from_its_save_and_can_begin_anew() {
    let folder = project("[interface]\ntitle = false\nlevels = false");
    folder.play("").until(&[Key::Right], |player| player.run.level().name() == "2");
    let rig = folder.play("");
    assert_eq!((rig.player.run.level().name(), rig.player.shell.page()), ("2", None));
    assert!(
        words_on(Page::Pause, &rig).contains("New game|Quit")
            && !words_on(Page::Title, &rig).contains("Levels")
    );
}

#[test]
fn a_title_picture_of_the_view_s_size_is_shown_whole() {
    for (w, h) in [(640, 360), (320, 180), (160, 144)] {
        let folder = project(&format!(
            "view = [{w}, {h}]\nsprites.title = {{ file = 't.png', frame = [{w}, {h}] }}"
        ));
        let rgba: Vec<u8> =
            (0..w * h).flat_map(|i| [(i % w) as u8, (i / w) as u8, 9, 255]).collect();
        let mut encoder =
            png::Encoder::new(std::fs::File::create(folder.path("t.png")).unwrap(), w, h);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&rgba).unwrap();
        let mut rig = folder.play("");
        rig.covers();
        assert!(rig.picture.hud().unwrap().pixels() == rgba, "{w}x{h}");
    }
}
