//! The ring of dark that closes on the hero and opens again somewhere else.

use std::time::Duration;

use crate::geom::{Point, Rect};
use crate::play::catalog::Entry;
use crate::play::ui::{INK, Sheet};

const CLOSING: Duration = Duration::from_millis(380);
const OPENING: Duration = Duration::from_millis(450);
const FADE_HASTE: u32 = 3;
/// A slow frame, such as one that loads a level, moves it no further than this.
const LONGEST_STEP: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Title,
    NewGame,
    /// The same level, from its start.
    Restart,
    /// The level that follows the one just won.
    Next(Entry),
    /// The level behind the door just reached.
    Door(Entry),
    /// A level from a menu.
    Picked(Entry),
    /// The title of the other game of a pair.
    OtherGame,
}

impl Destination {
    /// `None` for this level or the first.
    pub fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Next(entry) | Self::Door(entry) | Self::Picked(entry) => Some(entry),
            Self::Title | Self::NewGame | Self::Restart | Self::OtherGame => None,
        }
    }
}

#[derive(Default)]
pub struct Curtain {
    /// Set while it closes.
    destination: Option<Destination>,
    left: Duration,
    /// A door is gone through often, so for that it is only a quick fade.
    is_fade: bool,
}

impl Curtain {
    pub fn close(&mut self, destination: Destination) {
        let is_fade = matches!(destination, Destination::Door(_));
        *self = Self { destination: Some(destination), left: CLOSING, is_fade };
    }

    pub fn is_closing(&self) -> bool {
        self.destination.is_some()
    }

    /// Gives the destination in the one frame in which the screen is all dark.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Destination> {
        self.left = self
            .left
            .saturating_sub(elapsed.min(LONGEST_STEP) * if self.is_fade { FADE_HASTE } else { 1 });
        let destination = self.destination.take_if(|_| self.left.is_zero())?;
        self.left = OPENING;
        Some(destination)
    }

    pub fn draw(&self, center: Point, sheet: &mut Sheet) {
        let open = match self.destination {
            Some(_) => self.left.div_duration_f32(CLOSING),
            None if self.left.is_zero() => return,
            None => 1.0 - self.left.div_duration_f32(OPENING),
        };
        let size = sheet.size();
        if self.is_fade {
            return sheet.fill(size.into(), INK.with_alpha((255.0 * (1.0 - open)) as u8));
        }
        let [across, down] =
            [(center.x, size.w), (center.y, size.h)].map(|(at, side)| at.max(side - at) as f32);
        let radius = across.hypot(down) * open * open;
        for y in 0..size.h {
            let half = (radius * radius - ((y - center.y) as f32).powi(2)).max(0.0).sqrt() as i32;
            sheet.fill(Rect::from_edges(0, y, center.x - half, y + 1), INK);
            sheet.fill(Rect::from_edges(center.x + half, y, size.w, y + 1), INK);
        }
    }
}
