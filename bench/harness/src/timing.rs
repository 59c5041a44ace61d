//! Taking samples in turns, and making one figure of them.

use std::hint::black_box;
use std::time::{Duration, Instant};

const SAMPLE: Duration = Duration::from_millis(1);
/// A case takes turns until it has had both this long and this many.
const CASE_TIME: Duration = Duration::from_millis(500);
const FEWEST_TURNS: usize = 10;

/// Something to time. Its figure is the time of one operation.
pub struct Side<'a> {
    operations: usize,
    run: Box<dyn FnMut(u64) -> Duration + 'a>,
}

impl<'a> Side<'a> {
    /// Each call of `batch` does `operations` operations. Return its result, so that the compiler
    /// cannot drop the work.
    pub fn new<T>(operations: usize, mut batch: impl FnMut() -> T + 'a) -> Self {
        Self::self_timed(operations, move |batches| {
            let start = Instant::now();
            for _ in 0..batches {
                black_box(black_box(&mut batch)());
            }
            start.elapsed()
        })
    }

    /// `run(n)` does `n` batches of `operations` and says how long they took. This suits a peer in
    /// another process, and work with a set-up that must not count.
    pub fn self_timed(operations: usize, run: impl FnMut(u64) -> Duration + 'a) -> Self {
        Self { operations, run: Box::new(run) }
    }

    /// How many batches fill a sample. Finding out also warms the caches.
    fn calibrate(&mut self) -> u64 {
        let mut batches = 1;
        while batches < 1 << 24 && (self.run)(batches).min((self.run)(batches)) < SAMPLE / 2 {
            batches *= 2;
        }
        batches
    }
}

/// The nanoseconds of one operation on each side.
pub(crate) fn in_turns(mut sides: Vec<Side<'_>>) -> Vec<f64> {
    let batches: Vec<u64> = sides.iter_mut().map(Side::calibrate).collect();
    let mut samples = vec![Vec::new(); sides.len()];
    let start = Instant::now();
    while samples[0].len() < FEWEST_TURNS || start.elapsed() < CASE_TIME {
        for ((side, &batches), samples) in sides.iter_mut().zip(&batches).zip(&mut samples) {
            let operations = batches as f64 * side.operations as f64;
            samples.push((side.run)(batches).as_secs_f64() * 1e9 / operations);
        }
    }
    samples.into_iter().map(lowest_tenth).collect()
}

/// The least of three times, in nanoseconds, and the last result, for work that is too long for samples.
pub fn least_of_three<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let mut once = || {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64() * 1e9, result)
    };
    let (first, second, (third, result)) = (once().0, once().0, once());
    (first.min(second).min(third), result)
}

fn lowest_tenth(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 10]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_for_one_operation_and_ignores_interruptions() {
        let mut calls = 0;
        let interrupted = Side::self_timed(10, move |batches| {
            calls += 1;
            Duration::from_micros(batches * 50 + if calls % 3 == 0 { 0 } else { 4000 })
        });
        assert_eq!(in_turns(vec![interrupted])[0].round(), 5000.0);
    }
}
