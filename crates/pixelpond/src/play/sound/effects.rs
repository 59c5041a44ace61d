//! The default sound of each event. Every note is from one pentatonic scale, so any two agree.

use crate::game::Event;
use crate::platform::Wave::{Noise, Sine, Square, Triangle};
use crate::platform::{Tone, Wave};

/// The selection moves in a menu.
pub const MENU_MOVE: &str = Event::MENU_SOUNDS[0];
/// A row of a menu is chosen.
pub const MENU_CHOOSE: &str = Event::MENU_SOUNDS[1];
/// A menu is left.
pub const MENU_BACK: &str = Event::MENU_SOUNDS[2];
/// The last level is finished.
pub const ENDING: &str = Event::MENU_SOUNDS[3];

/// The pitch of a step of D major pentatonic, where 0 is the D above middle C.
fn pitch(step: i32) -> f32 {
    let semitones = 12 * step.div_euclid(5) + [0, 2, 4, 7, 9][step.rem_euclid(5) as usize];
    293.66 * (semitones as f32 / 12.0).exp2()
}

/// A muffled slide between two steps of the scale.
fn slide(wave: Wave, from: i32, to: i32, seconds: f32, volume: f32) -> Tone {
    let (end_hertz, low_pass_hertz) = (Some(pitch(to)), Some(2200.0));
    Tone { end_hertz, low_pass_hertz, volume, ..Tone::new(wave, pitch(from), seconds) }
}

/// Noise that slides from one brightness to another.
fn rush(from: f32, to: f32, seconds: f32, volume: f32) -> Tone {
    Tone { end_hertz: Some(to), volume, ..Tone::new(Noise, from, seconds) }
}

fn after(start: f32, tone: Tone) -> Tone {
    Tone { start, ..tone }
}

/// Bell notes `gap` seconds apart, each with an overtone and a faint echo.
fn chime(steps: &[i32], gap: f32, ring: f32, volume: f32) -> Vec<Tone> {
    let bell = |(index, &step): (usize, &i32)| {
        let note = after(index as f32 * gap, Tone::new(Sine, pitch(step), ring));
        [
            Tone { wave: Triangle, volume, ..note },
            Tone { hertz: note.hertz * 2.0, seconds: ring / 2.0, volume: volume / 4.0, ..note },
            Tone { start: note.start + ring / 2.0, volume: volume / 6.0, ..note },
        ]
    };
    steps.iter().enumerate().flat_map(bell).collect()
}

