//! The picture that `--map` writes: the maps of one level or of a whole game, over a caption.

use std::path::Path;

use super::drive::Checked;
use super::map::{INK, Marks, Scale, WORDS, legend};
use super::{tell, tell_game};
use crate::cli::native::output::write_png;
use crate::game::Rules;
use crate::game::search::GameReport;
use crate::geom::{Point, Rect, Size};
use crate::level::{Error, Level, printable};
use crate::render::{Frame, LINE_HEIGHT, TextStyle, text_size};

const PAD: i32 = 6;
const LINE: i32 = LINE_HEIGHT + 3;
/// The legend goes on in a new line, and not past this or the maps' width.
const LEAST_WIDTH: i32 = 320;
const LONGEST_TITLE: usize = 120;

struct Panel<'a> {
    level: &'a Level,
    heading: Option<String>,
    marks: Marks<'a>,
}

pub fn of_level<R: Rules>(path: &Path, level: &Level, checked: &Checked) -> Result<(), Error> {
    let (report, route) = (&checked.report, checked.report.route.as_ref());
    let marks = Marks {
        reached: &report.reached,
        stuck: &report.stuck,
        trails: route.iter().map(|it| (&it.path[..], &checked.presses[..])).collect(),
        side_trips: route.map_or(&[], |it| &it.side_trips),
        unreached: report.unreached.iter().map(|it| it.rect).collect(),
        skipped: checked.skipped.iter().map(|it| it.thing.rect).collect(),
        nearest: report.nearest,
        ..Marks::default()
    };
    let title = format!("{}: {}", printable(level.name()), tell::headline(level, report));
    write::<R>(path, &title, &[Panel { level, heading: None, marks }])
}

/// The levels are in the order in which the route first comes to them.
pub fn of_game<R: Rules>(path: &Path, report: &GameReport) -> Result<(), Error> {
    let mut rooms: Vec<_> = report.rooms.iter().enumerate().collect();
    rooms.sort_by_key(|(index, _)| {
        report.way.iter().position(|it| it == index).unwrap_or(usize::MAX)
    });
    let panels = rooms.into_iter().map(|(index, room)| {
        let marks = Marks {
            reached: &room.reached,
            stuck: &room.stuck,
            trails: room.stays.iter().map(|(path, presses)| (&path[..], &presses[..])).collect(),
            side_trips: &[],
            unreached: room.unreached.iter().map(|it| it.rect).collect(),
            skipped: report
                .skipped
                .iter()
                .filter(|it| it.0 == index)
                .map(|it| it.1.thing.rect)
                .collect(),
            nearest: report.blocked.as_ref().filter(|it| it.0 == index).map(|it| it.2),
            soft_locks: report
                .soft_locks
                .iter()
                .filter(|it| it.room == index)
                .map(|it| it.at)
                .collect(),
            numbers: (1..)
                .zip(&report.order)
                .filter(|(_, it)| it.room == index)
                .map(|(number, it)| (number, it.at))
                .collect(),
        };
        let visits: Vec<_> = (1..)
            .zip(&report.way)
            .filter(|it| *it.1 == index)
            .map(|(number, _): (u32, _)| number.to_string())
            .collect();
        let remark = match &visits[..] {
            [] if room.reached.is_empty() => " (not reached)".to_owned(),
            [] => String::new(),
            [one] => format!(" (visit {one})"),
            _ => format!(" (visits {})", visits.join(", ")),
        };
        Panel { level: &room.level, heading: Some(printable(room.level.name()) + &remark), marks }
    });
    write::<R>(path, &tell_game::headline(report), &panels.collect::<Vec<_>>())
}

fn write<R: Rules>(path: &Path, title: &str, panels: &[Panel]) -> Result<(), Error> {
    let worlds: Vec<_> = panels.iter().map(|it| it.marks.bounds(it.level).size()).collect();
    let whole = in_rows(&worlds, row_width(&worlds)).1;
    let scale = Scale::new(whole, panels.first().map_or(1, |it| it.level.tile_size().h));
    let (pen, title) = (scale.pen, &title.chars().take(LONGEST_TITLE).collect::<String>());
    let margin = |panel: &Panel| {
        panel.heading.as_ref().map_or(Point::ZERO, |_| Point::new(PAD * pen, (PAD + LINE) * pen))
    };
    let with_margin = |(panel, &world): (&Panel, &Size)| {
        let (size, margin) = (scale.of(world), margin(panel));
        let words = panel.heading.as_ref().map_or(0, |it| text_size(it).w * pen);
        Size::new(size.w.max(words) + 2 * margin.x, size.h + margin.y)
    };
    let sizes: Vec<_> = panels.iter().zip(&worlds).map(with_margin).collect();
    let (corners, maps) = in_rows(&sizes, row_width(&sizes));

    let legend = legend(panels.iter().map(|it| &it.marks));
    let keys: Vec<_> =
        legend.iter().map(|(_, words)| Size::new(text_size(words).w + 24, LINE)).collect();
    let (key_corners, all_keys) =
        in_rows(&keys, (maps.w / pen - 2 * PAD).max(text_size(title).w).max(LEAST_WIDTH));
    let width = maps.w.max((all_keys.w.max(text_size(title).w) + 2 * PAD) * pen);
    let mut frame = Frame::new(width, maps.h + (2 * PAD + LINE + all_keys.h - 3) * pen);
    frame.clear(INK);
    let style = TextStyle { scale: pen, ..TextStyle::from(WORDS) };
    for (panel, corner) in panels.iter().zip(corners) {
        let at = corner + margin(panel) + Point::new((width - maps.w) / 2, 0);
        frame.image(&panel.marks.draw::<R>(panel.level, scale).to_image(), at);
        frame.text(
            panel.heading.as_deref().unwrap_or_default(),
            at - Point::new(0, LINE * pen),
            style,
        );
    }
    frame.text(title, (PAD * pen, maps.h + PAD * pen), style);
    for ((color, words), corner) in legend.iter().zip(key_corners) {
        let at = Point::new((PAD + corner.x) * pen, maps.h + (PAD + LINE + corner.y) * pen);
        frame.fill(Rect::new(at.x, at.y + pen, 7 * pen, 7 * pen), *color);
        frame.text(words, at + Point::new(11 * pen, 0), style);
    }
    let size = frame.size();
    write_png(path, size, &frame.into_rgba(), if size.w.max(size.h) <= 1000 { 2 } else { 1 })
}

/// About that of a screen's shape which holds them all.
fn row_width(sizes: &[Size]) -> i32 {
    let area: u64 = sizes.iter().map(|it| it.area()).sum();
    i32::try_from((area * 2).isqrt()).unwrap_or(i32::MAX)
}

/// Sets boxes side by side like words, and gives their corners and the size of the whole.
fn in_rows(sizes: &[Size], width: i32) -> (Vec<Point>, Size) {
    let (mut at, mut whole) = (Point::ZERO, Size::new(0, 0));
    let corners = sizes.iter().map(|size| {
        if at.x > 0 && at.x.saturating_add(size.w) > width {
            at = Point::new(0, whole.h);
        }
        let corner = at;
        at.x = at.x.saturating_add(size.w);
        whole = Size::new(whole.w.max(at.x), whole.h.max(at.y.saturating_add(size.h)));
        corner
    });
    (corners.collect(), whole)
}
