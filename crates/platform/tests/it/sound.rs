//! Reading, synthesizing and mixing sounds.

use pixelpond_geom::Rng;
use pixelpond_platform::{Mixer, Playback, Sound, Tone, Wave};

/// A quarter second at 22,050 Hz: 440 Hz on the left and 880 Hz on the right, at half scale.
const OGG: &[u8] = include_bytes!("../data/two-tones.ogg");

fn wav(
    tag: u16,
    bits: u16,
    channels: u16,
    before_data: &[u8],
    length: u32,
    data: &[u8],
) -> Vec<u8> {
    let block = bits / 8 * channels;
    let rates = [8000, 8000 * u32::from(block)].map(u32::to_le_bytes).concat();
    let [first, last] =
        [[tag, channels], [block, bits]].map(|pair| pair.map(u16::to_le_bytes).concat());
    let start = b"RIFF\xff\xff\xff\xffWAVEfmt \x10\0\0\0";
    [start, &first[..], &rates, &last, before_data, b"data", &length.to_le_bytes(), data].concat()
}

fn mono(samples: &[i16]) -> Sound {
    Sound::from_samples(8000, 1, samples.to_vec()).unwrap()
}

fn cycles(samples: impl Iterator<Item = i16> + Clone) -> usize {
    samples.clone().zip(samples.skip(1)).filter(|&(before, after)| before <= 0 && after > 0).count()
}

fn left(mixer: &mut Mixer, frames: usize, rate: u32) -> Vec<i16> {
    let mut out = vec![[1.0; 2]; frames];
    mixer.mix(&mut out, rate);
    out.iter().map(|frame| (frame[0] * 32768.0).round() as i16).collect()
}

#[test]
fn wav_files_read_alike_however_they_were_saved() {
    let wanted = mono(&[0x4000, -0x8000]);
    let floats = [0.5_f32, -1.0].map(f32::to_le_bytes).concat();
    for file in [
        wanted.to_wav(),
        wav(1, 8, 1, b"", 2, &[0xc0, 0]),
        wav(1, 24, 1, b"", 6, &[0, 0, 0x40, 0, 0, 0x80]),
        wav(1, 32, 1, b"", 8, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        wav(3, 32, 1, b"fact\x04\0\0\0\x02\0\0\0", 8, &floats),
        wav(1, 16, 1, b"LIST\x03\0\0\0odd\0", 4, b"\0\x40\0\x80id3 \0\0\0\0"),
        wav(1, 16, 1, b"", u32::MAX, &[0, 0x40, 0, 0x80]),
    ] {
        assert_eq!(Sound::decode(&file).as_ref(), Ok(&wanted), "{file:?}");
    }
}

#[test]
fn ogg_vorbis_has_its_exact_length_and_its_tones() {
    let sound = Sound::decode(OGG).unwrap();
    assert_eq!(Sound::decode(&[OGG, b"TAG from a music player"].concat()).as_ref(), Ok(&sound));
    assert_eq!((sound.rate(), sound.channels(), sound.samples().len()), (22_050, 2, 2 * 5513));
    for (side, wanted) in [(0, 110), (1, 220)] {
        assert!(cycles(sound.samples()[side..].iter().copied().step_by(2)).abs_diff(wanted) <= 1);
    }
}

#[test]
fn what_cannot_be_played_says_why() {
    for (file, cause) in [
        (vec![], "empty"),
        (b"ID3\x04".to_vec(), "MP3"),
        (b"version https://git-lfs".to_vec(), "not a WAV or Ogg"),
        ([&OGG[..28], b"OpusHead"].concat(), "Opus"),
        (wav(2, 4, 1, b"", 0, b""), "compressed"),
        (wav(3, 64, 1, b"", 0, b""), "64-bit"),
        (wav(1, 16, 6, b"", 0, b""), "6 channels"),
        (wav(1, 16, 1, b"", 400, b"\0\0"), "cut off"),
    ] {
        let message = Sound::decode(&file).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("Fix:"), "{message}");
    }
    assert!(Sound::from_samples(0, 1, vec![]).is_err());
    assert!(Sound::from_samples(8000, 2, vec![0; 3]).is_err());
}

