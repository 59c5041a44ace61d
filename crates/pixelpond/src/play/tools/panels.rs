//! The tools' small print: the hero's figures, frame times, the legend and the list of keys.

use std::collections::VecDeque;
use std::time::Duration;

use super::overlay::{CONTACT, HURTBOX, ROLES, SENSOR};
use crate::game::{Rules, Status};
use crate::geom::{Point, Rect};
use crate::play::run::Run;
use crate::play::ui::{CREAM, DUSK, GOLD, INK, LILAC, MINT, MIST, RED, Sheet};
use crate::render::LINE_HEIGHT;

const FRAMES_KEPT: usize = 120;
const GRAPH_HEIGHT: i32 = 34;
const MARGIN: i32 = 6;

/// What one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameTime {
    /// Since the frame before.
    pub whole: Duration,
    pub step: Duration,
    pub draw: Duration,
}

#[derive(Default)]
pub struct FrameTimes(VecDeque<FrameTime>);

impl FrameTimes {
    pub fn push(&mut self, time: FrameTime) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(time);
    }

    /// A bar for each frame, a pixel high for each millisecond, with the means above.
    fn draw(&self, corner: Point, sheet: &mut Sheet) {
        let millis = |time: Duration| time.as_secs_f64() * 1000.0;
        let mean = |part: fn(&FrameTime) -> Duration| {
            millis(self.0.iter().map(part).sum::<Duration>()) / self.0.len().max(1) as f64
        };
        let (whole, step, draw) = (mean(|t| t.whole), mean(|t| t.step), mean(|t| t.draw));
        let worst = millis(self.0.iter().map(|time| time.whole).max().unwrap_or_default());
        sheet.text(&format!("frame {whole:.1} ms, worst {worst:.0}"), corner, MIST);
        let below = corner + Point::new(0, LINE_HEIGHT);
        sheet.text(&format!("step {step:.2}  draw {draw:.2}"), below, MINT);
        let floor = below.y + LINE_HEIGHT + GRAPH_HEIGHT;
        for (x, time) in (corner.x..).zip(&self.0) {
            let late = if millis(time.whole) > 25.0 { RED } else { DUSK };
            for (time, color) in [(time.whole, late), (time.step + time.draw, MINT)] {
                let height = (millis(time).ceil() as i32).min(GRAPH_HEIGHT);
                sheet.fill(Rect::new(x, floor - height, 1, height), color);
            }
        }
        sheet.fill(Rect::new(corner.x, floor - 17, FRAMES_KEPT as i32, 1), LILAC);
    }
}

/// The panel and the legend that go with the overlay. `mouse` is in the level's pixels.
pub fn draw_figures<R: Rules>(
    run: &Run<R>,
    times: &FrameTimes,
    mouse: Option<Point>,
    sheet: &mut Sheet,
) {
    let Status { body, velocity, grounded, state, .. } = run.now.game.status();
    let terrain = run.now.game.rules().terrain().unwrap_or(run.level().terrain());
    let pointed = mouse.map_or(String::new(), |at| {
        let role = terrain.roles_at(at).iter().next().map_or("empty", |role| role.name());
        format!("mouse {}, {} {role}", at.x, at.y)
    });
    let text = format!(
        "tick {}  {state}{}\nbox {}, {}  {}×{}\nspeed {:+.2}, {:+.2}\n{pointed}",
        run.now.ticks,
        if grounded { ", grounded" } else { "" },
        body.x,
        body.y,
        body.w,
        body.h,
        velocity.x.to_f64(),
        velocity.y.to_f64(),
    );
    let panel = Rect::new(MARGIN, MARGIN, 150, 6 * LINE_HEIGHT + GRAPH_HEIGHT + 14);
    sheet.pill(panel, INK.with_alpha(215));
    sheet.text(&text, panel.position() + Point::new(6, 6), CREAM);
    times.draw(panel.position() + Point::new(6, 8 + 4 * LINE_HEIGHT), sheet);

    let roles = ROLES.map(|(role, color)| (role.name(), color));
    let others = [("sensor", SENSOR), ("hurt", HURTBOX), ("contact", CONTACT), ("jump", GOLD)];
    let width =
        roles.iter().chain(&others).map(|(name, _)| sheet.width(name) + 17).sum::<i32>() + 4;
    let strip = Rect::new(MARGIN, sheet.size().h - MARGIN - 15, width, 15);
    sheet.pill(strip, INK.with_alpha(215));
    roles.iter().chain(&others).fold(strip.x + 6, |x, &(name, color)| {
        sheet.fill(Rect::new(x, strip.y + 5, 5, 5), color);
        sheet.text(name, (x + 8, strip.y + 4), MIST);
        x + sheet.width(name) + 17
    });
}

/// Short states, such as "slow motion", stacked at the bottom right.
pub fn draw_badges<'a>(badges: impl Iterator<Item = &'a str>, sheet: &mut Sheet) {
    let size = sheet.size();
    for (row, text) in (2..).zip(badges) {
        let text = sheet.fitted(text, size.w - 30);
        let width = sheet.width(&text) + 12;
        let badge = Rect::new(size.w - MARGIN - width, size.h - 3 - row * 18, width, 15);
        sheet.pill(badge, INK.with_alpha(215));
        sheet.text(&text, badge.position() + Point::new(6, 4), GOLD);
    }
}

/// A heading, and under it keys with what they do.
pub type KeyColumn = (&'static str, Vec<(Vec<String>, String)>);

pub fn draw_keys(lists: &[KeyColumn], sheet: &mut Sheet) {
    let row_height = sheet.key_height() + 3;
    let most_rows = ((sheet.size().h - 40) / row_height).max(1) as usize;
    let mut columns: Vec<KeyColumn> = Vec::new();
    for (heading, rows) in lists {
        let headings = std::iter::once(*heading).chain(std::iter::repeat(""));
        columns.extend(headings.zip(rows.chunks(most_rows).map(<[_]>::to_vec)));
    }
    let widths = |(_, rows): &KeyColumn| {
        let caps =
            rows.iter().map(|(keys, _)| keys.iter().map(|key| sheet.keycap_width(key)).sum());
        let words = rows.iter().map(|(_, meaning)| sheet.width(meaning));
        (caps.max().unwrap_or(0) + 6, words.max().unwrap_or(0) + 20)
    };
    let widths: Vec<(i32, i32)> = columns.iter().map(widths).collect();
    let width = widths.iter().map(|(caps, words)| caps + words).sum::<i32>() + 8;
    let height =
        columns.iter().map(|(_, rows)| rows.len() as i32).max().unwrap_or(0) * row_height + 36;
    let screen = Rect::from(sheet.size());
    let panel = Rect::new((screen.w - width) / 2, (screen.h - height).max(0) / 2, width, height);
    sheet.panel(panel, DUSK);
    let mut left = panel.x + 14;
    for ((heading, rows), (caps, words)) in columns.iter().zip(widths) {
        sheet.text(heading, (left, panel.y + 11), GOLD);
        for (y, (keys, meaning)) in (panel.y + 26..).step_by(row_height as usize).zip(rows) {
            keys.iter().fold(left, |x, key| sheet.keycap(key, Point::new(x, y)));
            sheet.text(meaning, (left + caps, y + 3), MIST);
        }
        left += caps + words;
    }
}
