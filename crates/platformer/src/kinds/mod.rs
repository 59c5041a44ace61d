//! The kinds of actor. Each is one file, and one line of the table.

mod actor;
mod barrier;
mod checkpoint;
mod crumble;
pub(crate) mod cube;
mod enemy;
mod exit;
mod falling_rock;
mod gate;
mod key;
mod laser;
mod moving_platform;
mod moving_spikes;
mod pickup;
mod rocket_pad;
mod sign;
mod spring;
mod square;
mod switch;

use crate::game::Spec;

/// In the order of a tick. Stored runs depend on that, so a new kind goes last.
pub(crate) const TABLE: &[&Spec] = &[
    &switch::SPEC,
    &gate::SPEC,
    &crumble::SPEC,
    &moving_platform::SPEC,
    &cube::SPEC,
    &square::SPEC,
    &enemy::SPEC,
    &rocket_pad::SPEC,
    &moving_spikes::SPEC,
    &laser::SPEC,
    &exit::SPEC,
    &checkpoint::SPEC,
    &spring::SPEC,
    &sign::SPEC,
    &barrier::SPEC,
    &pickup::SPEC,
    &key::SPEC,
    &actor::SPEC,
    &falling_rock::SPEC,
];
