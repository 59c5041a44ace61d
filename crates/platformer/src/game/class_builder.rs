//! Works a class out from its kind, its table under `[actors]`, and its object.

use std::sync::{Arc, OnceLock};

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::story::Interaction;
use pixelpond_level::{ActorClass, Kind, Level, Object, Properties, same_name};
use pixelpond_physics::Role;

use super::class::{Class, first_act};
use super::figure::{Figure, Workshop};
use super::key_ring::KeyRing;
use super::script::Compiler;
use super::spec::{Blueprint, Harms, Spec};
use crate::pool::ActorId;
use crate::stats::{Move, Stats};
use crate::track::Track;
use crate::units::Units;

const PATH_TILES_A_SECOND: i32 = 2;

/// What is said of a class.
#[derive(Default)]
pub(super) struct Source<'a> {
    /// Its name under `[actors]`.
    declared: Option<&'a str>,
    object: Option<(usize, &'a Object)>,
    properties: Properties,
    channel: String,
    switches: Vec<ActorId>,
    interaction: Option<Arc<Interaction>>,
}

impl<'a> Source<'a> {
    pub fn declared(class: &'a ActorClass) -> Self {
        let (properties, channel) = (class.properties.clone(), class.channel());
        let interaction = Some(class.interaction.clone());
        Self { declared: Some(&class.name), properties, channel, interaction, ..Self::default() }
    }

    pub fn placed(index: usize, object: &'a Object, switches: Vec<ActorId>) -> Self {
        let (properties, channel) = (object.properties.clone(), object.channel());
        Self {
            declared: object.actor_class(),
            object: Some((index, object)),
            properties,
            channel,
            switches,
            interaction: object.interaction().cloned(),
        }
    }
}

pub(super) struct ClassBuilder<'a> {
    pub level: &'a Level,
    pub keys: KeyRing<'a>,
    pub tile: i32,
    pub find_class: &'a dyn Fn(&str) -> Option<u32>,
    pub workshop: Workshop,
    pub compiler: Compiler,
}

