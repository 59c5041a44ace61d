//! Time and keys: the game is the same on any display.

use super::*;
use crate::game::{Button, Event};
use crate::geom::Rng;
use crate::platform::PadButton;

/// Plays a run and a full jump in `frames`, drawing each. Gives the hash after every frame's ticks.
fn trace(frames: impl Iterator<Item = Duration>) -> Vec<(u64, u64)> {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let (mut rig, mut tick) = (folder.play("field.txt"), 0);
    let mut input = || {
        tick += 1;
        let keys: &[Key] =
            if (60..90).contains(&tick) { &[Key::Right, Key::Space] } else { &[Key::Right] };
        Input::default().then(keys.iter().copied())
    };
    let frame = |elapsed| {
        rig.player.update(&Beat { elapsed, ..Beat::default() }, &mut input);
        rig.covers();
        (rig.player.run.now.ticks, rig.hash())
    };
    frames.map(frame).collect()
}

#[test]
fn same_game_at_any_frame_rate() {
    let whole = Duration::from_secs(2);
    let even = |count: u32| (0..count).map(move |at| whole * (at + 1) / count - whole * at / count);
    let (mut rng, mut left) = (Rng::new(3), whole);
    let uneven = std::iter::from_fn(|| {
        let frame = Duration::from_millis(1 + rng.next_u64() % 50).min(left);
        left -= frame;
        (!frame.is_zero()).then_some(frame)
    });
    let each_tick = trace(even(120));
    assert!(each_tick.iter().map(|(tick, _)| *tick).eq(1..=120));
    for other in [trace(even(60)), trace(even(288)), trace(even(480)), trace(uneven)] {
        assert_eq!(other.last(), each_tick.last());
        assert!(other.iter().all(|state| state.0 == 0 || each_tick.contains(state)));
    }
}

#[test]
fn a_stall_does_not_fast_forward() {
    assert_eq!(trace([Duration::from_secs(5)].into_iter())[0].0, 1);
}

#[test]
fn a_single_level_starts_at_once_with_nothing_over_it() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let mut rig = folder.design("field.txt");
    rig.wait(1);
    assert_eq!((rig.player.run.now.ticks, rig.covers()), (1, 0));
}

#[test]
fn arrows_wasd_the_pad_and_its_stick_all_steer() {
    let folder = Folder::with(&[("field.txt", FIELD)]);
    let rights: [Control; 4] =
        [Key::Right.into(), Key::D.into(), PadButton::Right.into(), PadButton::StickRight.into()];
    for right in rights {
        let mut rig = folder.play("field.txt");
        rig.hold(1, &[right]);
        assert_eq!(rig.player.run.controls, Button::RIGHT.into(), "{right}");
    }
}

#[test]
fn the_keys_table_replaces_the_keys_of_one_device() {
    let folder =
        Folder::with(&[("field.txt", FIELD), ("pixelpond.toml", "[keys]\njump = [\"K\", \"X\"]")]);
    let mut rig = folder.play("field.txt");
    let keys: [(Control, bool); 4] = [
        (Key::K.into(), true),
        (Key::X.into(), true),
        (Key::Space.into(), false),
        (PadButton::South.into(), true),
    ];
    for (key, jumps) in keys {
        rig.hold(1, &[key]);
        assert_eq!(
            rig.player.run.controls,
            if jumps { Button::JUMP.into() } else { Default::default() },
            "{key}"
        );
    }
}

#[test]
fn a_bad_key_or_button_or_sound_is_an_error_that_names_it() {
    let cases = [
        ("[keys]\njump = [\"Spaec\"]", ["pixelpond.toml", "Spaec"]),
        ("[keys]\njmup = [\"K\"]", ["pixelpond.toml", "did you mean \"jump\""]),
        ("[sounds]\njump = \"field.txt\"", ["field.txt", "WAV"]),
    ];
    for (settings, words) in cases {
        let folder = Folder::with(&[("field.txt", FIELD), ("pixelpond.toml", settings)]);
        let error =
            folder.try_open::<Platformer>("field.txt", PlayOptions::default()).err().unwrap();
        assert!(words.iter().all(|word| error.to_string().contains(word)), "{error}");
    }
}

#[test]
fn an_event_plays_the_projects_sound_if_it_has_one() {
    use crate::platform::{Sound, Tone};
    let settings = "[sounds]\njump = { file = \"hop.wav\", volume = 0.5 }";
    let folder = Folder::with(&[("field.txt", FIELD), ("pixelpond.toml", settings)]);
    let hop = Sound::synthesize(&[Tone::default()]);
    fs::write(folder.path("hop.wav"), hop.to_wav()).unwrap();
    let mut rig = folder.play("field.txt");
    let heard = |rig: &mut Rig| {
        let mut heard = Vec::new();
        let Player { jukebox, loaded, .. } = &mut rig.player;
        jukebox.drain(&loaded.soundtrack, |sound, playback| {
            heard.push((sound.clone(), playback.volume))
        });
        heard
    };
    rig.wait(60);
    heard(&mut rig);
    rig.hold(2, &[Key::Space]);
    assert_eq!(heard(&mut rig), [(hop, 0.5)]);
    rig.wait(90);
    let [(landing, _)] = &heard(&mut rig)[..] else { panic!("one landing") };
    assert_eq!(*landing, Sound::synthesize(&crate::play::sound::tones(Event::LAND)));
}

#[test]
fn music_is_not_decoded_again_for_another_level() {
    use crate::platform::{Sound, Tone};
    let settings = "music = { file = \"tune.wav\", volume = 0.25 }";
    let folder = Folder::with(&[("field.txt", FIELD), ("pixelpond.toml", settings)]);
    fs::write(folder.path("tune.wav"), Sound::synthesize(&[Tone::default()]).to_wav()).unwrap();
    let first = folder.play("field.txt").player.loaded;
    let second = first.request::<Platformer>(None, true).load(&Disk).unwrap();
    let [(before, _), (after, volume)] =
        [&first, &second].map(|loaded| loaded.soundtrack.music(None).unwrap());
    assert_eq!((after.samples().as_ptr(), volume), (before.samples().as_ptr(), 0.25));
}
