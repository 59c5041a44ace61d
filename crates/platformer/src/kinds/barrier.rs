//! Barriers, which are unseen. All that they do is in `Platformer::stops_flight`.

use pixelpond_level::Kind;

use crate::game::{AddShape, Behaviour, Platformer, Spec};
use crate::pool::ActorState;

pub(super) const SPEC: Spec =
    Spec { is_sensor: true, ..Spec::new(Kind::Barrier, |_| Box::new(Barrier)) };

#[derive(Debug)]
struct Barrier;

impl Behaviour for Barrier {
    /// The hero passes, so the overlay leaves it out.
    fn shapes(&self, _: &ActorState, _: &Platformer, _: AddShape) {}
}
