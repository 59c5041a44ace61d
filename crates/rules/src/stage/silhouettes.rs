//! White copies of pictures, for the flash of a hit, made once and kept.

use pixelpond_render::{Color, Image};

/// A game that keeps flashing new pictures starts again from none at this many.
const MOST_KEPT: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Silhouettes(Vec<(Image, Image)>);

impl Silhouettes {
    pub fn of(&mut self, image: &Image) -> Option<&Image> {
        if let Some(index) = self.0.iter().position(|(source, _)| source == image) {
            return Some(&self.0[index].1);
        }
        if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        let white = |x, y| Color::WHITE.with_alpha(image.get(x, y).a);
        let silhouette =
            Image::from_fn(image.size().w as u32, image.size().h as u32, white).ok()?;
        Some(&self.0.push_mut((image.clone(), silhouette)).1)
    }
}
