//! The report of a whole game, as sentences or as JSON.

use serde_json::{Value, json};

use super::Voice;
use super::drive::{CheckedGame, Stop};
use super::phrases::{self, NO_PROOF, list, place, point_json, thing, thing_json, with};
use crate::cli::native::output::{Out, counted, rect_json};
use crate::game::search::{GameReport, Missed, Room};
use crate::level::printable;

fn is_visited(room: &Room) -> bool {
    !room.reached.is_empty()
}

/// The names of the levels, and of the parts of joined ones, that the hero was never in.
pub fn unvisited(report: &GameReport) -> Vec<&str> {
    fn of(room: &Room) -> Vec<&str> {
        match is_visited(room) || room.unvisited.len() > 1 {
            true => room.unvisited.iter().map(String::as_str).collect(),
            false => vec![room.level.name()],
        }
    }
    report.rooms.iter().flat_map(of).collect()
}

fn unreached(report: &GameReport) -> impl Iterator<Item = (&Room, &Missed)> {
    report.rooms.iter().flat_map(|room| room.unreached.iter().map(move |it| (room, it)))
}

pub fn in_json(CheckedGame { report, stop, .. }: &CheckedGame, voice: &Voice, out: &mut Out) {
    let name = |room: usize| report.rooms[room].level.name();
    let list =
        |items: Value| if voice.is_quick && report.route.is_some() { Value::Null } else { items };
    let missed =
        unreached(report).map(|(room, it)| with(thing_json(it), "level", room.level.name()));
    let stuck = report.rooms.iter().flat_map(|room| {
        room.stuck.iter().map(|&it| json!({"level": room.level.name(), "rect": rect_json(it)}))
    });
    let order = report
        .order
        .iter()
        .map(|it| json!({"level": name(it.room), "name": it.name, "at": point_json(it.at)}));
    let skipped = report.skipped.iter().map(|(room, it)| {
        with(
            with(thing_json(&it.thing), "level", name(*room)),
            "inputs",
            it.recording.to_text(&voice.buttons),
        )
    });
    let locks = report.soft_locks.iter().map(|it| {
        json!({"level": name(it.room), "at": point_json(it.at), "after": it.after, "inputs": it.recording.to_text(&voice.buttons)})
    });
    out.json(&[
        ("beatable", json!(report.route.as_ref().map(|_| true))),
        ("ticks", json!(report.route.as_ref().map(|route| route.ticks()))),
        ("states", json!(report.states)),
        ("search", json!(tried(report))),
        ("unreached", list(missed.collect())),
        ("stuck", list(stuck.collect())),
        ("nearest", json!(report.blocked.as_ref().map(|it| point_json(it.2)))),
        ("stopped", json!(stop.map(Stop::name))),
        ("level", json!(name(report.blocked.as_ref().map_or(0, |it| it.0)))),
        ("steps", json!(report.steps)),
        (
            "tightest",
            json!(report.tightest().map(|(room, press)| with(
                phrases::press_json(press),
                "level",
                name(room)
            ))),
        ),
        ("skipped", list(skipped.collect())),
        ("suggest", json!(report.remedy.as_ref().map(phrases::remedy_json))),
        ("way", report.way.iter().map(|&room| name(room)).collect()),
        ("order", list(order.collect())),
        ("unreached_levels", list(json!(unvisited(report)))),
        ("soft_locks", list(locks.collect())),
    ]);
}

pub fn in_words(CheckedGame { report, stop, took }: &CheckedGame, voice: &Voice, out: &mut Out) {
    let level = |room: usize| &report.rooms[room].level;
    let within =
        |room: &Room, words: String| format!("{words} in {}", printable(room.level.name()));
    let inside = |room: usize, words| within(&report.rooms[room], words);
    out.line(headline(report));
    if report.way.len() > 1 {
        let names: Vec<_> = report.way.iter().map(|&room| printable(level(room).name())).collect();
        out.line(format_args!("  the way: {}", names.join(", ")));
    }
    if voice.is_quick && report.route.is_some() {
        return;
    }
    let needs = (1..).zip(&report.order).map(|(number, it)| {
        inside(
            it.room,
            format!("{number}. \"{}\" at {}", printable(&it.name), place(level(it.room), it.at)),
        )
    });
    list(needs, "to get", out);
    let mut remarks = Vec::from_iter(report.tightest().map(|(room, press)| match press.ticks {
        crate::game::search::Press::EASY.. => phrases::slack(level(room), press),
        _ => inside(room, phrases::slack(level(room), press)),
    }));
    if let Some((room, exit, nearest)) = &report.blocked {
        let lines =
            phrases::obstacle(level(*room), *nearest, exit.rect, &report.rooms[*room].unreached);
        remarks.extend(
            lines.into_iter().map(|line| format!("in {}, {line}", printable(level(*room).name()))),
        );
    }
    remarks.extend(
        (report.route.is_none() && stop.is_none() && !voice.is_quick)
            .then(|| phrases::advice(report.remedy.as_ref())),
    );
    list(remarks, "remarks", out);
    let locks = report.soft_locks.iter().map(|it| {
        inside(
            it.room,
            format!("soft lock: after {}, at {}", it.after, place(level(it.room), it.at)),
        )
    });
    list(locks, "soft locks", out);
    let skips = report.skipped.iter().map(|(room, it)| {
        inside(*room, format!("can be won without: {}", thing(level(*room), &it.thing)))
    });
    list(skips, "not needed", out);
    let rooms = unvisited(report)
        .into_iter()
        .map(|name| format!("not reached: the level {}", printable(name)));
    let things = unreached(report).filter(|(room, _)| is_visited(room));
    list(
        rooms
            .chain(things.map(|(room, it)| {
                within(room, format!("not reached: {}", thing(&room.level, it)))
            })),
        "not reached",
        out,
    );
    let traps = report.rooms.iter().flat_map(|room| {
        room.stuck.iter().map(move |&it| within(room, phrases::trap(&room.level, it)))
    });
    list(traps, "to get stuck in", out);
    if report.route.is_some()
        && report.end.is_some()
        && stop.is_none()
        && !has_missed(report)
        && !has_dead_end(report)
    {
        out.line("  nothing was out of reach, and no soft lock was found");
    }
    if voice.is_verbose {
        out.line(format_args!(
            "  tried: {} ({}, {:.1} s)",
            tried(report),
            counted(report.steps, "step"),
            took.as_secs_f64()
        ));
    }
    match stop {
        Some(stop) => out.line(format_args!("  {}", stop.explanation("there may be more to find"))),
        None if report.end.is_none() => out
            .line("  the story has too many states to try them all, so there may be more to find"),
        None if report.route.is_none() => out.line(NO_PROOF),
        None => {}
    }
}

pub fn has_missed(report: &GameReport) -> bool {
    unreached(report).next().is_some() || !unvisited(report).is_empty()
}

pub fn has_dead_end(report: &GameReport) -> bool {
    !report.soft_locks.is_empty() || report.rooms.iter().any(|room| !room.stuck.is_empty())
}

pub fn headline(report: &GameReport) -> String {
    match &report.route {
        Some(route) => format!("the game {}", phrases::finished_in(route.ticks())),
        None => "no route to the ending was found".to_owned(),
    }
}

fn tried(report: &GameReport) -> String {
    format!(
        "{} of the story in {}",
        counted(report.states, "state"),
        counted(report.rooms.len(), "level")
    )
}
