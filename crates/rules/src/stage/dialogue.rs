//! The box in which somebody talks.

use std::ops::Range;

use pixelpond_geom::{Fixed, Point, Rect};
use pixelpond_render::{TextStyle, text_size};

use super::{Look, Stage};
use crate::palette::{CREAM, DUSK, GOLD, INK, MIST, PEACH};

const WIDEST: i32 = 300;
const MARGIN: i32 = 6;
const PADDING: i32 = 7;
/// At the top of the screen it leaves this much for the HUD's first row.
const HUD_ROW: i32 = 22;
const PORTRAIT: i32 = 32;
const LETTERS_A_TICK: usize = 2;
/// A page that does not fit is held for as long as its lines take to read, moves up by a line at
/// this pace, is held again, and starts over.
const TICKS_A_LINE: u32 = 110;

/// One page of a talk, for [`Stage::dialogue`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dialogue<'a> {
    /// It is wrapped, and `{jump}` in it reads as that button's key.
    pub text: &'a str,
    /// For how many ticks it has been open. Its letters appear, and a long one scrolls, by this.
    pub age: u32,
    /// Who says it.
    pub speaker: Option<&'a str>,
    /// The name of a sprite.
    pub portrait: Option<&'a str>,
    /// Each with whether it can be chosen.
    pub choices: &'a [(&'a str, bool)],
    /// The one that the cursor is on.
    pub chosen: usize,
}

impl Stage {
    /// Draws a page of dialogue on the HUD, on the side of the screen where the hero is not.
    pub fn dialogue(&mut self, page: &Dialogue<'_>) {
        let (screen, line) = (self.hud_size(), text_size("A\nA").h - text_size("A").h);
        let width = WIDEST.min(screen.w - 2 * MARGIN);
        let portrait = page.portrait.filter(|_| width > 4 * PORTRAIT);
        let indent = PADDING + portrait.map_or(0, |_| PORTRAIT + PADDING);
        let room = width - indent - 2 * PADDING;
        let text = self.hud.keep_wrapped(page.text, room);

        let other_rows = i32::from(page.speaker.is_some()) + page.choices.len() as i32;
        let lines = self.hud.kept(text.clone()).lines().count() as i32;
        let shown = lines.min(((screen.h * 2 / 5 - 2 * PADDING) / line - other_rows).max(2));
        let gap = if page.choices.is_empty() { 0 } else { 3 };
        let inner = ((shown + other_rows) * line + gap - 2).max(portrait.map_or(0, |_| PORTRAIT));
        let panel = self.dialogue_panel(width, inner + 2 * PADDING);

        if let Some(name) = portrait {
            let frame = Rect::new(panel.x + PADDING, panel.y + PADDING, PORTRAIT, PORTRAIT);
            self.hud.fill(frame.grown(1, 1), DUSK);
            // Pixel art stays even only at a whole scale.
            self.hud_picture(Look::new(name), frame, |it| {
                if it > Fixed::ONE { it.floor().into() } else { it }
            });
        }
        let mut at = panel.position() + Point::new(indent, PADDING);
        if let Some(speaker) = page.speaker {
            self.one_line(speaker, at, room, GOLD.into());
            at.y += line;
        }
        let (text, is_all_seen) = self.visible_part(text, page.age, lines as u32, shown as u32);
        self.hud.kept_text(text, at, CREAM.into());
        at.y += shown * line + gap;
        for (index, &(choice, is_open)) in page.choices.iter().enumerate() {
            if index == page.chosen {
                self.hud.text("▶", at, PEACH.into());
            }
            let color = if !is_open {
                DUSK
            } else if index == page.chosen {
                PEACH
            } else {
                MIST
            };
            self.one_line(choice, at + Point::new(9, 0), room - 9, color.into());
            at.y += line;
        }
        if page.choices.is_empty() && is_all_seen || !is_all_seen && shown < lines {
            let (sign, bob) = (if is_all_seen { "▶" } else { "↓" }, (page.age / 20 % 2) as i32);
            self.hud.text(
                sign,
                Point::new(panel.right() - 11 + bob, panel.bottom() - 12),
                PEACH.into(),
            );
        }
    }

    fn dialogue_panel(&mut self, width: i32, height: i32) -> Rect {
        let (screen, view) = (self.hud_size(), self.view());
        let feet = view.world_to_screen(self.follower.subject.bottom_center()).y / self.hud.scale;
        let low = screen.h - MARGIN - height;
        let y = if feet > low - 2 { HUD_ROW.min(low) } else { low };
        let panel = Rect::new((screen.w - width) / 2, y, width, height);
        for (rect, color) in [(panel, INK), (panel.grown(-1, -1), MIST), (panel.grown(-2, -2), INK)]
        {
            self.hud.fill(rect.grown(-1, 0), color);
            self.hud.fill(rect.grown(0, -1), color);
        }
        panel
    }

    fn one_line(&mut self, text: &str, at: Point, widest: i32, style: TextStyle) {
        let text = self.hud.keep_wrapped(text, widest);
        let length = self.hud.kept(text.clone()).lines().next().map_or(0, str::len);
        self.hud.kept_text(text.start..text.start + length, at, style);
    }

    /// The part of a page of `lines` that is seen at `age`, and whether that reaches its end.
    fn visible_part(
        &self,
        text: Range<usize>,
        age: u32,
        lines: u32,
        shown: u32,
    ) -> (Range<usize>, bool) {
        let (words, hidden) = (self.hud.kept(text.clone()), lines - shown);
        let turn = age / TICKS_A_LINE % (lines + shown).max(1);
        let first = (turn + 1).saturating_sub(shown).min(hidden) as usize;
        let start_of =
            |line: usize| words.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let typed = words.char_indices().nth((age as usize + 1).saturating_mul(LETTERS_A_TICK));
        let end = start_of(first + shown as usize).min(typed.map_or(words.len(), |(at, _)| at));
        (text.start + start_of(first).min(end)..text.start + end, end == words.len())
    }
}
