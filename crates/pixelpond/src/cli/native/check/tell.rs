//! A report as sentences, or as JSON.

use serde_json::{Value, json};

use super::drive::{Checked, Stop};
use crate::cli::native::output::{Out, counted, rect_json};
use crate::game::search::{Missed, Report};
use crate::geom::{Point, Rect};
use crate::level::{Kind, Level, printable};

/// A list in words is cut after this many; JSON has them all.
const MOST_LINES: usize = 20;

impl Stop {
    fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupt => "interrupt",
        }
    }

    fn explanation(self) -> &'static str {
        match self {
            Self::Time => "stopped at the time limit, so more may be in reach; raise --seconds",
            Self::Memory => "stopped at the memory limit, so more may be in reach; raise --memory",
            Self::Interrupt => "interrupted, so more may be in reach",
        }
    }
}

pub fn in_json(
    level: &Level,
    Checked { report, stop, .. }: &Checked,
    is_quick: bool,
    out: &mut Out,
) {
    let missed = |missed: &Missed| json!({"kind": missed.kind.name(), "name": missed.name, "id": missed.id, "rect": rect_json(missed.rect)});
    let route = report.route.as_ref();
    let list = |items: Value| if is_quick && route.is_some() { Value::Null } else { items };
    let search = match stop {
        Some(stop) => format!("{}, stopped by {}", report.tried, stop.name()),
        None => report.tried.clone(),
    };
    out.json(&[
        ("beatable", json!(route.map(|_| true))),
        ("ticks", json!(route.map(|route| route.recording.ticks()))),
        ("states", json!(report.states)),
        ("search", json!(search)),
        ("unreached", list(report.unreached.iter().map(missed).collect())),
        ("stuck", list(report.stuck.iter().copied().map(rect_json).collect())),
        ("nearest", json!(report.nearest.map(|point| [point.x, point.y]))),
        ("stopped", json!(stop.map(Stop::name))),
        ("level", json!(level.name())),
        ("steps", json!(report.steps)),
    ]);
}

pub fn in_words(
    level: &Level,
    Checked { report, stop, took }: &Checked,
    is_quick: bool,
    out: &mut Out,
) {
    out.line(format_args!("{}: {}", printable(level.name()), headline(level, report)));
    if let Some(point) = report.nearest {
        out.line(format_args!(
            "  came nearest at {}{}",
            place(level, point),
            gap_to_exit(level, point)
        ));
    }
    let missed = |missed: &Missed| {
        let name = if missed.name.is_empty() || missed.name == missed.kind.name() {
            String::new()
        } else {
            format!(" \"{}\"", printable(&missed.name))
        };
        format!(
            "not reached: {}{name} at {}",
            missed.kind.name(),
            place(level, missed.rect.position())
        )
    };
    list(&report.unreached, missed, "not reached", out);
    let trap = |rect: &Rect| {
        format!("may get stuck: {}x{} at {}", rect.w, rect.h, place(level, rect.position()))
    };
    list(&report.stuck, trap, "to get stuck in", out);
    let is_clean = report.unreached.is_empty() && report.stuck.is_empty();
    if is_clean && stop.is_none() && !is_quick {
        out.line("  nothing was out of reach, and nowhere was found to get stuck");
    }
    let (states, seconds) = (counted(report.states, "state"), took.as_secs_f64());
    out.line(format_args!("  tried: {} ({states}, {seconds:.1} s)", report.tried));
    if let Some(stop) = stop {
        out.line(format_args!("  {}", stop.explanation()));
    } else if report.route.is_none() && report.nearest.is_some() {
        out.line("  this does not prove that there is none; --effort 4 tries harder");
    }
}

pub fn headline(level: &Level, report: &Report) -> String {
    match report.route.as_ref().map(|route| route.recording.ticks()) {
        Some(ticks) => {
            format!("can be finished, in {} ({:.1} s)", counted(ticks, "tick"), ticks as f64 / 60.0)
        }
        None if let Some(death) = &report.early_death => {
            format!(
                "the hero is killed while it spawns, by {} at {}",
                death.by,
                place(level, death.at)
            )
        }
        None if level.objects_of(Kind::Exit).next().is_none() => {
            "no route found: the level has no exit".to_owned()
        }
        None => "no route found".to_owned(),
    }
}

fn list<T>(items: &[T], describe: impl Fn(&T) -> String, more: &str, out: &mut Out) {
    items.iter().take(MOST_LINES).for_each(|item| out.line(format_args!("  {}", describe(item))));
    if items.len() > MOST_LINES {
        out.line(format_args!(
            "  and {} more {more}; --json lists them all",
            items.len() - MOST_LINES
        ));
    }
}

/// In pixels, and in the tiles that an editor shows, which start again in each joined level.
fn place(level: &Level, point: Point) -> String {
    let room = level.room_at(point).filter(|_| level.rooms().len() > 1);
    let (within, tile) =
        (point - room.map_or(Point::ZERO, |room| room.bounds.position()), level.tile_size());
    let (column, row) = (within.x.div_euclid(tile.w.max(1)), within.y.div_euclid(tile.h.max(1)));
    let room = room.map_or(String::new(), |room| format!(" of {}", printable(&room.name)));
    format!("{},{} (tile {column},{row}{room})", point.x, point.y)
}

fn gap_to_exit(level: &Level, from: Point) -> String {
    let pixels = |to: Point| f64::from(to.x - from.x).hypot(f64::from(to.y - from.y));
    let nearest =
        level.objects_of(Kind::Exit).map(|exit| pixels(exit.rect.center())).reduce(f64::min);
    let tile = f64::from(level.tile_size().h.max(1));
    nearest.map_or(String::new(), |pixels| format!(", {:.1} tiles from an exit", pixels / tile))
}
