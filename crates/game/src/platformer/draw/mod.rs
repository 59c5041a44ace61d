//! Drawing the ready-made rules, back to front.

mod actors;
mod fixtures;
mod keys;

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Kind;
use pixelpond_render::Color;

use super::{Layout, Platformer};
use crate::stage::palette::{GOLD, MINT};
use crate::{Fit, Look, Stage};

/// The side of a HUD icon, and its distance from the corner.
const ICON: i32 = 16;
const MARGIN: i32 = 3;

pub(super) fn draw(game: &Platformer, stage: &mut Stage) {
    let mut painter = Painter { game, layout: &game.layout, stage };
    painter.furniture();
    painter.lasers();
    painter.machines();
    painter.prizes();
    painter.squares();
    painter.enemies();
    painter.cube();
    painter.hero();
    painter.saws();
    painter.rockets();
    painter.counters();
}

struct Painter<'a> {
    game: &'a Platformer,
    layout: &'a Layout,
    stage: &'a mut Stage,
}

impl Painter<'_> {
    fn look(&self, name: &'static str, piece: usize) -> Look<'static> {
        Look::new(name).object(self.layout.pieces[piece].object)
    }

    /// Ticks since the piece last changed.
    fn age(&self, piece: usize) -> u32 {
        self.game.marks.get(piece).age(self.game.tick)
    }

    /// The engine's art is stretched to what collides; other art is left as it was drawn.
    fn filling<'l>(&self, look: Look<'l>) -> Look<'l> {
        look.fit(if self.stage.is_default(look) { Fit::Stretched } else { Fit::Centered })
    }

    /// A halo `tiles` across, for a piece that wears the engine's art.
    fn halo(&mut self, look: Look<'_>, center: Point, tiles: i32, color: Color) {
        if self.stage.is_default(look) {
            self.stage.glow(center, tiles * self.layout.tile, color);
        }
    }

    /// The pickups taken, and under them the keys in hand.
    fn counters(&mut self) {
        let (game, layout) = (self.game, self.layout);
        let mut slot = Rect::new(MARGIN, MARGIN, ICON, ICON);
        if let Some(pickup) = layout.of_kind(Kind::Pickup).next() {
            let (taken, all) = game.pickups();
            let (count, at) = (format_args!("{taken}/{all}"), (slot.right() + 1, slot.y + 5));
            self.stage.hud_icon(self.look("pickup", pickup), slot);
            match taken == all {
                true => self.stage.hud_styled(count, at, Stage::text_style(MINT)),
                false => self.stage.hud_text(count, at),
            }
            slot.y += ICON;
        }
        for key in layout.of_kind(Kind::Key).filter(|&key| game.holds_key(key)) {
            self.stage.hud_icon(self.key_look("key", key, key), slot);
            slot.x = slot.x.saturating_add(ICON);
        }
    }
}

/// The light of things that are good to reach.
const WARM: Color = GOLD.with_alpha(150);

/// White that fades from `alpha` to nothing over `ticks`.
fn fading(alpha: u8, age: u32, ticks: u32) -> Color {
    Color::WHITE.with_alpha((u32::from(alpha) * ticks.saturating_sub(age) / ticks) as u8)
}
