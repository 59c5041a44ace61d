//! The same ticks at any frame rate.

use std::time::Duration;

use pixelpond_geom::{Fixed, Rng};
use pixelpond_platform::Clock;

const TWO_SECONDS: Duration = Duration::from_secs(2);

fn ticks(clock: &mut Clock, frames: impl IntoIterator<Item = Duration>) -> Vec<u32> {
    frames.into_iter().map(|frame| clock.advance(frame)).collect()
}

/// Frames of a display, each measured up to `jitter` microseconds late.
fn display(millihertz: u32, jitter: i32, seed: u64) -> impl Iterator<Item = Duration> {
    let (mut rng, mut last) = (Rng::new(seed), Duration::ZERO);
    (1..).map(move |frame| {
        let late = Duration::from_micros(rng.range(0..jitter + 1) as u64);
        let now = Duration::from_secs(1000) * frame / millihertz + late;
        now - std::mem::replace(&mut last, now)
    })
}

#[test]
fn two_seconds_are_120_ticks_however_they_are_cut() {
    for frames in 20..=1000 {
        let even = std::iter::repeat_n(TWO_SECONDS / frames, frames as usize);
        let total: u32 = ticks(&mut Clock::per_second(60), even).iter().sum();
        assert_eq!(total, 120, "{frames} frames");
    }
    for seed in 0..2000 {
        let (mut rng, mut left) = (Rng::new(seed), TWO_SECONDS);
        let uneven = std::iter::from_fn(|| {
            let frame = Duration::from_micros(rng.range(1000..50_001) as u64).min(left);
            left -= frame;
            (!frame.is_zero()).then_some(frame)
        });
        assert_eq!(
            ticks(&mut Clock::per_second(60), uneven).iter().sum::<u32>(),
            120,
            "seed {seed}"
        );
    }
    // A browser may round its times to whole milliseconds.
    for pattern in [[16, 17, 17], [17, 16, 17], [17, 17, 16]] {
        let rounded = pattern.repeat(40).into_iter().map(Duration::from_millis);
        assert_eq!(ticks(&mut Clock::per_second(60), rounded).iter().sum::<u32>(), 120);
    }
}

#[test]
fn a_display_near_the_tick_rate_gets_one_tick_every_frame() {
    for (millihertz, seed) in
        [59_940, 60_000, 60_050].into_iter().flat_map(|rate| (0..20).map(move |seed| (rate, seed)))
    {
        let mut clock = Clock::per_second(60);
        let mut frames = display(millihertz, 3000, seed);
        ticks(&mut clock, frames.by_ref().take(60));
        let fraction = clock.fraction();
        assert!(ticks(&mut clock, frames.take(20_000)).iter().all(|&due| due == 1), "{millihertz}");
        assert_eq!(clock.fraction(), fraction);
    }
}

#[test]
fn other_displays_keep_true_time_and_move_evenly() {
    for millihertz in [30_000, 50_000, 57_000, 59_500, 61_000, 75_000, 120_000, 143_856, 240_000] {
        let (mut clock, mut drawn) = (Clock::per_second(60), 0.0);
        let (mut total, per_frame) = (0, 60_000.0 / f64::from(millihertz));
        for frame in display(millihertz, 0, 0).take(10_000) {
            total += clock.advance(frame);
            assert!(clock.fraction() >= Fixed::ZERO && clock.fraction() < Fixed::ONE);
            let now = f64::from(total) + clock.fraction().to_f64();
            assert!((now - drawn - per_frame).abs() < 0.34, "{millihertz}: {drawn} to {now}");
            drawn = now;
        }
        assert!((drawn / (per_frame * 10_000.0) - 1.0).abs() < 0.0015, "{millihertz}: {drawn}");
    }
}

#[test]
fn a_stall_does_not_fast_forward() {
    let frames = [16, 100, 240, 5000].map(|millis| Duration::from_millis(millis + 1));
    assert_eq!(ticks(&mut Clock::per_second(60), frames), [1, 6, 6, 1]);
    assert_eq!(Clock::per_second(u32::MAX).advance(Duration::MAX), 1);
}

#[test]
fn speed_scales_game_time() {
    for (speed, wanted) in [(Fixed::ratio(1, 4), 30), (Fixed::from(3), 360), (Fixed::MIN, 0)] {
        let mut clock = Clock::per_second(60);
        clock.set_speed(speed);
        assert_eq!(ticks(&mut clock, display(60_000, 0, 0).take(120)).iter().sum::<u32>(), wanted);
    }
}
