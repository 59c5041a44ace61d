//! What a reader of several levels needs to know of their marks: which has the start, and whether
//! they are stages or rooms.

use super::hint::{self, Hint};
use crate::guess::Guess;
use crate::map::Label;
use crate::object::Kind;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub settings: &'a Settings,
    pub weighs_evidence: bool,
}

impl Marks<'_> {
    /// How surely a label marks the start; 0 is not at all.
    pub fn start_rank(self, label: &Label) -> u8 {
        hint::read(label, self.settings).map_or(0, |mark| mark.start_rank())
    }

    /// Whether a level with these things has a start and a finish of its own. Several doors are ways
    /// between rooms.
    pub fn is_stage(self, labels: impl Iterator<Item = impl AsRef<Label>>) -> bool {
        let (mut has_start, mut has_exit, mut doors) = (false, false, 0);
        for mark in labels.filter_map(|label| hint::read(label.as_ref(), self.settings)) {
            has_start |= mark.hint.kind() == Some(Kind::Start);
            has_exit |= mark.hint.kind() == Some(Kind::Exit) && mark.hint != Hint::Door;
            doors += usize::from(mark.hint == Hint::Door);
        }
        has_start && (has_exit || doors == 1)
    }

    /// The guess that levels which touch are played one by one, given which of them are stages.
    pub fn separates(self, are_stages: &[bool]) -> Option<Guess> {
        let (stages, all) = (are_stages.iter().filter(|is| **is).count(), are_stages.len());
        let evidence =
            format!("{stages} of the {all} that touch have a start and a finish of their own");
        (stages > 1 && stages * 4 >= all * 3)
            .then(|| Guess::new("the levels", "separate", evidence))
    }
}

impl AsRef<Label> for Label {
    fn as_ref(&self) -> &Label {
        self
    }
}
