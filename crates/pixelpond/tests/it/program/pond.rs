//! The Stolen Moon: its route, its words, its music and its size.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use pixelpond::platform::Sound;

use super::web::exporter;
use super::{Desk, built_in_game};

#[test]
fn the_recorded_route_reaches_the_ending() {
    let desk = Desk::new();
    let route = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/pond.inputs");
    desk.write("way.inputs", fs::read(route).unwrap());
    let end = desk.json("replay builtin:pond way.inputs");
    assert_eq!((&end["level"], &end["state"]), (&"moonrise".into(), &"won".into()));
    assert_eq!(end["vars"]["moon"], true);
}

#[test]
fn no_room_has_a_warning_or_a_text_with_no_french() {
    let (desk, game) = (Desk::new(), built_in_game().join("pond"));
    let settings = fs::read_to_string(game.join("pixelpond.toml")).unwrap();
    let (english, french) = settings.split_once("[text.fr]").unwrap();
    let mut texts: Vec<String> = Vec::new();
    for key in ["title", "ending", "label", "speaker", "says", "text"] {
        let start = format!("{key} = \"");
        texts.extend(english.split(&start).skip(1).map(|it| it.split('"').next().unwrap().into()));
    }
    for file in fs::read_dir(game.join("levels")).unwrap().map(Result::unwrap) {
        let path = format!("builtin:pond/levels/{}", file.file_name().display());
        assert_eq!(desk.json(&format!("info {path}"))["warnings"], serde_json::json!([]), "{path}");
        texts.push(pixelpond::Level::load(file.path()).unwrap().title().into());
    }
    assert!(texts.len() > 25);
    for text in texts {
        let keys = [format!("\n\"{text}\" = "), format!("\n{text} = ")];
        assert!(keys.iter().any(|key| french.contains(key)), "{text}");
    }
}

fn decibels(samples: &[f64]) -> f64 {
    10.0 * (samples.iter().map(|it| it * it).sum::<f64>() / samples.len() as f64).log10()
}

/// The power at one pitch, summed over tenths of a second.
fn power(samples: &[f64], rate: u32, hertz: f64) -> f64 {
    let (length, turn) = (rate as usize / 10, 2.0 * (TAU * hertz / f64::from(rate)).cos());
    let of_part = |part: &[f64]| {
        let (a, b) = part.iter().fold((0.0, 0.0), |(a, b), it| (it + turn * a - b, a));
        a * a + b * b - turn * a * b
    };
    samples.chunks_exact(length).map(of_part).sum()
}

#[test]
fn the_music_is_in_tune_even_in_loudness_and_has_no_seam() {
    for name in ["shore", "cave", "hall", "king"] {
        let file = fs::read(built_in_game().join(format!("pond/music/{name}.ogg"))).unwrap();
        let sound = Sound::decode(&file).unwrap();
        let samples = Vec::from_iter(sound.samples().iter().map(|&it| f64::from(it) / 32768.0));
        let (rate, loudness) = (sound.rate(), decibels(&samples));
        assert!((-23.0..-21.0).contains(&loudness), "{name}: {loudness} dB");
        assert!(samples.iter().all(|it| it.abs() < 0.7), "{name} leaves no room for effects");

        let steps = Vec::from_iter(samples.windows(2).map(|it| it[1] - it[0]));
        let seam = samples[0] - samples[samples.len() - 1];
        assert!(decibels(&[seam]) < decibels(&steps) + 9.0, "{name} clicks by {seam}");
        let last_second = &samples[samples.len() - rate as usize..];
        assert!(decibels(last_second) > loudness - 12.0, "{name} dies away before it loops");
        // The steps of a sound with much hiss are as large as its samples.
        assert!(decibels(&steps) < loudness - 10.0, "{name} is harsh");

        let notes = |detune: f64| {
            let hertz = |step: i32| 440.0 * ((f64::from(step) + detune) / 12.0).exp2();
            (0..20).map(|step| power(&samples, rate, hertz(step))).sum::<f64>()
        };
        assert!(notes(0.0) > 4.0 * notes(0.5), "{name} is out of tune");
    }
}

#[test]
fn its_web_zip_is_under_3_mib_and_the_starters_under_2() {
    let desk = Desk::new();
    let Some(export) = exporter(&desk) else { return };
    desk.ok("new my-game");
    for (project, limit) in [(built_in_game().join("pond"), 3), (desk.path("my-game"), 2)] {
        let size = export(&project).len();
        assert!(size < limit << 20, "{}: {size} bytes", project.display());
    }
}
