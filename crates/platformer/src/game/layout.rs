//! What the rules work out from a level once, and every copy of the game then shares.

use std::sync::{Mutex, PoisonError};

use pixelpond_geom::{Rect, Size};
use pixelpond_level::{BakedSprite, Error, Kind, Level, Object, same_name};
use pixelpond_mask::Mask;
use pixelpond_physics::Role;
use pixelpond_render::Light;

use super::class::Class;
use super::class_builder::{ClassBuilder, Source};
use super::dig::Bites;
use super::figure::{Workshop, box_mask};
use super::key_ring::KeyRing;
use super::script::{Compiler, Handlers};
use super::spec::{Arrival, Phase, Spec, disc};
use super::turn::Turn;
use crate::pool::{ActorId, ActorState};

#[derive(Debug)]
pub(crate) struct Layout {
    pub level: Level,
    /// Around all of its rooms.
    pub bounds: Rect,
    /// The unit of every length and speed, in pixels.
    pub tile: i32,
    /// The kinds, in the order of a tick.
    pub specs: &'static [&'static Spec],
    /// For each phase the kinds that step in it, and what runs before the hero: the table, sifted.
    pub stepped: [Vec<&'static Spec>; 2],
    pub before_hero: Vec<fn(&mut Turn)>,
    /// The kinds, back to front.
    pub drawn: Vec<&'static Spec>,
    /// One for each table under `[actors]`, one for each object, and the kinds' own ahead of those.
    pub classes: Vec<Class>,
    /// The actor that each of those objects began as.
    placed: Vec<ActorId>,
    pub has_squares: bool,
    /// `None` if the level has no soft ground.
    pub bites: Option<Bites>,
    pub crater: Mask,
    /// The class that the button `attack` spawns.
    pub hero_attack: Option<u32>,
    /// In format 2, the project's sprite for the hero.
    pub hero_sprite: Option<BakedSprite>,
    pub hero_light: Option<Light>,
    pub hero_box: Mask,
    /// Above this line nothing has fallen out of any room.
    highest_bottom: i32,
    pub hero_handlers: Handlers,
    /// What the level has at all, so that a game pays only for what it uses.
    pub has_interactions: bool,
    pub has_usable: bool,
    pub has_scripts: bool,
    pub has_touching_scripts: bool,
    /// The classes that have `needs`.
    pub needy: Vec<usize>,
    pub script_warnings: Vec<Error>,
    /// What has failed in any copy of the game, so that a search or a rewind hides none of it.
    errors: Mutex<Vec<Error>>,
}

/// Every kind has a place for its plain class, so that a new kind moves no other class.
const PLAIN_CLASSES: usize = 32;
const MOST_ERRORS: usize = 16;

