//! The second pass: where the marks leave doubt, it keeps the reading in which the level makes sense.
//!
//! It changes the marks of a [`Draft`], and here and there the map, and notes a [`Guess`] each time.

mod art;
mod ends;
mod frames;
mod ground;
pub(crate) mod lexicon;
mod links;
mod parts;
mod sketch;
mod slopes;
mod things;
mod tiles;
mod values;

use crate::guess::Guess;
use crate::infer::{Draft, Evidence, Hint, Mark};
use crate::map::Map;
use crate::settings::Settings;
use parts::{Id, Places};
use sketch::Sketch;

struct Review<'a> {
    map: &'a mut Map,
    draft: &'a mut Draft,
    settings: &'a Settings,
    places: Places,
    sketch: Sketch,
    /// The values of an IntGrid that get their meaning from the tiles which are drawn for them.
    explained: Vec<Id>,
    guesses: Vec<Guess>,
}

pub(crate) fn review(map: &mut Map, draft: &mut Draft, settings: &Settings) -> Vec<Guess> {
    let (places, sketch) = (Places::new(map), Sketch::new(map, draft));
    let mut review =
        Review { map, draft, settings, places, sketch, explained: Vec::new(), guesses: Vec::new() };
    review.explained = review.values_under_marked_tiles();
    // Names come first, since the things that they give are the evidence for the ground.
    review.read_names();
    review.find_start();
    review.find_exit();

    review.drop_art_over_collision();
    review.choose_ground();
    review.read_grid_values();
    review.read_tile_art();
    review.shape_slopes();

    review.read_traits();
    review.drop_misplaced();
    review.link_by_ids();
    review.pair_by_names();
    review.cut_strips();
    review.hide_guides();
    review.guesses
}

impl Review<'_> {
    fn note(&mut self, subject: String, reading: &str, evidence: &str) {
        let is_it = |known: &Guess| known.subject == subject && known.reading == reading;
        if !self.guesses.iter().rev().take(MOST_ALIKE).any(is_it) {
            self.guesses.push(Guess::new(subject, reading, evidence));
        }
    }

    /// Gives `parts` a new meaning, or none.
    fn decide(&mut self, parts: &[Id], subject: String, hint: Option<Hint>, evidence: &str) {
        let mark = hint.map(|hint| guessed(hint, evidence));
        let reading = hint.and_then(Hint::meaning).map_or("none", |meaning| meaning.name());
        self.put(parts, mark);
        self.note(subject, reading, evidence);
        for part in parts.iter().filter(|_| hint.is_none()) {
            self.draft.why_none[part.layer].get_or_insert_with(|| evidence.to_owned());
        }
    }

    fn put(&mut self, parts: &[Id], mark: Option<Mark>) {
        parts.iter().for_each(|part| self.draft.marks[part.layer][part.member] = mark.clone());
    }
}

/// A guess is looked for among this many of the latest, so that the work stays linear.
const MOST_ALIKE: usize = 256;

fn guessed(hint: Hint, evidence: &str) -> Mark {
    Mark { is_guessed: true, ..Mark::new(hint, Evidence::Name, evidence) }
}
