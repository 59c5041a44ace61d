//! How a menu looks: a panel, a strip along the bottom, or a grid of buttons for fingers.

use super::{Contents, Menu, Row};
use crate::geom::{Fixed, Rect};
use crate::level::{Colors, Interface};
use crate::play::ui::{self, INK, Sheet};
use crate::render::TextStyle;

/// Text too long for the screen moves up by a line this often.
const SCROLL_MILLIS: u128 = 1600;

impl Menu {
    /// Draws the contents in a panel in the middle of a dimmed screen.
    pub fn draw_panel<A>(
        &mut self,
        contents: &Contents<A>,
        interface: &Interface,
        sheet: &mut Sheet,
    ) {
        let (screen, colors) = (Rect::from(sheet.size()), sheet.colors);
        sheet.fill(screen, INK.with_alpha(self.age.as_millis().clamp(40, 120) as u8));
        let Contents { heading, text, facts, rows } = contents;
        let (line, row_height, ascent) =
            (sheet.font.line_height(), row_height(sheet), sheet.font.ascent());
        let padding = (interface.border_width() + 5).max(10);
        let large = if ascent < 10 { 2 } else { 1 };
        let widest = |pairs: &mut dyn Iterator<Item = (&String, &String)>| {
            pairs.map(|(a, b)| sheet.width(a) + sheet.width(b)).max().unwrap_or(0)
        };
        let rows_width = (widest(&mut rows.iter().map(|row| (&row.label, &row.detail))) + 36)
            .max(if sheet.finger > 0 { 176 } else { 124 });
        let facts_width =
            (widest(&mut facts.iter().map(|(name, value)| (name, value))) + 12).max(112);
        let wanted =
            [rows_width, facts_width, sheet.width(heading) * large, sheet.width(text).min(220)];
        let inner = wanted
            .into_iter()
            .fold(0, i32::max)
            .min(screen.w - if sheet.finger > 0 { 6 } else { 20 } - 2 * padding);

        let facts_height = facts.len() as i32 * line + if facts.is_empty() { 0 } else { 7 };
        let (heading_height, below) =
            (ascent * large + 10, if sheet.finger > 0 { 0 } else { sheet.key_height() + 3 });
        let fixed = 2 * padding - 4 + heading_height + facts_height;
        let room = screen.h - below - 8 - fixed;
        let shown = (rows.len() as i32).min(room / row_height).max(1);
        // A row that is cut in half tells a thumb that there are more.
        let rows_height = match sheet.finger > 0 && shown < rows.len() as i32 {
            true => {
                ((room - row_height * 3 / 4) / row_height).max(1) * row_height + row_height * 3 / 4
            }
            false => shown * row_height,
        };
        let lines = sheet.wrap(text, inner);
        let lines = self.scrolled(&lines, (room - rows_height - 5) / line);
        let text_height = lines.len() as i32 * line + if lines.is_empty() { 0 } else { 5 };
        let height = fixed + text_height + rows_height;
        let panel = Rect::new(
            (screen.w - inner) / 2 - padding,
            (screen.h - below - height) / 2,
            inner + 2 * padding,
            height,
        );
        interface.paint_panel(panel, 1, sheet.frame());

        let (middle, mut y) = (screen.w / 2, panel.y + padding - 1);
        let scale = if sheet.width(heading) * large <= inner { large } else { 1 };
        let style = TextStyle { scale, ..ui::centered(colors.text) };
        sheet.text(
            &sheet.fitted(heading, inner),
            (middle, y + (large - scale) * ascent / 2),
            style,
        );
        y += heading_height;
        for (row, text) in (0..).zip(lines) {
            sheet.text(text, (middle, y + row * line), ui::centered(colors.dim));
        }
        y += text_height;
        for (row, (name, value)) in (0..).zip(facts) {
            let (y, half) = (y + row * line, facts_width.min(inner) / 2);
            sheet.text(name, (middle - half, y), sheet.faint());
            sheet.text_ending_at(value, middle + half, y, colors.accent);
        }
        y += facts_height;
        if !facts.is_empty() {
            sheet.fill(Rect::new(panel.x + padding, y - 5, inner, 1), sheet.raised());
        }
        let width = rows_width.min(inner) + 6;
        self.draw_rows(rows, Rect::new(middle - width / 2, y, width, rows_height), sheet);
    }