impl ClassBuilder<'_> {
    pub fn build(&mut self, spec: &'static Spec, source: Source) -> Class {
        let (level, object) = (self.level, source.object.map(|(_, object)| object));
        let units = Units {
            properties: &source.properties,
            tile: self.tile,
            format: level.settings().format(),
        };
        let is_given = |key| units.properties.get(key).is_some_and(|it| !it.to_string().is_empty());
        let has_stats = source.declared.is_some()
            || spec.kind >= Kind::Actor
            || source.interaction.as_ref().is_some_and(|it| it.acts())
            || units.format >= 2 && Stats::KEYS.into_iter().any(is_given);
        let stats = self.stats(spec, units, has_stats);

        let pictured = self.pictured(&source);
        let sprite = has_stats.then(|| self.sprite_name(&source)).flatten();
        let art = has_stats.then(|| self.art(sprite.as_deref(), pictured, units)).flatten();
        let (rect, art_boxes) = self.outline(object, art.as_deref(), stats.movement);
        let figure = art.filter(|_| spec.kind == Kind::Actor || spec.harms == Harms::ByOwnShape);

        let channel = Some(source.channel).filter(|channel| !channel.is_empty());
        let has_needs = source.interaction.as_ref().is_some_and(|it| it.needs.is_some());
        let is_switched = !source.switches.is_empty();
        let blueprint = Blueprint {
            level,
            keys: &self.keys,
            object,
            rect,
            units,
            channel: channel.as_deref(),
            is_switched,
            has_needs,
        };
        let behaviour = (spec.build)(&blueprint);
        let own_box = behaviour.body();
        let boxes = art_boxes.filter(|_| figure.is_some());
        let boxes = boxes.unwrap_or([own_box.unwrap_or(rect).moved(-rect.bottom_center()); 2]);
        let mask =
            blueprint.mask().filter(|_| spec.kind != Kind::Actor && own_box.is_none()).cloned();
        let hull = OnceLock::new();
        if figure.is_none() && mask.is_none() && (has_stats || stats.health > 0) {
            hull.get_or_init(|| self.workshop.box_mask(boxes[0].size()));
        }
        let name =
            source.declared.or(object.map(|it| &*it.class).filter(|class| !class.is_empty()));
        let path = object.iter().flat_map(|it| it.path.iter().map(|point| point.x - it.path[0].x));
        Class {
            name: name.unwrap_or(spec.kind.name()).to_owned(),
            direction: units.direction(),
            track: if stats.movement == Move::Path {
                blueprint.track(PATH_TILES_A_SECOND, 0)
            } else {
                Track::default()
            },
            path_span: path.clone().min().zip(path.max()).filter(|(left, right)| left < right),
            object: source.object.map(|(index, _)| index),
            properties: source.properties.clone(),
            handlers: source
                .interaction
                .as_ref()
                .map(|it| self.compiler.of_interaction(it))
                .unwrap_or_default(),
            is_ground: spec.kind == Kind::Actor
                && source.declared.is_none()
                && object.is_some_and(|it| is_solid_throughout(level, it.rect)),
            interaction: source.interaction.clone().filter(|it| **it != Interaction::default()),
            light: source.properties.get("light").and_then(|it| level.light(it)),
            switches: source.switches,
            spec,
            behaviour,
            stats,
            has_stats,
            pictured,
            rect,
            boxes,
            mask,
            channel,
            sprite,
            figure,
            hull,
        }
    }

    fn stats(&self, spec: &Spec, units: Units, has_stats: bool) -> Stats {
        if has_stats {
            let stats = spec.stats.with(units, !spec.moves_itself, self.find_class);
            // A ready-made kind has a body of its own.
            return Stats { is_solid: stats.is_solid && spec.kind == Kind::Actor, ..stats };
        }
        let usual =
            spec.stats.with(Units { properties: &Properties::default(), ..units }, false, |_| None);
        // The one key of an actor's that format 1 has too.
        Stats {
            is_stompable: usual.is_stompable && units.flag("stompable") != Some(false),
            ..usual
        }
    }

    /// A class to spawn looks as its first object does.
    fn pictured(&self, source: &Source) -> Option<usize> {
        let is_of_class =
            |it: &Object| it.picture().is_some() && it.actor_class() == source.declared;
        let exemplar =
            || source.declared.and_then(|_| self.level.objects().iter().position(is_of_class));
        source.object.map(|(index, _)| index).or_else(exemplar)
    }

    fn sprite_name(&self, source: &Source) -> Option<String> {
        let mut wanted = source.properties.text("sprite").into_iter().chain(source.declared);
        let found =
            wanted.find_map(|name| self.level.sprites().find(|(own, _)| same_name(own, name)));
        found.map(|(name, _)| name.to_owned())
    }

    fn art(
        &mut self,
        sprite: Option<&str>,
        pictured: Option<usize>,
        units: Units,
    ) -> Option<Arc<Figure>> {
        let facing = units.choice("faces", &[("left", -1)]).unwrap_or(1);
        match sprite {
            Some(name) => self.workshop.named(self.level, name),
            None => self.workshop.of_picture(&self.level.objects()[pictured?], facing),
        }
    }

    /// A class's rectangle in the level; and where its art gives that its size, its box from its
    /// feet when it faces left and right.
    fn outline(
        &self,
        object: Option<&Object>,
        art: Option<&Figure>,
        movement: Move,
    ) -> (Rect, Option<[Rect; 2]>) {
        let placed = object.map(|it| Rect { w: it.rect.w.max(1), h: it.rect.h.max(1), ..it.rect });
        let feet = placed.map_or(Point::ZERO, Rect::bottom_center);
        let art = art.filter(|_| object.is_none_or(Object::is_point));
        let boxes = art.and_then(|art| art.first_bounds(first_act(movement)));
        let side = if movement.is_shot() { (self.tile / 2).max(1) } else { self.tile };
        let size = boxes.map(|[left, _]| left).or(placed).map_or(Size::new(side, side), Rect::size);
        (Rect::standing_on(feet, size), boxes)
    }
}

fn is_solid_throughout(level: &Level, rect: Rect) -> bool {
    let last = Point::new(rect.right() - 1, rect.bottom() - 1);
    [rect.position(), rect.center(), last]
        .iter()
        .all(|&at| level.terrain().roles_at(at).contains(Role::Solid))
}
