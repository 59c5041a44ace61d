//! The report of one level, as sentences or as JSON.

use serde_json::{Value, json};

use super::Voice;
use super::drive::{Checked, Stop};
use super::phrases::{self, NO_PROOF, list, place, thing, thing_json};
use crate::cli::native::output::{Out, counted, rect_json};
use crate::game::search::{Need, Press, Remedy, Report, Skipped};
use crate::level::{Kind, Level, printable};

impl Checked {
    fn tightest(&self) -> Option<Press> {
        self.presses.iter().copied().min_by_key(|press| press.ticks)
    }

    fn remedy(&self) -> Option<&Remedy> {
        if let Some(Need::Moves(remedy)) = &self.need { Some(remedy) } else { None }
    }
}

pub fn in_json(level: &Level, checked: &Checked, voice: &Voice, out: &mut Out) {
    let Checked { report, stop, skipped, review_stop, .. } = checked;
    let route = report.route.as_ref();
    let list = |items: Value| if voice.is_quick && route.is_some() { Value::Null } else { items };
    let search = match stop {
        Some(stop) => format!("{}, stopped by {}", report.tried, stop.name()),
        None => report.tried.clone(),
    };
    let skip = |it: &Skipped| {
        phrases::with(thing_json(&it.thing), "inputs", it.recording.to_text(&voice.buttons))
    };
    out.json(&[
        ("beatable", json!(route.map(|_| true))),
        ("ticks", json!(route.map(|route| route.recording.ticks()))),
        ("states", json!(report.states)),
        ("search", json!(search)),
        ("unreached", list(report.unreached.iter().map(thing_json).collect())),
        ("stuck", list(report.stuck.iter().copied().map(rect_json).collect())),
        ("nearest", json!(report.nearest.map(phrases::point_json))),
        ("stopped", json!(stop.map(Stop::name))),
        ("level", json!(level.name())),
        ("steps", json!(report.steps)),
        (
            "exclusive",
            list(
                report
                    .exclusive
                    .iter()
                    .map(|pair| json!(pair.each_ref().map(thing_json)))
                    .collect(),
            ),
        ),
        ("tightest", json!(checked.tightest().map(phrases::press_json))),
        ("skipped", list(skipped.iter().map(skip).collect())),
        ("suggest", json!(checked.remedy().map(phrases::remedy_json))),
        ("reviewed", json!(!voice.is_quick && stop.or(*review_stop).is_none())),
    ]);
}

pub fn in_words(level: &Level, checked: &Checked, voice: &Voice, out: &mut Out) {
    let Checked { report, stop, review_stop, skipped, took, .. } = checked;
    out.line(format_args!("{}: {}", printable(level.name()), headline(level, report)));
    let mut remarks = Vec::from_iter(checked.tightest().map(|press| phrases::slack(level, press)));
    if !report.has_moved && report.early_death.is_none() && stop.is_none() {
        remarks.push("the hero cannot get away from the start".to_owned());
    }
    if let Some(nearest) = report.nearest {
        let exits = level.objects_of(Kind::Exit).map(|exit| exit.rect);
        let exit = exits.min_by_key(|it| {
            i64::from(it.center().x - nearest.x).pow(2)
                + i64::from(it.center().y - nearest.y).pow(2)
        });
        remarks.extend(
            exit.into_iter()
                .flat_map(|exit| phrases::obstacle(level, nearest, exit, &report.unreached)),
        );
    }
    remarks.extend(checked.need.as_ref().map(|_| phrases::advice(checked.remedy())));
    list(remarks, "remarks", out);
    list(
        skipped.iter().map(|it| format!("can be won without: {}", thing(level, &it.thing))),
        "not needed",
        out,
    );
    list(
        report.unreached.iter().map(|it| format!("not reached: {}", thing(level, it))),
        "not reached",
        out,
    );
    let apart = report.exclusive.iter().map(|[a, b]| {
        format!("no one run takes both the {} and the {}", thing(level, a), thing(level, b))
    });
    list(apart, "such pairs", out);
    list(report.stuck.iter().map(|&rect| phrases::trap(level, rect)), "to get stuck in", out);
    let is_clean =
        report.unreached.is_empty() && report.stuck.is_empty() && report.exclusive.is_empty();
    if is_clean && report.has_moved && stop.is_none() && !voice.is_quick {
        out.line(match report.things {
            0 => "  there is nothing to reach, and nowhere was found to get stuck",
            _ => "  nothing was out of reach, and nowhere was found to get stuck",
        });
    }
    if voice.is_verbose {
        let (states, seconds) = (counted(report.states, "state"), took.as_secs_f64());
        out.line(format_args!("  tried: {} ({states}, {seconds:.1} s)", report.tried));
    }
    if let Some(stop) = stop {
        out.line(format_args!("  {}", stop.explanation("more may be in reach")));
    } else if let Some(stop) = review_stop {
        let effect = if report.route.is_some() {
            "there may be easier ways"
        } else {
            "not all moves were tried"
        };
        out.line(format_args!("  {}", stop.explanation(effect)));
    }
    if stop.is_none() && report.route.is_none() && report.nearest.is_some() {
        out.line(NO_PROOF);
    }
}

pub fn headline(level: &Level, report: &Report) -> String {
    match &report.route {
        Some(route) => phrases::finished_in(route.recording.ticks()),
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