    /// The lines in view of a text that has room for `most`.
    fn scrolled<'a>(&self, lines: &'a [String], most: i32) -> &'a [String] {
        let most = (most.max(1) as usize).min(lines.len());
        // It rests at each end for as long as the lines in view take to read.
        let beat = (self.age.as_millis() / SCROLL_MILLIS) as usize % (lines.len() + most).max(1);
        &lines[beat.saturating_sub(most).min(lines.len() - most)..][..most]
    }

    /// Draws the rows side by side along the bottom of the screen, where they hide the least.
    pub fn draw_strip<A>(&mut self, rows: &[Row<A>], sheet: &mut Sheet) {
        let (screen, colors, height) = (sheet.size(), sheet.colors, row_height(sheet) + 2);
        let widths: Vec<_> = rows.iter().map(|row| sheet.width(&row.label) + 16).collect();
        let total: i32 = widths.iter().sum();
        // One that is wider than the screen slides, to keep the selected row in sight.
        let before: i32 = widths.iter().take(self.selected).sum();
        let slid = (screen.w - widths.get(self.selected).unwrap_or(&0)) / 2 - before;
        let left = if total + 8 > screen.w {
            slid.clamp(screen.w - total - 4, 4)
        } else {
            (screen.w - total) / 2
        };
        let strip = Rect::new(left, screen.h - height - 9, total, height);
        sheet.pill(strip.grown(2, 2), colors.panel.with_alpha(215));
        self.is_strip = true;
        self.places.clear();
        for (index, (row, w)) in rows.iter().zip(widths).enumerate() {
            let x = self.places.last().map_or(strip.x, |(_, before)| before.right());
            let place = Rect { x, w, ..strip };
            self.places.push((index, place));
            if index == self.selected {
                sheet.pill(place, colors.accent);
            }
            let color =
                if index == self.selected { colors.panel.with_alpha(255) } else { colors.dim };
            sheet.text(&row.label, (x + 8, strip.y + 4), color);
        }
    }

    /// Draws the rows as buttons for fingers, in as few lines as fit along the bottom.
    pub fn draw_grid<A>(&mut self, rows: &[Row<A>], sheet: &mut Sheet) {
        let (screen, colors, height) = (sheet.size(), sheet.colors, row_height(sheet));
        let widest = rows.iter().map(|row| sheet.width(&row.label) + 20).fold(height, i32::max);
        let lines = rows.len().div_ceil(((screen.w - 8) / widest).max(1) as usize).max(1);
        self.is_strip = true;
        self.places.clear();
        for (line, some) in (0..).zip(rows.chunks(rows.len().div_ceil(lines).max(1))) {
            let (w, y) =
                ((screen.w - 8) / some.len() as i32, screen.h - 4 - (lines as i32 - line) * height);
            for (column, row) in (0..).zip(some) {
                let place =
                    Rect::new((screen.w - w * some.len() as i32) / 2 + column * w, y, w, height);
                let (fill, ink) = match self.places.len() == self.selected {
                    true => (colors.accent, colors.panel.with_alpha(255)),
                    false => (sheet.raised(), colors.text),
                };
                self.places.push((self.places.len(), place));
                sheet.pill(place.grown(-1, -1), fill);
                let at = (place.center().x, y + (height - sheet.font.ascent()) / 2);
                sheet.text(&sheet.fitted(&row.label, w - 6), at, ui::centered(ink));
            }
        }
    }

    /// Draws the rows that are in `area`, with the selected one among them unless it has been dragged away.
    fn draw_rows<A>(&mut self, rows: &[Row<A>], area: Rect, sheet: &mut Sheet) {
        let (Colors { text, dim, accent, border, .. }, height) = (sheet.colors, row_height(sheet));
        let (faint, raised, whole) = (sheet.faint(), sheet.raised(), rows.len() as i32 * height);
        if !self.is_dragged {
            let top = self.selected as i32 * height;
            self.scroll = self.scroll.max((top + height - area.h).into()).min(top.into());
        }
        self.most_scroll = (whole - area.h).max(0);
        self.scroll = self.scroll.clamp(Fixed::ZERO, self.most_scroll.into());
        let (scroll, line) = (self.scroll.round(), sheet.font.line_height());
        self.places.clear();
        for (index, row) in rows.iter().enumerate() {
            let top = area.y + index as i32 * height - scroll;
            let Some(place) = Rect { y: top, h: height, ..area }.intersection(area) else {
                continue;
            };
            self.places.push((index, place));
            let (color, detail_color) = match row.action {
                Some(_) if index == self.selected => (text, accent),
                Some(_) => (dim, faint),
                None => (border, border),
            };
            let (is_selected, gap) = (index == self.selected, i32::from(sheet.finger > 0));
            if (is_selected || gap > 0) && place.h > 4 {
                sheet.pill(
                    place.grown(0, -gap),
                    if is_selected { raised } else { raised.with_alpha(90) },
                );
            }
            let y = top + 2 + (height - line) / 2 - gap;
            if y < area.y || y + sheet.font.ascent() > area.bottom() {
                continue;
            }
            if is_selected {
                let nudge = (self.age.as_millis() / 400 % 2) as i32;
                sheet.text("▶", (place.x + 4 + nudge, y), accent);
            }
            let detail = sheet.fitted(&row.detail, place.w * 2 / 3);
            let room = place.w - 22 - sheet.width(&detail);
            sheet.text(&sheet.fitted(&row.label, room), (place.x + 13, y), color);
            sheet.text_ending_at(&detail, place.right() - 5, y, detail_color);
        }
        if self.overflows() {
            let [top, bottom] = [scroll, scroll + area.h].map(|at| area.y + area.h * at / whole);
            sheet.fill(Rect::new(area.right() + 2, area.y, 2, area.h), raised);
            sheet.fill(Rect::new(area.right() + 2, top, 2, (bottom - top).max(2)), faint);
        }
    }
}

fn row_height(sheet: &Sheet) -> i32 {
    (sheet.font.line_height() + 2).max(sheet.finger)
}
