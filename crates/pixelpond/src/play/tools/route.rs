//! The route search, run in the background and drawn over the level.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::overlay::Pen;
use crate::game::Rules;
use crate::game::search::{End, Experience, Report, Search, SearchSettings};
use crate::geom::{Point, Rect};
use crate::level::Level;
use crate::platform::log;
use crate::play::ui::{CREAM, GOLD, ICE, INK, MINT, PEACH, RED, Time};
use crate::render::Color;

const TIME_LIMIT: Duration = Duration::from_secs(60);
const MEMORY_LIMIT: usize = 512 << 20;
/// Before this, most of what is missing is only not reached yet.
const PATIENCE: Duration = Duration::from_secs(4);
const BETWEEN_REPORTS: Duration = Duration::from_millis(700);

struct Finding {
    report: Report,
    /// What a search that came to its end has learnt.
    experience: Option<Experience>,
    is_last: bool,
}

/// The latest search, and what it has found so far.
#[derive(Default)]
pub struct Route {
    /// The search stops when this, its last other owner, is dropped.
    wanted: Arc<()>,
    inbox: Option<Receiver<Finding>>,
    report: Option<Report>,
    summary: String,
    experience: Option<Experience>,
}

impl Route {
    /// Drops any earlier search, and starts one of `level`. If that is an edit of the last level that
    /// was searched to the end, it goes on from what was found there.
    pub fn search<R: Rules>(&mut self, level: &Level) {
        let (outbox, inbox) = channel();
        let experience = self.experience.take().filter(|it| it.is_of(level));
        let before = experience.clone();
        *self = Self {
            inbox: Some(inbox),
            summary: "searching…".to_owned(),
            experience,
            ..Self::default()
        };
        let (level, wanted) = (level.clone(), Arc::downgrade(&self.wanted));
        thread::spawn(move || explore::<R>(&level, before, &outbox, || wanted.strong_count() > 0));
    }

    /// Takes in what has been found since the last frame.
    pub fn poll(&mut self) {
        if let Some(finding) = self.inbox.as_ref().and_then(|inbox| inbox.try_iter().last()) {
            self.summary = summary(&finding);
            if finding.is_last {
                log(&format!("Route search: {}.", self.summary));
            }
            self.report = Some(finding.report);
            self.experience = finding.experience.or(self.experience.take());
        }
    }

    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub fn draw(&self, tick: u64, pen: &mut Pen<'_>) {
        let Some(report) = &self.report else { return };
        pen.fill(pen.area(), INK.with_alpha(70));
        report.reached.iter().for_each(|&area| pen.fill(area, MINT.with_alpha(48)));
        report.stuck.iter().for_each(|&area| pen.mark(area, PEACH));
        for missed in &report.unreached {
            let rect = missed.rect.grown(2, 2);
            pen.mark(rect, RED);
            let (right, bottom) = (rect.right() - 1, rect.bottom() - 1);
            pen.line(rect.position(), Point::new(right, bottom), RED);
            pen.line(Point::new(right, rect.y), Point::new(rect.x, bottom), RED);
        }
        match (&report.route, report.nearest) {
            (Some(route), _) => {
                route.side_trips.iter().for_each(|trip| draw_path(trip, ICE, tick, pen));
                draw_path(&route.path, GOLD, tick, pen);
            }
            (None, Some(nearest)) => pen.mark(Rect::around(nearest, (7, 7).into()), GOLD),
            (None, None) => {}
        }
    }
}

fn explore<R: Rules>(
    level: &Level,
    before: Option<Experience>,
    outbox: &Sender<Finding>,
    is_wanted: impl Fn() -> bool,
) {
    // One core is left to the game.
    let threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let settings =
        SearchSettings { threads, memory_limit: MEMORY_LIMIT, ..SearchSettings::default() };
    let start = Instant::now();
    let mut search = match &before {
        Some(before) => Search::<R>::after_edit(level, settings, before),
        None => Search::new(level, settings),
    };
    let (mut next_report, mut had_route) = (BETWEEN_REPORTS, false);
    while is_wanted() {
        let is_last = !search.advance() || start.elapsed() >= TIME_LIMIT;
        if is_last || start.elapsed() >= next_report || search.has_route() != had_route {
            let mut report = search.report();
            if !is_last && start.elapsed() < PATIENCE {
                (report.unreached, report.stuck, report.nearest) = (Vec::new(), Vec::new(), None);
            }
            let experience = (report.end == Some(End::Finished)).then(|| search.experience());
            let _ = outbox.send(Finding { report, experience, is_last });
            (next_report, had_route) =
                (start.elapsed() * 5 / 4 + BETWEEN_REPORTS, search.has_route());
        }
        if is_last {
            return;
        }
    }
}

fn summary(Finding { report, is_last, .. }: &Finding) -> String {
    let mut parts = Vec::new();
    match &report.route {
        Some(route) => parts.push(format!("a route of {}", Time(route.recording.ticks()))),
        None if *is_last => parts.push("no route found".to_owned()),
        None => {}
    }
    let counts = [
        (report.unreached.len(), "not reached"),
        (report.stuck.len(), "where the hero may get stuck"),
    ];
    parts.extend(
        counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}")),
    );
    match report.end {
        _ if !is_last => parts.push("searching…".to_owned()),
        Some(End::Finished) => {}
        Some(_) => parts.push("stopped at its memory limit".to_owned()),
        None => parts.push(format!("stopped after {} s", TIME_LIMIT.as_secs())),
    }
    parts.join(", ")
}

/// A line with beads that run along it at the hero's pace.
fn draw_path(path: &[Point], color: Color, tick: u64, pen: &mut Pen<'_>) {
    let area = pen.area().grown(8, 8);
    let steps = || (0..).zip(path.windows(2)).filter(|(_, step)| area.contains(step[0]));
    for (color, drop) in [(INK.with_alpha(150), Point::new(0, 1)), (color, Point::new(0, 0))] {
        steps().for_each(|(_, step)| pen.line(step[0] + drop, step[1] + drop, color));
    }
    let beads = steps().filter(|(index, _)| index % 30 == tick % 30);
    beads.for_each(|(_, step)| pen.dot(step[0], 3, CREAM));
}
