//! All that never changes about an actor. Each object of the level has a class of its own, since its
//! properties beat those under `[actors]`.

use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Point, Rect};
use pixelpond_level::story::Interaction;
use pixelpond_level::{Level, Pose, Properties};
use pixelpond_mask::{Mask, Placed};
use pixelpond_render::Light;

use super::figure::{Figure, box_mask};
use super::script::Handlers;
use super::spec::{Behaviour, Harms, Spec};
use super::story::Handler;
use crate::pool::{Act, ActorId, ActorState};
use crate::stats::{Move, Stats};
use crate::track::Track;

/// How long a swing with no art lasts.
const SWING_TICKS: u32 = 12;
/// A beaten actor is seen for at least as long as its flash, and at most a second.
const DYING_TICKS: [u32; 2] = [4, 60];

#[derive(Debug)]
pub(crate) struct Class {
    pub name: String,
    pub spec: &'static Spec,
    pub behaviour: Box<dyn Behaviour>,
    pub stats: Stats,
    /// Whether its actors act by their stats from the start.
    pub has_stats: bool,
    /// Its place among the level's objects, unless it is one to spawn.
    pub object: Option<usize>,
    /// The object whose picture it shows: its own, or one of the same class.
    pub pictured: Option<usize>,
    /// The object's, or one that stands on 0,0.
    pub rect: Rect,
    /// The box from its feet, facing left and facing right. Both are of one size.
    pub(super) boxes: [Rect; 2],
    /// Which pixels of the box count, if not all.
    pub mask: Option<Mask>,
    pub properties: Properties,
    pub channel: Option<String>,
    pub direction: Option<Point>,
    /// For the move `path`.
    pub track: Track,
    /// How far its path goes to the left and to the right, which bounds a patrol.
    pub path_span: Option<(i32, i32)>,
    /// The switches that work it.
    pub switches: Vec<ActorId>,
    /// Its name under `[sprites]`.
    pub sprite: Option<String>,
    /// With one of these it is drawn, hurts and is hurt by that, whatever its kind.
    pub figure: Option<Arc<Figure>>,
    /// What it hits with if it has no figure and no mask.
    pub(super) hull: OnceLock<Arc<Mask>>,
    pub interaction: Option<Arc<Interaction>>,
    pub handlers: Handlers,
    pub light: Option<Light>,
    /// Whether its object is also solid terrain, which is touched from outside.
    pub is_ground: bool,
}

impl Class {
    /// The box of an actor that stands on `feet`.
    pub fn body_on(&self, feet: Point, facing: i32) -> Rect {
        self.boxes[usize::from(facing > 0)].moved(feet)
    }

    #[inline]
    pub fn has_gift(&self) -> bool {
        self.interaction.as_ref().is_some_and(|it| !it.gift.is_empty())
    }

    /// Whether `up` does something at it. What gives says its pages as it is taken.
    pub fn is_usable(&self) -> bool {
        let says = self.interaction.as_ref().is_some_and(|it| !it.pages.is_empty());
        says && !self.has_gift() || self.handlers.has(Handler::Use)
    }

    /// Whether other actors set its `on_touch` off. One that is a property waits for the hero.
    pub fn hears_actors(&self) -> bool {
        self.handlers.has(Handler::Touch)
            && self.interaction.as_ref().is_some_and(|it| it.on_touch.is_none())
    }

    /// Whether it is only an area that runs a script, and so is not drawn for want of art.
    pub fn is_trigger(&self, level: &Level) -> bool {
        let is_unclassed =
            self.object.is_some_and(|index| level.objects()[index].actor_class().is_none());
        is_unclassed
            && !self.handlers.is_empty()
            && !self.has_gift()
            && self.stats.health == 0
            && self.stats.damage == 0
            || self.is_ground
    }

    /// How far any of its frames reaches past its box.
    pub fn overhang(&self) -> i32 {
        let Some(frames) = self.figure.as_ref().map(|figure| figure.bounds) else { return 0 };
        let past = |body: Rect| {
            [
                body.x - frames.x,
                body.y - frames.y,
                frames.right() - body.right(),
                frames.bottom() - body.bottom(),
            ]
        };
        self.boxes.into_iter().flat_map(past).fold(0, i32::max)
    }

    /// The frame that an actor shows, if it has a figure.
    #[inline]
    pub fn pose(&self, actor: &ActorState) -> Option<Pose<'_>> {
        let clip = self.figure.as_ref()?.clip(actor.act);
        let feet = actor.body.position() - self.boxes[usize::from(actor.facing > 0)].position();
        Some(clip.pose(actor.act_age.into(), feet, actor.facing))
    }

    #[inline]
    pub fn hitbox(&self, actor: &ActorState) -> Placed<'_> {
        self.pose(actor).map_or_else(|| self.hull(actor), Pose::hitbox)
    }

    #[inline]
    pub fn hurtbox(&self, actor: &ActorState) -> Placed<'_> {
        self.pose(actor).map_or_else(|| self.hull(actor), Pose::hurtbox)
    }

    fn hull(&self, actor: &ActorState) -> Placed<'_> {
        let of_box = || &**self.hull.get_or_init(|| Arc::new(box_mask(actor.size)));
        self.mask.as_ref().unwrap_or_else(of_box).at_point(actor.body.position())
    }

    /// Whether its kind decides when it has touched the hero.
    #[inline]
    pub fn has_own_contact(&self) -> bool {
        self.figure.is_none() && self.spec.harms != Harms::AsAnyActor
    }

    /// How long one play of an animation takes, if its art has one for that act.
    #[inline]
    pub fn ticks_of(&self, act: Act) -> Option<u32> {
        self.figure.as_ref()?.ticks_of(act)
    }

    /// How long one play of its attack takes, which is how long it is held.
    pub fn swing_ticks(&self) -> u32 {
        let ticks = self.figure.as_ref().map(|figure| figure.clip(Act::Attack).ticks());
        ticks.map_or(SWING_TICKS, |ticks| ticks.try_into().unwrap_or(u32::MAX))
    }

    /// For how long an actor is seen after it is beaten.
    pub fn dying_ticks(&self) -> u32 {
        let ticks = if self.figure.is_some() {
            self.ticks_of(Act::Dying)
        } else {
            Some(self.spec.dying_ticks)
        };
        ticks.unwrap_or(0).clamp(DYING_TICKS[0], DYING_TICKS[1])
    }
}

/// The animation that an actor begins with.
pub(super) fn first_act(movement: Move) -> Act {
    match movement {
        Move::Held => Act::Attack,
        Move::Fly | Move::Straight | Move::Homing | Move::Thrown => Act::Fly,
        _ => Act::Idle,
    }
}