impl Layout {
    pub fn new(level: &Level, specs: &'static [&'static Spec]) -> Self {
        let (settings, tile) =
            (level.settings(), level.tile_size().h.clamp(1, pixelpond_physics::MAX_SIDE));
        let rank = |kind| specs.iter().position(|spec| spec.kind == kind);
        let acting = |(index, object)| {
            let rank = rank(Object::kind(object)?)?;
            (!matches!(specs[rank].arrival, Arrival::WithHero(_))).then_some((rank, index, object))
        };
        let objects: Vec<_> = level.objects().iter().enumerate().filter_map(acting).collect();
        let placed = ids_by_kind(&objects);

        // A marker such as the start has no kind of actor, and is a plain one if it is spawned.
        let spec_of =
            |kind: Option<Kind>| specs[kind.and_then(rank).or(rank(Kind::Actor)).unwrap_or(0)];
        let plain = (0..PLAIN_CLASSES)
            .map(|index| (spec_of(Kind::ALL.get(index).copied()), Source::default()));
        let declared = settings
            .actors
            .iter()
            .map(|class| (spec_of(Some(class.role)), Source::declared(class)));
        let of_objects = objects.iter().zip(switches(&objects, &placed));
        let of_objects = of_objects.map(|(&(rank, index, object), switches)| {
            (specs[rank], Source::placed(index, object, switches))
        });
        let find_class = |name: &str| class_named(level, specs, name);
        let mut builder = ClassBuilder {
            level,
            keys: KeyRing::new(level),
            tile,
            find_class: &find_class,
            workshop: Workshop::default(),
            compiler: Compiler::default(),
        };
        let sources = plain.chain(declared).chain(of_objects);
        let classes: Vec<_> = sources.map(|(spec, source)| builder.build(spec, source)).collect();
        let hero_handlers = builder.compiler.of_file(settings.hero.script.as_ref());
        let has_scripts =
            !hero_handlers.is_empty() || classes.iter().any(|it| !it.handlers.is_empty());

        let mut drawn = specs.to_vec();
        drawn.sort_by_key(|spec| spec.depth);
        let is_soft = level.terrain().touches(Role::Diggable, level.terrain().bounds());
        let bottoms = level.rooms().iter().map(|room| room.bounds.bottom());
        Self {
            stepped: [Phase::Machines, Phase::AfterHero]
                .map(|phase| specs.iter().copied().filter(|it| it.phase == Some(phase)).collect()),
            before_hero: specs.iter().filter_map(|spec| spec.before_hero).collect(),
            level: level.clone(),
            bounds: level.world_bounds(),
            has_squares: level.has_squares(),
            bites: is_soft.then(|| Bites::new(level.tuning().size(), tile)).flatten(),
            crater: disc(Size::new(2 * tile, 2 * tile)).unwrap_or_else(|| Mask::filled(1, 1)),
            hero_attack: settings.hero.attack.as_deref().and_then(find_class),
            hero_sprite: (settings.format() >= 2).then(|| settings.baked_sprite("hero")).flatten(),
            hero_light: level.settings().hero.light.as_ref().and_then(|it| level.light(it)),
            hero_box: box_mask(level.tuning().size()),
            highest_bottom: bottoms.min().unwrap_or(i32::MIN),
            has_interactions: has_scripts || classes.iter().any(|it| it.interaction.is_some()),
            has_usable: classes.iter().any(Class::is_usable),
            has_touching_scripts: classes.iter().any(Class::hears_actors),
            needy: (0..classes.len())
                .filter(|&it| classes[it].interaction.as_ref().is_some_and(|it| it.needs.is_some()))
                .collect(),
            script_warnings: builder.compiler.warnings,
            errors: Mutex::new(builder.compiler.errors),
            has_scripts,
            hero_handlers,
            tile,
            specs,
            drawn,
            classes,
            placed,
        }
    }

    #[inline]
    pub fn class(&self, actor: &ActorState) -> &Class {
        &self.classes[actor.class as usize]
    }

    /// How many classes are not an object's.
    pub fn spawnable(&self) -> usize {
        self.classes.len() - self.placed.len()
    }

    /// The classes of the tables under `[actors]`, and then of the objects.
    pub fn own_classes(&self) -> &[Class] {
        &self.classes[PLAIN_CLASSES..]
    }

    /// Each object's class, with its place among the classes and the id that its actor began with.
    pub fn placed(&self) -> impl Iterator<Item = (u32, &Class, ActorId)> {
        let classes = (0..).zip(&self.classes).skip(self.spawnable());
        classes.zip(&self.placed).map(|((index, class), &id)| (index, class, id))
    }

    pub fn class_named(&self, name: &str) -> Option<u32> {
        class_named(&self.level, self.specs, name)
    }

    /// The class of a kind that has no settings.
    pub const fn plain_class(kind: Kind) -> u32 {
        const { assert!(Kind::ALL.len() <= PLAIN_CLASSES) };
        kind as u32
    }

    /// The level and the door that an exit of this class names.
    pub fn way<'a>(&'a self, class: &'a Class) -> (Option<&'a str>, Option<&'a str>) {
        let text = |name| class.properties.text(name);
        match class.object.map(|index| &self.level.objects()[index]) {
            Some(object) => (object.target_level(), object.door()),
            None => (text("to").or(text("next_level")), text("door")),
        }
    }

    pub fn fail(&self, error: Error) {
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        if errors.len() < MOST_ERRORS && !errors.contains(&error) {
            errors.push(error);
        }
    }

    pub fn errors(&self) -> Vec<Error> {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether something has fallen out of the level.
    #[inline]
    pub fn is_lost(&self, rect: Rect) -> bool {
        rect.y >= self.highest_bottom && self.level.has_fallen_out(rect)
    }
}

/// A class under `[actors]` comes before a kind of the same name.
fn class_named(level: &Level, specs: &[&Spec], name: &str) -> Option<u32> {
    let declared = level.settings().actor_place(name);
    let is_named = |spec: &&&Spec| {
        same_name(spec.kind.name(), name) && !matches!(spec.arrival, Arrival::WithHero(_))
    };
    let plain = || specs.iter().find(is_named).map(|spec| Layout::plain_class(spec.kind));
    declared.map(|index| (PLAIN_CLASSES + index) as u32).or_else(plain)
}

/// An object's kind as its place in the table, its own place in the level, and the object.
type Acting<'a> = (usize, usize, &'a Object);

/// Actors of one kind lie side by side in the pool, so that a copy of the game in which only the
/// enemies move shares the rest. They go by `Kind`, whose order no later release changes.
fn ids_by_kind(objects: &[Acting]) -> Vec<ActorId> {
    let mut order: Vec<_> = (0..objects.len()).collect();
    order.sort_by_key(|&index| objects[index].2.kind());
    let mut ids = vec![ActorId::nth(0); objects.len()];
    (0..).zip(order).for_each(|(slot, index)| ids[index] = ActorId::nth(slot));
    ids
}

/// For each object, the switches that work it.
fn switches(objects: &[Acting], ids: &[ActorId]) -> Vec<Vec<ActorId>> {
    let mut switches = vec![Vec::new(); objects.len()];
    let all =
        objects.iter().zip(ids).filter(|((.., object), _)| object.kind() == Some(Kind::Switch));
    for ((.., switch), &id) in all {
        for target in &switch.targets {
            if let Ok(target) = objects.binary_search_by_key(target, |(.., object)| object.id) {
                switches[target].push(id);
            }
        }
    }
    switches
}
