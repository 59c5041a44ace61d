//! Whether anything else is using the processor, which makes every figure doubtful.

use std::time::Duration;

/// More than this share of one core is worth a warning.
const BUSY_CORES: f64 = 0.25;

/// The clock ticks of all cores: those that were busy or stolen, and all.
#[derive(Clone, Copy)]
struct Counts {
    busy: u64,
    all: u64,
    cores: usize,
}

fn counts() -> Option<Counts> {
    let text = std::fs::read_to_string("/proc/stat").ok()?;
    let fields: Vec<u64> = text
        .lines()
        .next()?
        .split_whitespace()
        .skip(1)
        .take(8)
        .map_while(|it| it.parse().ok())
        .collect();
    let (all, idle) = (fields.iter().sum::<u64>(), fields.get(3..5)?.iter().sum::<u64>());
    Some(Counts {
        busy: all - idle,
        all,
        cores: text.lines().filter(|it| it.starts_with("cpu")).count() - 1,
    })
}

/// Sleeps for a moment, and says how many cores were busy meanwhile, if that is too many. Only Linux
/// tells that.
pub(crate) fn busy_cores() -> Option<f64> {
    let before = counts()?;
    std::thread::sleep(Duration::from_millis(300));
    let after = counts()?;
    let cores = after.busy.saturating_sub(before.busy) as f64
        / (after.all - before.all).max(1) as f64
        * after.cores as f64;
    (cores > BUSY_CORES).then_some(cores)
}
