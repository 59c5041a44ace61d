//! pixelpond's character controller as a component.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use pixelpond::physics::{Contacts, Event, Input, Squares};
use pixelpond::{Hero, Level};

use crate::{Ground, to_bevy};

/// A character that runs, jumps, climbs and swims on the [`Ground`], once in each [`FixedUpdate`].
///
/// Each tick writes its feet to the transform's x and y. To move it yourself, call
/// `hero.teleport(to_pixelpond(place))`.
#[derive(Component, Clone, Debug)]
#[require(Transform, Anchor = Anchor::BOTTOM_CENTER)]
pub struct Character {
    /// The controller, in pixelpond's coordinates.
    pub hero: Hero,
    /// The buttons that are held. Set them in [`FixedPreUpdate`].
    pub input: Input,
    contacts: Contacts,
}

impl Character {
    /// A character with this controller.
    pub fn new(hero: Hero) -> Self {
        Self { hero, input: default(), contacts: default() }
    }

    /// A character at the start of `level`, with the level's tuning.
    ///
    /// # Panics
    /// If [`Level::with_tuning`] gave the level a tuning that is not valid.
    pub fn in_level(level: &Level) -> Self {
        Self::new(Hero::new(level.spawn(), level.tuning().clone()).expect("a valid tuning"))
    }

    /// In pixels a second, with y up.
    pub fn velocity(&self) -> Vec2 {
        Vec2::from(<[f32; 2]>::from(self.hero.velocity())) * Vec2::new(60.0, -60.0)
    }

    /// The floor, wall and ceiling that it met in the last tick.
    pub fn contacts(&self) -> &Contacts {
        &self.contacts
    }
}

/// A character jumped, landed, hit its head, splashed, dashed, touched a hazard or was crushed.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CharacterEvent {
    /// The character.
    pub entity: Entity,
    /// What happened, in pixelpond's coordinates.
    pub event: Event,
    /// Where its feet were after that tick.
    pub feet: Vec2,
}

pub(crate) fn step(
    ground: Option<ResMut<Ground>>,
    mut characters: Query<(Entity, &mut Character, &mut Transform)>,
    mut messages: MessageWriter<CharacterEvent>,
) {
    let Some(mut ground) = ground else { return };
    if !ground.solids.is_empty() {
        ground.solids.step();
    }
    let mut no_squares = Squares::default();
    for (entity, mut character, mut transform) in &mut characters {
        let Character { hero, input, contacts } = &mut *character;
        let step = hero.step_among(&ground.terrain, &ground.solids, &mut no_squares, *input);
        let feet = to_bevy(hero.feet());
        (*contacts, transform.translation) =
            (*step.contacts(), feet.extend(transform.translation.z));
        messages.write_batch(step.into_iter().map(|event| CharacterEvent { entity, event, feet }));
    }
}
