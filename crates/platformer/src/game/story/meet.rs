//! Touches that begin, and uses: what sets gifts, talks and scripts off.

use pixelpond_level::Kind;
use pixelpond_rules::{Button, Event};

use super::{Call, Handler};
use crate::game::hurtbox::Swept;
use crate::game::upkeep::is_awake;
use crate::game::{Life, Platformer, Turn};
use crate::pool::{ActorId, ActorState, Layers, Set, Target};

impl Platformer {
    /// The nearest actor that the hero could talk to or use.
    pub(crate) fn within_reach(&self) -> Option<&ActorState> {
        if !self.layout.has_usable || self.life != Life::Alive {
            return None;
        }
        let (hero, mut nearest) = (self.hero.rect(), None);
        let reach = hero.grown(self.layout.tile / 2, 1);
        self.actors.each_near(Layers::ALL, reach, |actor| {
            let class = self.layout.class(actor);
            if class.is_usable()
                && actor.is_here()
                && actor.rect().overlaps(reach)
                && self.allows(class)
            {
                let rank = (actor.rect().center().x.abs_diff(hero.center().x), actor.id);
                nearest = Some(nearest.map_or(rank, |best: (u32, ActorId)| best.min(rank)));
            }
        });
        self.actors.get(nearest?.1)
    }
}

impl Turn<'_> {
    #[inline]
    pub(crate) fn meet(&mut self) {
        if !self.layout.has_interactions {
            return;
        }
        let mut touching = std::mem::take(&mut self.game.caches.struck);
        self.find_touches(&mut touching);
        touching.sort_unstable();
        if touching != self.game.story().touching {
            std::mem::swap(&mut self.game.story_mut().touching, &mut touching);
            for index in 0..self.game.story().touching.len() {
                let touch = self.game.story().touching[index];
                if touching.binary_search(&touch).is_err() {
                    self.begin_touch(touch);
                }
            }
        }
        touching.clear();
        self.game.caches.struck = touching;
        if self.hero_controls.presses(Button::UP, self.game.held)
            && let Some(actor) = self.game.within_reach()
        {
            let (who, interaction) =
                (Target::Actor(actor.id), &self.layout.class(actor).interaction);
            interaction.iter().for_each(|it| self.game.add_pages(Some(who), &it.pages));
            self.game.call(who, Call::Use);
        }
    }

    fn find_touches(&self, touching: &mut Vec<(ActorId, Target)>) {
        let (game, actors) = (&*self.game, &self.game.actors);
        let hero_listens = self.layout.hero_handlers.has(Handler::Touch);
        let around = self.hero_step().trail().bounds().grown(1, 1);
        actors.each_near(Layers::ALL, around, |actor| {
            let class = self.layout.class(actor);
            let listens = hero_listens || class.has_gift() || class.handlers.has(Handler::Touch);
            if listens
                && game.is_alive()
                && actor.is_here()
                && self.touches_hero(actor)
                && game.allows(class)
            {
                touching.push((actor.id, Target::Hero));
            }
        });
        let area = game.waking_area();
        for actor in actors.iter(Set::NEAR).take_while(|_| self.layout.has_touching_scripts) {
            let class = self.layout.class(actor);
            if !class.hears_actors()
                || !actor.is_here()
                || !is_awake(actor, area)
                || !game.allows(class)
            {
                continue;
            }
            let own = class.hurtbox(actor);
            actors.each_near(Layers::ALL, own.rect(), |other| {
                if other.id != actor.id
                    && other.is_here()
                    && own.overlaps(self.layout.class(other).hurtbox(other))
                {
                    touching.push((actor.id, Target::Actor(other.id)));
                }
            });
        }
    }

    fn touches_hero(&self, actor: &ActorState) -> bool {
        let (class, trail) = (self.layout.class(actor), self.hero_step().trail());
        let is_solid =
            class.is_ground || actor.solid.is_some_and(|it| self.game.world.is_active(it));
        match (class.pose(actor), &class.mask) {
            _ if is_solid => self.leans_on(actor),
            (Some(pose), _) => self
                .meets_hero_box(Swept {
                    shape: pose.hurtbox(),
                    moved: self.game.actors.moved(actor),
                })
                .is_some(),
            (None, Some(mask)) => trail.touches_mask(mask.at_point(actor.body.position())),
            (None, None) => trail.touches_rect(actor.rect()),
        }
    }

    fn begin_touch(&mut self, (id, other): (ActorId, Target)) {
        let (who, class) = (Target::Actor(id), self.layout.class(&self.game.actors[id.slot()]));
        // Of two wares that are touched at once, the first may have taken the money for the second.
        if !self.game.allows(class) {
            return;
        }
        self.game.call(who, Call::Touch(other));
        if other != Target::Hero {
            return;
        }
        self.game.call(Target::Hero, Call::Touch(who));
        if let Some(interaction) = class.interaction.as_ref().filter(|_| class.has_gift()) {
            self.game.give(&interaction.gift);
            self.game.add_pages(Some(who), &interaction.pages);
            self.game.disembody(id.slot());
            self.take(
                id.slot(),
                if class.spec.kind == Kind::Key { Event::KEY } else { Event::PICKUP },
            );
        }
    }

    /// Saves as the hero comes to a checkpoint, each time. `is_new` says that it has become active.
    #[inline]
    pub(crate) fn rest(&mut self, is_new: bool) {
        let Some(story) = &self.game.story else { return };
        let (was_resting, is_resting) = (story.is_resting, self.checkpoint.is_some());
        if is_resting && (is_new || !was_resting) {
            self.report(Event::SAVE, self.game.hero.rect());
        }
        if is_resting != was_resting {
            self.game.story_mut().is_resting = is_resting;
        }
    }
}
