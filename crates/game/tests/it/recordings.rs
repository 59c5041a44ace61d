use pixelpond_game::{Button, Controls, Outcome, Platformer, Recording, Replay, Rules};
use pixelpond_geom::{Point, Rng};
use pixelpond_level::Level;

use crate::run::{Run, controls};

const LEVEL: &str = "..........\nP..^..E...\n##########";
const INPUTS: &str = "30 none\n14 right\n12 right+jump\n40 right\n";

fn parse(text: impl Into<Vec<u8>>) -> Result<Recording, String> {
    Recording::parse("run.txt", text, Button::STANDARD).map_err(|error| error.to_string())
}

fn replay(recording: &Recording, level: &str) -> Replay<Platformer> {
    recording.replay(&Level::from_text(level).unwrap(), |_, _| {}).unwrap()
}

fn recorded() -> String {
    let mut recording = parse(INPUTS).unwrap();
    recording.seal(&Level::from_text(LEVEL).unwrap(), &replay(&recording, LEVEL).game);
    recording.to_text(Button::STANDARD)
}

#[test]
fn inputs_read_the_same_however_they_are_saved() {
    for clean in [INPUTS.to_owned(), recorded()] {
        let utf16 = [0xfeff].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
        let variants = [
            format!("\u{feff}{clean}").into_bytes(),
            utf16.collect(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \n\n  ").into(),
            clean.replace(' ', "\t").replace('+', " + ").into(),
            clean.to_uppercase().into(),
            format!("#! a note\n{}", clean.replace("none\n", "none # wait\n0 left\n")).into(),
        ];
        for variant in variants {
            assert_eq!(parse(variant).unwrap(), parse(clean.as_str()).unwrap());
        }
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let cases = [
        ("12 jmup", "\"jmup\" is not a button.\n  Fix: did you mean \"jump\"?"),
        ("12 right jump", "join buttons with +"),
        ("12 right+", "\"\" is not a button"),
        ("12", "names no buttons"),
        ("right 12", "\"right\" is not a whole number of ticks"),
        ("-3 left", "\"-3\" is not a whole number"),
        ("1.5 left", "\"1.5\" is not a whole number"),
        ("99999999999999999999999 left", "limit of 5184000 ticks"),
        ("5184000 left", "limit of 5184000 ticks"),
        ("1 left @3", "is not a place"),
        ("1 \x1b[31m", "\\u{1b}[31m"),
        ("#! pixelpond-recording 3", "format 3"),
    ];
    for (line, cause) in cases {
        let error = parse(format!("60 none\n\n{line}\n")).unwrap_err();
        assert!(error.starts_with("run.txt:3: ") && error.contains(cause), "{error}");
    }
    assert!(parse(&recorded()[..60]).is_err());
}

#[test]
fn any_run_survives_being_cut_written_and_read() {
    let mut rng = Rng::new(1);
    let choices = ["none", "left", "right+jump", "down+square @-4,7"].map(controls);
    for _ in 0..100 {
        let mut ticks: Vec<Controls> = (0..40).map(|_| choices[rng.range(0..4) as usize]).collect();
        let mut recording: Recording = ticks.iter().copied().collect();
        let keep = rng.range(0..50);
        ticks.truncate(keep as usize);
        recording.truncate(keep as u64);
        assert_eq!(recording.ticks(), ticks.len() as u64);
        assert!(parse(recording.to_text(Button::STANDARD)).unwrap().iter().eq(ticks));
    }
    assert_eq!(choices[3].pointer(), Some(Point::new(-4, 7)));
}

#[test]
fn a_recording_knows_when_it_ends_otherwise() {
    let recording = parse(recorded()).unwrap();
    let verdict = |level: &str| {
        let replay = replay(&recording, level);
        (replay.ends_as_recorded, replay.level_changed, replay.tuning_changed)
    };
    assert_eq!(verdict(LEVEL), (Some(true), false, false));
    assert_eq!(verdict(&LEVEL.replace("E...", "E.O#")), (Some(true), true, false));
    assert_eq!(verdict(&LEVEL.replace("^..", "^.#")), (Some(false), true, false));
    assert_eq!(verdict(&format!("run_speed: 50\n{LEVEL}")), (Some(true), false, true));
    assert_eq!(replay(&parse(INPUTS).unwrap(), LEVEL).ends_as_recorded, None);
}

#[test]
fn a_recording_knows_when_an_objects_class_has_changed() {
    let level = |class: &str| {
        Run::tiled_level(&format!(r#"<object id="1" type="{class}" x="64" width="9" height="9"/>"#))
    };
    let (wind, fog) = (level("Wind"), level("Fog"));
    assert_eq!(wind.hash(), fog.hash());
    let mut recording = Recording::default();
    recording.seal(&wind, &Platformer::start(&wind));
    let text = recording.to_text(Button::STANDARD);
    let has_changed = |level| {
        parse(text.as_str()).unwrap().replay::<Platformer>(level, |_, _| {}).unwrap().level_changed
    };
    assert_eq!([&wind, &fog].map(has_changed), [false, true]);
    assert!(parse(text.replace("#! classes-hash", "#")).unwrap_err().contains("lacks a hash"));
}

#[test]
fn a_recording_in_format_1_ends_as_it_did_and_is_written_back_as_it_was() {
    let text = include_str!("../stored/format-1.inputs");
    let recording = parse(text).unwrap();
    let replay = replay(&recording, include_str!("../stored/format-1.txt"));
    assert_eq!((replay.ends_as_recorded, replay.level_changed), (Some(true), false));
    assert_eq!(replay.game.status().outcome, Outcome::Won);
    assert_eq!(recording.to_text(Button::STANDARD), text);
}
