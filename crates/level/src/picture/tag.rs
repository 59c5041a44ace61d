//! Aseprite's tags, which its own files and its JSON sheets share.

use pixelpond_render::{Direction, SpriteSheet};

pub(super) struct Tag {
    pub name: String,
    pub first: usize,
    pub last: usize,
    pub direction: Direction,
    /// How often it plays; 0 is for ever. Each way of a ping-pong counts as once.
    pub repeats: u16,
}

impl Tag {
    pub fn add_to(&self, sheet: &mut SpriteSheet) {
        let last = self.last.min(sheet.frames().len() - 1);
        let added = sheet.add_tag(&self.name, self.first..=last, self.direction);
        let Some(animation) = added.filter(|_| self.repeats > 0) else { return };
        let (length, repeats) = (last + 1 - self.first, usize::from(self.repeats));
        let shown = match self.direction {
            // The frame at which it turns is not shown twice.
            Direction::PingPong | Direction::PingPongReverse => {
                (length - 1).saturating_mul(repeats).saturating_add(1)
            }
            _ => length.saturating_mul(repeats),
        };
        *animation = animation.clone().stopping_after(shown);
    }
}
