//! The box in which somebody talks.

use std::ops::Range;

use pixelpond_geom::{Fixed, Point, Rect};

use super::{Look, Stage};

const WIDEST: i32 = 300;
const MARGIN: i32 = 6;
/// Inside the panel's border.
const PADDING: i32 = 6;
/// Of a choice, which leaves room for the cursor.
const CHOICE_INDENT: i32 = 10;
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
    /// It is wrapped, and `{jump}` in it reads as that button's key. It is not
    /// [translated](Stage::language), since that must come before any value is filled in.
    pub text: &'a str,
    /// For how many ticks it has been open. A long one scrolls by this, and the letters of one
    /// with no choices appear by it.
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
        let interface = &self.level.settings().interface;
        let (colors, padding) = (interface.colors, (interface.border_width() + 2).max(PADDING + 1));
        let (screen, line) = (self.hud_size(), self.hud.font.line_height());
        let width = WIDEST.min(screen.w - 2 * MARGIN);
        let portrait = page.portrait.filter(|_| width > 4 * PORTRAIT);
        let indent = padding + portrait.map_or(0, |_| PORTRAIT + PADDING + 1);
        let room = width - indent - padding - PADDING;
        let mut keep = |text, widest| {
            let text = self.hud.keep_wrapped(text, widest);
            (self.hud.kept(text.clone()).lines().count() as i32, text)
        };
        let (lines, text) = keep(page.text, room);
        let (speaker_rows, speaker) = keep(page.speaker.unwrap_or(""), room);
        let choices: Vec<_> =
            page.choices.iter().map(|(choice, _)| keep(choice, room - CHOICE_INDENT)).collect();

        // On a small screen, only the choices around the cursor show.
        let rows_in = |height: i32| (height - 2 * padding) / line - speaker_rows;
        let rows_of = |some: &Range<usize>| {
            choices[some.clone()].iter().map(|(rows, _)| rows.max(&1)).sum::<i32>()
        };
        let mut listed = 0..choices.len();
        while listed.len() > 1 && rows_of(&listed) + lines.min(2) > rows_in(screen.h - 2 * MARGIN) {
            if listed.end - 1 > page.chosen { listed.end -= 1 } else { listed.start += 1 }
        }
        let shown = lines.min((rows_in(screen.h * 2 / 5) - rows_of(&listed)).max(2));
        let gap = if choices.is_empty() { 0 } else { 3 };
        let inner = (speaker_rows + shown + rows_of(&listed)) * line + gap - 2;
        let panel =
            self.dialogue_panel(width, inner.max(portrait.map_or(0, |_| PORTRAIT)) + 2 * padding);

        if let Some(name) = portrait {
            let frame = Rect::new(panel.x + padding, panel.y + padding, PORTRAIT, PORTRAIT);
            self.hud.fill(frame.grown(1, 1), colors.border);
            // Pixel art stays even only at a whole scale.
            self.hud_picture(Look::new(name), frame, |it| {
                if it > Fixed::ONE { it.floor().into() } else { it }
            });
        }
        let mut at = panel.position() + Point::new(indent, padding);
        self.hud.kept_text(speaker, at, colors.accent.into());
        at.y += speaker_rows * line;
        // A player who hurried the letters along would make a choice unread.
        let typed = if choices.is_empty() {
            (page.age as usize + 1).saturating_mul(LETTERS_A_TICK)
        } else {
            usize::MAX
        };
        let (text, is_all_seen) =
            self.visible_part(text, page.age, typed, lines as u32, shown as u32);
        self.hud.kept_text(text, at, colors.text.into());
        at.y += shown * line + gap;
        for (index, (rows, choice)) in listed.clone().zip(&choices[listed]) {
            if index == page.chosen {
                self.hud.text("▶", at, colors.accent.into());
            }
            let color = match page.choices[index] {
                (_, false) => colors.border,
                _ if index == page.chosen => colors.accent,
                _ => colors.dim,
            };
            self.hud.kept_text(choice.clone(), at + Point::new(CHOICE_INDENT, 0), color.into());
            at.y += rows.max(&1) * line;
        }
        if choices.is_empty() && is_all_seen || !is_all_seen && shown < lines {
            let (sign, bob) = (if is_all_seen { "▶" } else { "↓" }, (page.age / 20 % 2) as i32);
            let corner = Point::new(self.hud.font.size(sign).w - bob, self.hud.font.ascent() - 2);
            self.hud.text(
                sign,
                Point::new(panel.right() - padding, panel.bottom() - padding) - corner,
                colors.accent.into(),
            );
        }
    }

    fn dialogue_panel(&mut self, width: i32, height: i32) -> Rect {
        let (screen, view) = (self.hud_size(), self.view());
        let feet = view.world_to_screen(self.follower.subject.bottom_center()).y / self.hud.scale;
        let low = screen.h - MARGIN - height;
        let y = if feet > low - 2 { HUD_ROW.min(low) } else { low };
        let panel = Rect::new((screen.w - width) / 2, y, width, height);
        self.hud.panel(panel);
        panel
    }

    /// The part of a page of `lines` that is seen at `age`, and whether that reaches its end.
    fn visible_part(
        &self,
        text: Range<usize>,
        age: u32,
        typed: usize,
        lines: u32,
        shown: u32,
    ) -> (Range<usize>, bool) {
        let (words, hidden) = (self.hud.kept(text.clone()), lines - shown);
        let turn = age / TICKS_A_LINE % (lines + shown).max(1);
        let first = (turn + 1).saturating_sub(shown).min(hidden) as usize;
        let start_of =
            |line: usize| words.split_inclusive('\n').take(line).map(str::len).sum::<usize>();
        let typed = words.char_indices().nth(typed);
        let end = start_of(first + shown as usize).min(typed.map_or(words.len(), |(at, _)| at));
        (text.start + start_of(first).min(end)..text.start + end, end == words.len())
    }
}
