//! The corner of the screen: hearts, lives, and a row for each kind that has something to show.

use pixelpond_geom::{Point, Rect};
use pixelpond_render::{TextStyle, text_size};
use pixelpond_rules::Stage;
use pixelpond_rules::palette::{CREAM, DUSK, RED};

use super::Painter;
use super::life::TRANSITION_TICKS;

/// The side of an icon, and its distance from the corner.
const ICON: i32 = 16;
const MARGIN: i32 = 3;
/// More health than this is shown as a number.
const MOST_HEARTS: u32 = 12;
const HEART_PITCH: i32 = 9;

impl Painter<'_> {
    pub(super) fn hud(&mut self) {
        let (game, mut slot) = (self.game, Rect::new(MARGIN, MARGIN, ICON, ICON));
        if game.max_health() > 1 {
            self.hearts(Point::new(slot.x + 4, slot.y + 5));
            slot.y += ICON - MARGIN;
        }
        if let Some(lives) = game.lives() {
            self.stage.hud_icon("hero", slot);
            self.stage.hud_text(format_args!("x{lives}"), (slot.right() + 1, slot.y + 5));
            slot.y += ICON;
        }
        for row in self.layout.drawn.iter().filter_map(|spec| spec.hud) {
            slot.y += if row(self, slot) { ICON } else { 0 };
        }
        if game.is_out_of_lives() && game.life_age() >= TRANSITION_TICKS {
            let (words, middle) = ("Game over", Rect::from(self.stage.hud_size()).center());
            let style = TextStyle { scale: 2, centered: true, ..Stage::text_style(CREAM) };
            self.stage.hud_styled(words, middle - Point::new(0, text_size(words).h), style);
        }
    }

    fn hearts(&mut self, at: Point) {
        let (health, most) = (self.game.health(), self.game.max_health());
        if most > MOST_HEARTS {
            self.stage.hud_styled("♥", at, Stage::text_style(RED));
            return self
                .stage
                .hud_text(format_args!("{health}/{most}"), at + Point::new(HEART_PITCH + 2, 0));
        }
        for heart in 0..most {
            let style = Stage::text_style(if heart < health { RED } else { DUSK });
            self.stage.hud_styled("♥", at + Point::new(heart as i32 * HEART_PITCH, 0), style);
        }
    }
}
