//! What `[interface]` shows: a row in the corner for each gauge, and a boss's bar.

use std::fmt::Display;

use pixelpond_geom::{Point, Rect};
use pixelpond_level::story::Name;
use pixelpond_level::{Gauge, Kind, Subject, Var, same_name};
use pixelpond_render::{Color, TextStyle};
use pixelpond_rules::palette::{CREAM, DUSK, INK, RED, WINE};
use pixelpond_rules::{Look, Stage};

use super::Painter;
use super::life::TRANSITION_TICKS;
use crate::pool::Set;

/// The side of an icon, and its distance from the corner.
const ICON: i32 = 16;
const MARGIN: i32 = 3;
/// More health than this is shown as a number.
const MOST_HEARTS: u32 = 12;
const HEART_PITCH: i32 = 9;
const BAR_WIDTH: i32 = 120;
/// For how long a bar shows that it has just been hit.
const BAR_FLASH_TICKS: u32 = 8;

impl<'a> Painter<'a> {
    pub(super) fn hud(&mut self) {
        let (game, settings) = (self.game, self.layout.level.settings());
        let (mut slot, mut bar_top) = (Rect::new(MARGIN, MARGIN, ICON, ICON), 2 * MARGIN);
        for gauge in &settings.interface.show {
            let is_shown = match &gauge.subject {
                Subject::Health => game.max_health() > 1 && self.hearts(gauge, slot),
                Subject::Lives => game.lives().is_some_and(|lives| {
                    self.counter(gauge, "hero", format_args!("x{lives}"), slot)
                }),
                Subject::Pickups => self.row_of(Kind::Pickup, slot),
                Subject::Keys => self.row_of(Kind::Key, slot),
                Subject::Var(index) => match &game.story().vars[*index] {
                    Var::Flag(is_set) => {
                        *is_set && self.counter(gauge, self.icon_of(*index), "", slot)
                    }
                    value => self.counter(gauge, self.icon_of(*index), value, slot),
                },
                Subject::Class(class) => {
                    bar_top += self.bar(class, gauge.label.as_deref().unwrap_or(class), bar_top);
                    false
                }
            };
            slot.y += if is_shown { ICON.max(settings.font.line_height()) } else { 0 };
        }
        if game.is_out_of_lives() && game.life_age() >= TRANSITION_TICKS {
            let middle = Rect::from(self.stage.hud_size()).center();
            let style = TextStyle { scale: 2, centered: true, ..Stage::text_style(CREAM) };
            self.stage.hud_styled(
                "Game over",
                middle - Point::new(0, settings.font.ascent()),
                style,
            );
        }
    }

    /// Where text goes to the right of an icon.
    pub(crate) fn beside(&self, slot: Rect) -> Point {
        Point::new(
            slot.right() + 1,
            slot.center().y - self.layout.level.settings().font.ascent() / 2,
        )
    }

    fn row_of(&mut self, kind: Kind, slot: Rect) -> bool {
        let row = self.layout.drawn.iter().find(|spec| spec.kind == kind).and_then(|spec| spec.hud);
        row.is_some_and(|row| row(self, slot))
    }

    fn counter(
        &mut self,
        gauge: &Gauge,
        usual_icon: &str,
        value: impl Display,
        slot: Rect,
    ) -> bool {
        let mut at = self.beside(slot);
        match (&gauge.icon, &gauge.label) {
            (None, Some(_)) => at.x = slot.x + MARGIN + 1,
            (icon, _) => self.stage.hud_icon(icon.as_deref().unwrap_or(usual_icon), slot),
        }
        if let Some(label) = &gauge.label {
            at.x += self.stage.hud_wrapped(label, at, i32::MAX, Stage::text_style(CREAM)).w + 5;
        }
        self.stage.hud_text(value, at);
        true
    }

    /// The sprite of the variable's name, or else that of a class which adds to it.
    fn icon_of(&self, var: usize) -> &'a str {
        let (layout, settings) = (self.layout, self.layout.level.settings());
        let own = layout
            .level
            .sprites()
            .map(|(name, _)| name)
            .find(|name| same_name(name, &settings.vars[var].0));
        let adds = |(name, value): &(Name, Var)| {
            *name == Name::Var(var) && value.as_number().is_none_or(|it| it.signum() > 0)
        };
        let mut givers = layout.own_classes().iter().filter(|class| {
            class.interaction.as_ref().is_some_and(|it| it.gift.gives.iter().any(adds))
        });
        own.or_else(|| givers.find_map(|class| class.sprite.as_deref())).unwrap_or("pickup")
    }

    fn hearts(&mut self, gauge: &Gauge, slot: Rect) -> bool {
        let (health, most, settings) =
            (self.game.health(), self.game.max_health(), self.layout.level.settings());
        let name = gauge.icon.as_deref().unwrap_or("heart");
        let sheet = settings.sprite(name);
        let mut at = Point::new(slot.x + 4, self.beside(slot).y);
        for heart in 0..if most > MOST_HEARTS { 1 } else { most } {
            let Some(sheet) = sheet else {
                self.stage.hud_styled(
                    "♥",
                    at,
                    Stage::text_style(if heart < health { RED } else { DUSK }),
                );
                at.x += HEART_PITCH.max(settings.font.size("♥").w + 2);
                continue;
            };
            let side = sheet
                .frames()
                .first()
                .map_or(ICON, |(image, _)| image.size().w.max(image.size().h).min(ICON));
            if heart < health || sheet.tag("empty").is_some() {
                let look = Look::new(name).tag(if heart < health { "full" } else { "empty" });
                self.stage.hud_icon(look, Rect::new(at.x, slot.center().y - side / 2, side, side));
            }
            at.x += side + 1;
        }
        if most > MOST_HEARTS {
            self.stage.hud_text(format_args!("{health}/{most}"), at + Point::new(2, 0));
        }
        true
    }

    /// The health of the first of a class that is in view. Gives the height that it takes.
    fn bar(&mut self, class: &str, label: &str, top: i32) -> i32 {
        let (layout, view, screen) = (self.layout, self.stage.view().rect(), self.stage.hud_size());
        let near = view.grown(view.w / 8, view.h / 8);
        let mut actors = self.game.actors.iter(Set::WITH_STATS);
        let Some(boss) = actors.find(|it| {
            it.is_here()
                && it.stats.health > 0
                && it.rect().overlaps(near)
                && same_name(&layout.class(it).name, class)
        }) else {
            return 0;
        };
        let (health, width) = (boss.stats.health, BAR_WIDTH.min(screen.w / 3));
        let filled = (u64::from(health) * width as u64)
            .div_ceil(layout.class(boss).stats.health.max(health).into());
        let is_hit =
            boss.hit.is_some_and(|hit| self.game.tick.wrapping_sub(hit.tick) < BAR_FLASH_TICKS);
        let bar = Rect::new((screen.w - width) / 2, top + 2, width, 4);
        let full = Rect { w: filled as i32, ..bar };
        let coats = [
            (bar.grown(2, 1), INK),
            (bar.grown(1, 2), INK),
            (bar, DUSK),
            (full, WINE),
            (
                Rect { h: 3, ..full },
                if is_hit && !self.stage.is_calm() { Color::WHITE } else { RED },
            ),
        ];
        coats.into_iter().for_each(|(rect, color)| self.stage.hud_fill(rect, color));
        let style = TextStyle { centered: true, ..Stage::text_style(CREAM) };
        self.stage.hud_wrapped(label, (screen.w / 2, bar.bottom() + 4), 2 * width, style).h + 14
    }
}