#[test]
fn cut_files_are_refused_and_damaged_ones_never_panic() {
    let mut rng = Rng::new(1);
    for file in [OGG.to_vec(), wav(1, 24, 2, b"", 12, &[7; 12]), wav(3, 32, 1, b"", 8, &[7; 8])] {
        assert!((0..file.len()).all(|length| Sound::decode(&file[..length]).is_err()));
        let refused = (0..1000).filter(|_| {
            let mut damaged = file.clone();
            damaged[rng.range(0..file.len() as i32) as usize] = rng.next_u64() as u8;
            Sound::decode(&damaged).is_err()
        });
        assert!(refused.count() > 400);
    }
}

#[test]
fn a_tone_has_its_pitch_and_no_click_at_either_end() {
    for wave in [Wave::Sine, Wave::Triangle, Wave::Square, Wave::Saw, Wave::Noise] {
        let sound =
            Sound::synthesize(&[Tone { hold: 1.0, volume: 0.5, ..Tone::new(wave, 400.0, 0.5) }]);
        let samples = sound.samples();
        assert_eq!(sound.duration().as_millis(), 500);
        assert!(samples[0] == 0 && samples[samples.len() - 1].abs() < 10, "{wave:?}");
        assert!((15_000..=16_384).contains(samples.iter().max().unwrap()), "{wave:?}");
        assert!(
            wave == Wave::Noise || cycles(samples.iter().copied()).abs_diff(200) <= 1,
            "{wave:?}"
        );
    }
    // An even slide over one octave from 400 Hz averages 400 / ln 2.
    let slide = Tone {
        end_hertz: Some(800.0),
        hold: 1.0,
        start: 0.25,
        ..Tone::new(Wave::Sine, 400.0, 1.0)
    };
    let sound = Sound::synthesize(&[slide]);
    assert!(cycles(sound.samples().iter().copied()).abs_diff(577) <= 1);
    assert_eq!(sound.samples().iter().position(|&sample| sample != 0), Some(11_026));
    let nonsense =
        Tone { volume: f32::NAN, start: -1.0, ..Tone::new(Wave::Saw, f32::INFINITY, 0.1) };
    assert_eq!(Sound::synthesize(&[nonsense]).samples(), [0; 4410]);
}

#[test]
fn effects_add_up_resample_and_clip() {
    let mut mixer = Mixer::default();
    mixer.play(&mono(&[1000, 3000]), Playback::default());
    assert_eq!(left(&mut mixer, 5, 16_000), [1000, 2000, 3000, 1500, 0]);
    mixer.play(&mono(&[10, 20, 30, 40]), Playback { pitch: 2.0, volume: 2.0, pan: -1.0 });
    mixer.play(&mono(&[1, 1, 1]), Playback::default());
    assert_eq!(left(&mut mixer, 4, 8000), [21, 61, 1, 0]);
    (0..100).for_each(|_| mixer.play(&mono(&[1, -30_000]), Playback::default()));
    assert_eq!(left(&mut mixer, 2, 8000), [32, -32_768]);
}

#[test]
fn music_loops_without_a_gap_and_holds_while_paused() {
    let mut mixer = Mixer::default();
    mixer.set_music(Some(&mono(&[100, 200, 300])), 1.0);
    assert_eq!(left(&mut mixer, 4, 8000), [100, 200, 300, 100]);
    mixer.set_music(Some(&mono(&[100, 200, 300])), 2.0);
    assert_eq!(left(&mut mixer, 2, 8000), [400, 600]);
    mixer.set_paused(true);
    let fade = left(&mut mixer, 90, 8000);
    assert!(fade[0] > 190 && fade[89] == 0, "{fade:?}");
    assert_eq!(left(&mut mixer, 7, 8000), [0; 7]);
    mixer.set_paused(false);
    assert_eq!(left(&mut mixer, 93, 8000)[90..], [200, 400, 600]);
    mixer.set_music(Some(&mono(&[])), 1.0);
    assert_eq!(left(&mut mixer, 2, 8000), [0; 2]);
}
