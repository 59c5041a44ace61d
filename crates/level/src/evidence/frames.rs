//! Cuts up a thing's picture that is a whole strip or sheet of its frames.

use super::Review;
use super::parts::Id;
use crate::object::Kind;
use crate::picture::frame_size;
use pixelpond_geom::{Rect, Size};
use std::collections::BTreeMap;

const FRAME_MILLISECONDS: u32 = 100;

impl Review<'_> {
    pub(super) fn cut_strips(&mut self) {
        let is_small = |kind| {
            use Kind::{Checkpoint, Enemy, Exit, Key, Pickup, Spring, Start, Switch};
            matches!(kind, Start | Exit | Checkpoint | Pickup | Enemy | Key | Switch | Spring)
        };
        let mut users = BTreeMap::<usize, Vec<Id>>::new();
        for id in self.parts() {
            self.tile_index(id)
                .into_iter()
                .for_each(|tile| users.entry(tile).or_default().push(id));
        }
        for (index, users) in users {
            let tile = &self.map.tiles[index];
            let is_long = tile.size.w >= 2 * tile.size.h && tile.size.w > self.map.tile_size.w;
            let is_whole_file =
                tile.file_name.is_some() && tile.frames.len() == 1 && tile.shapes.is_empty();
            if !is_long
                || !is_whole_file
                || !users.iter().all(|&id| self.kind(id).is_some_and(is_small))
            {
                continue;
            }
            let Some((art, frame)) =
                tile.art().and_then(|art| Some((art.clone(), frame_size(art)?)))
            else {
                continue;
            };
            let (whole, count) = (art.size(), art.size().w / frame.w);
            let frames = (0..count)
                .filter_map(|it| art.sub_image(Rect::new(it * frame.w, 0, frame.w, frame.h)));
            let tile = &mut self.map.tiles[index];
            (tile.frames, tile.size) =
                (frames.map(|image| (image, FRAME_MILLISECONDS)).collect(), frame);
            users.iter().for_each(|&id| self.fit_to_frame(id, whole, frame));
            let reading = format!("frames of {}x{}", frame.w, frame.h);
            self.note(self.subject(users[0]), &reading, "its picture is a row of them");
        }
    }

    /// An object that shows the strip unsquashed shrinks to the first frame.
    fn fit_to_frame(&mut self, id: Id, whole: Size, frame: Size) {
        let Some(object) =
            self.object_mut(id).filter(|it| it.shape.size[0] >= 2.0 * it.shape.size[1])
        else {
            return;
        };
        let shares = [(frame.w, whole.w), (frame.h, whole.h)]
            .map(|(part, all)| f64::from(part) / f64::from(all));
        for shape in
            [&mut object.shape].into_iter().chain(object.picture.as_mut().map(|it| &mut it.frame))
        {
            shape.corner[1] += shape.size[1] * (1.0 - shares[1]);
            shape.size = [0, 1].map(|axis| shape.size[axis] * shares[axis]);
        }
    }
}
