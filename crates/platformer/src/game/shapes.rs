//! All that collides, down to the pixels, for the designer's overlay.

use pixelpond_geom::Rect;
use pixelpond_mask::Placed;
use pixelpond_rules::Outline;

use super::{AddShape, Harms, Platformer};
use crate::pool::{ActorState, Set};

impl Platformer {
    pub(crate) fn shapes(&self, add: AddShape) {
        let solids = self.world.solids.iter().filter(|(_, solid)| solid.is_active());
        solids.for_each(|(_, solid)| {
            add(
                Outline::Solid(solid.rect()),
                solid.shape().mask().map(|it| it.at_point(solid.rect().position())),
            )
        });
        self.world.squares.iter().for_each(|square| add(Outline::Solid(square.rect()), None));
        self.actors
            .iter(Set::ALL)
            .filter(|actor| actor.is_here())
            .for_each(|actor| self.shapes_of(actor, add));
        self.hero_pose()
            .into_iter()
            .for_each(|pose| add_pixels(Outline::Hurtbox, pose.hurtbox(), add));
    }

    fn shapes_of(&self, actor: &ActorState, add: AddShape) {
        let class = self.layout.class(actor);
        if actor.has_stats && actor.can_be_hurt() {
            add_pixels(Outline::Hurtbox, class.hurtbox(actor), add);
        }
        if class.figure.is_none() {
            class.behaviour.shapes(actor, self, add);
        }
        if actor.stats.damage > 0
            && class.spec.harms != Harms::WhenItSays
            && !class.has_own_contact()
        {
            add_pixels(Outline::Hazard, class.hitbox(actor), add);
        }
    }
}

fn add_pixels(outline: fn(Rect) -> Outline, shape: Placed<'_>, add: AddShape) {
    shape.bounds().into_iter().for_each(|bounds| add(outline(bounds), Some(shape)));
}