/// The tones of the sound called `name`; none for a name that has no default.
pub fn tones(name: &str) -> Vec<Tone> {
    match name {
        Event::SPAWN => chime(&[0, 3, 5], 0.05, 0.22, 0.1),
        Event::JUMP => vec![slide(Triangle, -1, 4, 0.13, 0.2), rush(2400.0, 4000.0, 0.04, 0.03)],
        Event::LAND => vec![slide(Sine, -5, -11, 0.09, 0.26), rush(1400.0, 500.0, 0.06, 0.08)],
        Event::BUMP => vec![slide(Triangle, -3, -7, 0.07, 0.2)],
        Event::DASH => vec![
            Tone { attack: 0.03, ..rush(1500.0, 7000.0, 0.18, 0.16) },
            slide(Sine, 0, 7, 0.12, 0.08),
        ],
        Event::SPLASH => vec![
            Tone { attack: 0.015, ..rush(6000.0, 1400.0, 0.34, 0.14) },
            slide(Sine, -2, 5, 0.08, 0.16),
            after(0.09, slide(Sine, 4, 9, 0.06, 0.08)),
            after(0.17, slide(Sine, 6, 11, 0.05, 0.05)),
        ],
        Event::DIE => vec![
            rush(3000.0, 300.0, 0.25, 0.2),
            Tone { vibrato: 0.6, vibrato_hertz: 18.0, ..slide(Square, 4, -6, 0.42, 0.12) },
            slide(Sine, -5, -12, 0.2, 0.24),
        ],
        Event::WIN => chime(&[0, 2, 3, 5, 7, 8, 10], 0.075, 0.6, 0.13),
        Event::CHECKPOINT => chime(&[3, 5, 8], 0.09, 0.5, 0.14),
        Event::PICKUP => chime(&[8, 10], 0.06, 0.24, 0.14),
        Event::KEY => chime(&[5, 8, 7, 10], 0.06, 0.36, 0.13),
        Event::GATE => vec![
            Tone { attack: 0.04, hold: 0.15, ..rush(300.0, 520.0, 0.38, 0.2) },
            after(0.28, slide(Triangle, -7, -10, 0.14, 0.24)),
        ],
        Event::SWITCH => vec![
            rush(5000.0, 3000.0, 0.02, 0.12),
            slide(Square, 0, 0, 0.05, 0.08),
            after(0.06, slide(Square, 3, 3, 0.09, 0.08)),
        ],
        Event::SPRING => {
            vec![Tone { vibrato: 1.5, vibrato_hertz: 24.0, ..slide(Triangle, -4, 8, 0.32, 0.24) }]
        }
        Event::CRUMBLE => [(0.0, 1500.0), (0.06, 1100.0), (0.13, 1300.0), (0.2, 700.0)]
            .map(|(start, hertz)| after(start, rush(hertz, hertz / 3.0, 0.1, 0.16)))
            .to_vec(),
        Event::STOMP => {
            vec![slide(Square, 0, -7, 0.07, 0.13), after(0.05, slide(Triangle, 3, 8, 0.13, 0.18))]
        }
        Event::EXPLODE => vec![rush(1800.0, 90.0, 0.55, 0.34), slide(Sine, -7, -15, 0.32, 0.3)],
        Event::CUBE => {
            vec![slide(Sine, 3, 5, 0.16, 0.16), after(0.05, slide(Sine, 8, 8, 0.22, 0.1))]
        }
        Event::RECALL => {
            vec![slide(Sine, 8, 3, 0.18, 0.14), after(0.1, slide(Sine, 0, 0, 0.2, 0.14))]
        }
        Event::SQUARE => vec![slide(Sine, 0, 6, 0.07, 0.22), slide(Triangle, -5, -5, 0.1, 0.12)],
        Event::DIG => vec![rush(1100.0, 400.0, 0.09, 0.16), slide(Sine, -7, -10, 0.06, 0.12)],
        Event::ATTACK => vec![
            Tone { attack: 0.012, ..rush(6500.0, 1800.0, 0.11, 0.13) },
            slide(Sine, 7, 2, 0.07, 0.07),
        ],
        Event::HIT => vec![rush(4200.0, 900.0, 0.05, 0.16), slide(Square, 2, -4, 0.08, 0.12)],
        Event::DEFEAT => vec![
            rush(2600.0, 400.0, 0.2, 0.14),
            after(0.04, slide(Triangle, 0, 5, 0.07, 0.14)),
            after(0.1, slide(Triangle, 5, 10, 0.12, 0.12)),
        ],
        Event::HURT => vec![
            rush(2400.0, 500.0, 0.1, 0.16),
            Tone { vibrato: 0.8, vibrato_hertz: 26.0, ..slide(Square, 3, -3, 0.2, 0.12) },
        ],
        Event::IMPACT => vec![rush(3000.0, 1000.0, 0.04, 0.1), slide(Sine, -2, -6, 0.05, 0.12)],
        Event::GAME_OVER => chime(&[3, 1, 0, -2, -5], 0.2, 0.9, 0.13),
        Event::DOOR => vec![
            Tone { attack: 0.04, ..rush(500.0, 1600.0, 0.2, 0.12) },
            slide(Triangle, -5, 0, 0.18, 0.14),
        ],
        Event::TALK => {
            vec![slide(Triangle, 2, 3, 0.04, 0.12), after(0.05, slide(Triangle, 4, 4, 0.05, 0.1))]
        }
        Event::SELECT => vec![slide(Triangle, 7, 7, 0.04, 0.11)],
        MENU_MOVE => vec![slide(Triangle, 5, 5, 0.05, 0.12)],
        MENU_CHOOSE => chime(&[5, 8], 0.05, 0.16, 0.11),
        MENU_BACK => chime(&[3, 0], 0.05, 0.14, 0.1),
        ENDING => chime(&[0, 3, 5, 7, 4, 5, 8, 7, 10], 0.17, 1.3, 0.11),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Sound;

    #[test]
    fn every_event_has_a_sound_of_its_own_that_is_heard_and_does_not_clip() {
        let mut heard = Vec::new();
        for name in Event::NAMES.iter().chain(&Event::MENU_SOUNDS) {
            let sound = Sound::synthesize(&tones(name));
            let peak = sound.samples().iter().map(|sample| sample.unsigned_abs()).max();
            assert!(matches!(peak, Some(2500..=22_000)), "{name} peaks at {peak:?}");
            assert!(!heard.contains(&sound), "{name}");
            heard.push(sound);
        }
    }
}
