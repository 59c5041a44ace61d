//! `[actors]` and `[hero]`: who fights, and how.

use super::field::Field;
use crate::encoding::key_of;
use crate::encoding::same_name;
use crate::error::{Result, quoted, suggestion};
use crate::files::Files;
use crate::meaning::Meaning;
use crate::object::{Kind, channel};
use crate::properties::{Properties, Value};
use crate::story::{self, Interaction, Scope, Script};
use crate::unit::{AMOUNT, DIRECTION, FLAG, Key, Names, SIDE, Unit};
use pixelpond_geom::TICKS_PER_SECOND;
use std::collections::BTreeMap;
use std::sync::Arc;

const MOST_HEALTH: i64 = 1_000_000;
const MOVES: Unit = Unit::Choice(&[
    "still", "fall", "patrol", "chase", "hop", "fly", "path", "straight", "homing", "thrown",
    "held",
]);

/// What any actor takes, from its class or as a property of its own.
pub(crate) const ACTOR_KEYS: &[Key] = &[
    ("sprite", Unit::Sprite),
    ("faces", SIDE),
    ("move", MOVES),
    ("speed", AMOUNT),
    ("sight", AMOUNT),
    ("jump", AMOUNT),
    ("direction", DIRECTION),
    ("health", Unit::Count(0, MOST_HEALTH)),
    ("damage", Unit::Count(0, MOST_HEALTH)),
    ("team", Unit::Choice(&["enemy", "hero"])),
    ("stompable", FLAG),
    ("solid", FLAG),
    ("pierces", FLAG),
    ("attack", Unit::Class),
    ("attack_every", AMOUNT),
    ("lasts", AMOUNT),
    ("drops", Unit::Class),
    ("respawns", FLAG),
    ("light", Unit::Light),
];

/// These say where or with what the hero begins, so nothing can leave one behind.
const MARKERS: [Kind; 4] = [Kind::Start, Kind::Cube, Kind::Squares, Kind::Actor];

/// One table under `[actors]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorClass {
    /// As it is written there. Objects have it in any letter case.
    pub name: String,
    /// The ready-made kind that it is, or else [`Kind::Actor`].
    pub role: Kind,
    /// Its other keys, which have been checked. Lengths are in tiles and times in seconds.
    pub properties: Properties,
    #[doc(hidden)]
    pub interaction: Arc<Interaction>,
}

impl ActorClass {
    /// As [`Object::channel`](crate::Object::channel).
    pub fn channel(&self) -> String {
        channel(&self.properties)
    }
}

/// `[hero]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeroSettings {
    /// How much damage it takes to kill the hero. 1 by default.
    pub health: u32,
    /// How many times the hero may die; unlimited by default.
    pub lives: Option<u32>,
    /// For how long nothing hurts after a hit. 60 by default.
    pub invulnerable_ticks: u32,
    /// The class that the button `attack` spawns.
    pub attack: Option<String>,
    /// Whether the hero is hurt by the pixels of the sprite `hero`, and not by the box.
    pub has_pixel_hurtbox: bool,
    /// What [`Level::light`](crate::Level::light) makes the hero's light of.
    pub light: Option<Value>,
    #[doc(hidden)]
    pub script: Option<Arc<Script>>,
}

impl Default for HeroSettings {
    fn default() -> Self {
        Self {
            health: 1,
            lives: None,
            invulnerable_ticks: 60,
            attack: None,
            has_pixel_hurtbox: false,
            light: None,
            script: None,
        }
    }
}

/// What `attack` and `drops` may name, beside the classes under `[actors]`.
pub(super) fn spawnable_kinds() -> impl Iterator<Item = &'static str> {
    Kind::ALL.iter().filter(|kind| !MARKERS.contains(kind)).map(|kind| kind.name())
}

/// With the place of each by its folded name.
pub(super) fn classes(
    table: &Field,
    scope: Scope,
    files: &mut Files,
) -> Result<(Vec<ActorClass>, BTreeMap<String, usize>)> {
    let (mut classes, mut places) = (Vec::<ActorClass>::new(), BTreeMap::new());
    for entry in table.entries()? {
        if let Some(twin) = places.insert(key_of(entry.key), classes.len()).map(|it| &classes[it]) {
            let cause = format!("this is the class {} again", quoted(&twin.name));
            return Err(entry.error(cause).with_fix("keep one, as letter case tells none apart"));
        }
        classes.push(class(&entry, scope, files)?);
    }
    Ok((classes, places))
}

fn class(table: &Field, scope: Scope, files: &mut Files) -> Result<ActorClass> {
    let (roles, fields): (Vec<_>, Vec<_>) =
        table.entries()?.into_iter().partition(|field| same_name(field.key, "role"));
    let role = roles.first().map_or(Ok(Kind::Actor), role)?;
    let keys = [&[("role", Unit::Text)], ACTOR_KEYS, story::KEYS, role.keys()].concat();
    let mut interaction = Interaction::default();
    let property = |field: &Field| {
        let (key, value) = field.checked(&keys, scope.names)?;
        let blame = |cause| field.error(cause);
        interaction
            .set((key, &value), scope, &blame, |it| files.find_script(field.path, it, &blame))?;
        match role.objection_to(key, &value) {
            Some(cause) => {
                Err(field.error(cause).with_fix(format!("remove either `{key}` or `role`")))
            }
            None => Ok((key, value)),
        }
    };
    let properties = fields.iter().map(property).collect::<Result<_>>()?;
    Ok(ActorClass {
        name: table.key.to_owned(),
        role,
        properties,
        interaction: Arc::new(interaction),
    })
}

fn role(field: &Field) -> Result<Kind> {
    let name = field.string()?;
    let error = field.error(format!("{} is no kind of thing", quoted(name)));
    match Meaning::from_name(name) {
        Some(Meaning::Object(kind)) => Ok(kind),
        Some(_) => Err(error.with_fix("ground is not an actor, so give this role under [roles]")),
        None => {
            let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
            Err(error.with_fix(suggestion(name, &kinds)))
        }
    }
}

pub(super) fn hero(table: &Field, names: &Names, files: &mut Files) -> Result<HeroSettings> {
    const KEYS: &[Key] = &[
        ("health", Unit::Count(1, MOST_HEALTH)),
        ("lives", Unit::Count(1, MOST_HEALTH)),
        ("invulnerable", AMOUNT),
        ("attack", Unit::Class),
        ("hurtbox", Unit::Choice(&["box", "pixels"])),
        ("light", Unit::Light),
        ("script", Unit::Text),
    ];
    let mut hero = HeroSettings::default();
    for field in table.entries()? {
        let (key, value) = field.checked(KEYS, names)?;
        let number = value.as_float().unwrap_or_default();
        match key {
            "health" => hero.health = number as u32,
            "lives" => hero.lives = Some(number as u32),
            "invulnerable" => {
                hero.invulnerable_ticks =
                    (number * f64::from(TICKS_PER_SECOND)).round_ties_even() as u32;
            }
            "script" => {
                hero.script = Some(
                    files.find_script(field.path, field.string()?, &|cause| field.error(cause))?,
                );
            }
            "light" => hero.light = Some(value.clone()),
            "attack" => hero.attack = Some(value.to_string()),
            _ => hero.has_pixel_hurtbox = value.to_string().eq_ignore_ascii_case("pixels"),
        }
        if hero.has_pixel_hurtbox && !names.sprites.iter().any(|name| same_name(name, "hero")) {
            let error = field.error("the hero has no sprite to take the pixels from");
            return Err(error.with_fix("add `hero` under [sprites]"));
        }
    }
    Ok(hero)
}
