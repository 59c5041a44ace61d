//! Times pixelpond and its peers in turns, and prints one row for each case and peer.
//!
//! The sides of a case take turns at samples of about a millisecond, so all meet the same clock
//! speed and the same neighbours. Other work on the machine only ever adds time, and most such
//! short samples escape it, so each side's figure is the lowest tenth of its samples.
//!
//! ```no_run
//! use bench_harness::{Bench, Side};
//!
//! let bench = Bench::from_args();
//! let numbers: Vec<u64> = (0..1000).collect();
//! if bench.wants("sum/1000") {
//!     let ours = Side::new(1, || numbers.iter().sum::<u64>());
//!     let folded = Side::new(1, || numbers.iter().fold(0, |sum, number| sum + number));
//!     bench.compare("sum/1000", ours, [folded.peer("textbook").target(1.0)]);
//! }
//! ```

mod load;
pub mod memory;
mod program;
mod python;
mod timing;

use std::cell::Cell;
use std::io::Write;

pub use program::{peak_mib_of, program};
pub use python::{Script, python};
pub use timing::{Side, least_of_three};

/// A side that pixelpond is compared with.
pub struct Peer<'a> {
    name: String,
    side: Side<'a>,
    target: Option<f64>,
}

impl<'a> Side<'a> {
    /// Names this side: a package, `textbook`, or `pixelpond` for another case of ours.
    pub fn peer(self, name: &str) -> Peer<'a> {
        Peer { name: name.into(), side: self, target: None }
    }
}

impl Peer<'_> {
    /// The least that the peer's time, divided by ours, should be. The table says if it is missed.
    pub fn target(self, times: impl Into<Option<f64>>) -> Self {
        Self { target: times.into(), ..self }
    }
}

/// One run of a group.
pub struct Bench {
    json: bool,
    filters: Vec<String>,
    has_heading: Cell<bool>,
}

impl Bench {
    /// Reads `[--json] [FILTER...]` from the command line, and names the processor.
    pub fn from_args() -> Self {
        Self::new(std::env::args().skip(1))
    }

    /// [`Bench::from_args`], with these arguments.
    pub fn new(arguments: impl IntoIterator<Item = String>) -> Self {
        let (flags, filters): (Vec<_>, _) =
            arguments.into_iter().partition(|word| word == "--json");
        let bench = Self { json: !flags.is_empty(), filters, has_heading: Cell::new(false) };
        bench.note(&format!("processor: {}", processor().as_deref().unwrap_or("unknown")));
        bench.warn_if_busy("as this began");
        bench
    }

    fn warn_if_busy(&self, when: &str) {
        if let Some(cores) = load::busy_cores() {
            eprintln!(
                "warning: other work kept {cores:.1} cores busy {when}, so do not trust these figures"
            );
        }
    }

    /// Whether the filters let this case run. Ask before a costly set-up.
    pub fn wants(&self, case: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| case.contains(filter))
    }

    /// Prints a remark. With `--json` it goes to stderr, so that stdout has only rows.
    pub fn note(&self, text: &str) {
        if self.json { eprintln!("{text}") } else { print_line(text) }
    }

    /// Times `ours` and each peer in turns and prints the rows, unless the filters skip the case.
    pub fn compare<'a>(
        &self,
        case: &str,
        ours: Side<'a>,
        peers: impl IntoIterator<Item = Peer<'a>>,
    ) {
        if !self.wants(case) {
            return;
        }
        let (labels, theirs): (Vec<_>, Vec<_>) =
            peers.into_iter().map(|peer| ((peer.name, peer.target), peer.side)).unzip();
        let times = timing::in_turns(std::iter::once(ours).chain(theirs).collect());
        for ((peer, target), &peer_ns) in labels.iter().zip(&times[1..]) {
            self.row(case, peer, times[0], peer_ns, *target);
        }
    }

    /// Prints a row that was measured some other way.
    pub fn row(&self, case: &str, peer: &str, ours_ns: f64, peer_ns: f64, target: Option<f64>) {
        if self.json {
            let times = format!(r#""ours_ns":{ours_ns:.2},"peer_ns":{peer_ns:.2}"#);
            let target = target.map_or(String::new(), |target| format!(r#","target":{target:.4}"#));
            return print_line(&format!(r#"{{"case":{case:?},"peer":{peer:?},{times}{target}}}"#));
        }
        let line = |[case, peer, ours, theirs, ratio, target]: [&str; 6]| {
            let text =
                format!("{case:<36} {peer:<12} {ours:>10} {theirs:>10} {ratio:>10}  {target}");
            print_line(text.trim_end());
        };
        if !self.has_heading.replace(true) {
            line(["case", "peer", "ours", "theirs", "speed-up", "target"]);
        }
        let ratio = peer_ns / ours_ns;
        let verdict = target.map_or(String::new(), |target| {
            format!("{}x {}", figure(target), if ratio >= target { "met" } else { "MISSED" })
        });
        line([
            case,
            peer,
            &time(ours_ns),
            &time(peer_ns),
            &format!("{}x", figure(ratio)),
            &verdict,
        ]);
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        self.warn_if_busy("as this ended");
    }
}

/// A reader that has had enough, such as `head`, ends the run.
fn print_line(text: &str) {
    if writeln!(std::io::stdout(), "{text}").is_err() {
        std::process::exit(0);
    }
}

/// At least three significant digits.
fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}

fn time(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| ns >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(ns / scale))
}

fn processor() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let (_, name) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(name.trim().into())
}
