//! The things placed in a level, and the kinds of them that the ready-made rules know.

use crate::error::quoted;
use crate::map::{Label, Link};
use crate::properties::{Properties, Value};
use crate::story::Interaction;
use crate::unit::{AMOUNT, DIRECTION, FLAG, Key, OFFSET, TEXT};
use pixelpond_geom::{Hasher, Point, Rect, StableHash};
use pixelpond_mask::Mask;
use pixelpond_render::Sprite;
use std::sync::Arc;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident = $name:literal $({ $($key:literal: $unit:expr),* })?,)*) => {
        /// What the ready-made rules take an [`Object`] for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in `pixelpond.toml` and in a `role` property, such as `rocket_pad`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The properties that the ready-made rules read on it.
            pub(crate) const fn keys(self) -> &'static [Key] {
                match self {
                    $(Self::$kind => &[$($(($key, $unit)),*)?],)*
                }
            }
        }
    };
}

kinds! {
    /// Where the hero begins. A level has at most one.
    Start = "start",
    /// Ends the level, and may name the [next](Object::target_level); or is a [door](Object::door).
    Exit = "exit" { "press_up": FLAG, "to": TEXT, "next_level": TEXT, "door": TEXT },
    /// Where the hero comes back after dying, once it has been touched.
    Checkpoint = "checkpoint",
    /// Something to collect.
    Pickup = "pickup",
    /// Gives the hero the companion cube.
    Cube = "cube",
    /// Turns on the button that makes squares.
    Squares = "squares",
    /// A loose box.
    Square = "square",
    /// Fires rockets at the hero.
    RocketPad = "rocket_pad" { "speed": AMOUNT, "range": AMOUNT },
    /// Fires a beam away from its wall.
    Laser = "laser" {
        "direction": DIRECTION, "on": AMOUNT, "off": AMOUNT, "phase": AMOUNT
    },
    /// Spikes that shoot out from their wall and slide back.
    MovingSpikes = "moving_spikes" {
        "speed": AMOUNT, "wait": AMOUNT, "move_x": OFFSET, "move_y": OFFSET, "loop": FLAG,
        "direction": DIRECTION
    },
    /// Patrols, along its [`path`](Object::path) if it has one.
    Enemy = "enemy" {
        "speed": AMOUNT, "wait": AMOUNT, "move_x": OFFSET, "move_y": OFFSET, "loop": FLAG,
        "direction": DIRECTION, "stompable": FLAG
    },
    /// Carries the hero along its [`path`](Object::path).
    MovingPlatform = "moving_platform" {
        "speed": AMOUNT, "wait": AMOUNT, "move_x": OFFSET, "move_y": OFFSET, "loop": FLAG,
        "one_way": FLAG
    },
    /// Opens a gate of the same [`channel`](Object::channel).
    Key = "key" { "color": TEXT, "key": TEXT },
    /// A door that is in the way until a key or a switch opens it.
    Gate = "gate" { "color": TEXT, "key": TEXT },
    /// Acts on its [`targets`](Object::targets); with the property `hold`, only while pressed.
    Switch = "switch" { "hold": FLAG, "opens": TEXT },
    /// Throws the hero into the air.
    Spring = "spring" { "height": AMOUNT },
    /// A block that gives way soon after it is stood on.
    Crumble = "crumble" { "delay": AMOUNT, "respawn": AMOUNT },
    /// Shows its [`text`](Object::text).
    Sign = "sign" { "text": TEXT },
    /// Unseen. It stops the cube and rockets, but not the hero.
    Barrier = "barrier",
    /// Does what its class under `[actors]` says. This kind and the later ones need format 2.
    Actor = "actor" { "wait": AMOUNT, "move_x": OFFSET, "move_y": OFFSET, "loop": FLAG },
    /// Hangs until the hero is under it, and breaks where it lands.
    FallingRock = "falling_rock" { "delay": AMOUNT },
}

impl Kind {
    /// Whether it can have a [`path`](Object::path).
    pub(crate) fn travels(self) -> bool {
        self.keys().iter().any(|(name, _)| *name == "move_x")
    }

    /// Why an actor's key with this value would do nothing on this kind, if so.
    pub(crate) fn objection_to(self, key: &str, value: &Value) -> Option<String> {
        let moves_itself =
            self.travels() || matches!(self, Self::Square | Self::Cube | Self::RocketPad);
        let is_solid =
            matches!(self, Self::Gate | Self::Crumble | Self::MovingPlatform | Self::Square);
        let does = match key {
            _ if self == Self::Actor => return None,
            "move" if moves_itself => "moves in a way of its own",
            "solid" if value.as_bool() == Some(is_solid) => return None,
            "solid" if is_solid => "is always solid",
            "solid" => "is never solid",
            _ => return None,
        };
        Some(format!("the role {} {does}", quoted(self.name())))
    }
}

impl StableHash for Kind {
    fn hash_into(&self, hasher: &mut Hasher) {
        hasher.write(self.name());
    }
}

/// A Tiled object, an LDtk entity, or a tile that stands for a thing, such as a coin.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Unique in the level. For a Tiled object it is the editor's own id.
    pub id: u32,
    /// As the designer wrote it; often empty.
    pub name: String,
    /// Tiled's class or type, or LDtk's entity identifier.
    pub class: String,
    /// Its layer, as an index into [`Level::layers`](crate::Level::layers).
    pub layer: usize,
    /// The box around it. A point that has a kind is given the size of a tile; others have none.
    pub rect: Rect,
    /// With a kind: the places that the centre of `rect` goes through, starting with its own, or
    /// nothing if it has no path. With none: its corners, if it is a polygon or a polyline.
    pub path: Vec<Point>,
    /// Whether the path is closed, so that it is followed round instead of back and forth.
    pub path_loops: bool,
    /// The ids of the objects that it refers to. For a switch, of all that it acts on.
    pub targets: Vec<u32>,
    /// Its own, over those of its template and its tile.
    pub properties: Properties,
    pub(crate) kind: Option<Kind>,
    /// The name of its role in the terrain, or as a reflector.
    pub(crate) ground: Option<&'static str>,
    pub(crate) actor_class: Option<String>,
    pub(crate) is_point: bool,
    /// What a save knows it by: unique in its room's file, and the same after an edit.
    pub(crate) uid: String,
    /// Its place among the level's rooms.
    pub(crate) room: usize,
    pub(crate) door: Option<Link>,
    pub(crate) interaction: Option<Arc<Interaction>>,
    pub(crate) mask: Option<Mask>,
    pub(crate) picture: Option<Sprite>,
}

impl Object {
    pub(crate) fn new(layer: usize, rect: Rect, label: &Label) -> Self {
        Self {
            id: 0,
            name: label.name.clone(),
            class: label.class.clone(),
            layer,
            rect,
            path: Vec::new(),
            path_loops: false,
            targets: Vec::new(),
            properties: label.properties.clone(),
            kind: None,
            ground: None,
            actor_class: None,
            is_point: false,
            uid: String::new(),
            room: 0,
            door: None,
            interaction: None,
            mask: None,
            picture: None,
        }
    }

    /// What the ready-made rules take it for. None for terrain, scenery and your own things.
    pub fn kind(&self) -> Option<Kind> {
        self.kind
    }

    /// The name of its class under `[actors]`, whose keys are among its
    /// [`properties`](Self::properties).
    pub fn actor_class(&self) -> Option<&str> {
        self.actor_class.as_deref()
    }

    /// Whether it has a kind and was placed as a point, so that its size is only a default.
    pub fn is_point(&self) -> bool {
        self.is_point
    }

    /// Its shape within [`rect`](Self::rect), if that is not the whole box. Shapes of over four
    /// million pixels have none here, though they are exact in the terrain.
    pub fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    /// The designer's picture of it, placed in the world. If the object has a kind, this is left
    /// out of [`Level::scene`](crate::Level::scene) for the game to draw.
    pub fn picture(&self) -> Option<&Sprite> {
        self.picture.as_ref()
    }

    /// The level that an exit names, in a property such as `next_level`, `level` or `to`.
    pub fn target_level(&self) -> Option<&str> {
        let linked = self.door.as_ref().and_then(|door| door.level.as_deref());
        linked.or_else(|| target_level(&self.properties, true))
    }

    /// Its class, or else its name, if that is more than a number.
    pub(crate) fn sort(&self) -> Option<&str> {
        crate::map::sort(&self.class, &self.name)
    }

    pub(crate) fn leads_on(&self) -> bool {
        self.target_level().is_some() || self.door.is_some()
    }

    /// For an exit that is a door, what [`Level::arrival`](crate::Level::arrival) knows its other
    /// end by. That is in the [`target_level`](Self::target_level), or else in this one.
    pub fn door(&self) -> Option<&str> {
        self.door.as_ref().map(|door| door.object.as_str())
    }

    #[doc(hidden)]
    pub fn interaction(&self) -> Option<&Arc<Interaction>> {
        self.interaction.as_ref()
    }

    /// The words of a sign or of a text object.
    pub fn text(&self) -> Option<&str> {
        ["text", "message"].into_iter().find_map(|name| self.properties.text(name))
    }

    /// What pairs a key with its gates: the property `key` or `color`, in lower case. It is empty
    /// if there is neither.
    pub fn channel(&self) -> String {
        channel(&self.properties)
    }
}

pub(crate) fn channel(properties: &Properties) -> String {
    let values = ["key", "color", "colour"].into_iter().filter_map(|name| properties.get(name));
    let mut named = values.filter(|value| !matches!(value, Value::Bool(_) | Value::Object(_)));
    named
        .find_map(|v| Some(v.to_string().trim().to_lowercase()).filter(|s| !s.is_empty()))
        .unwrap_or_default()
}

/// On something that is not known to be an exit, only the plainest names count.
pub(crate) fn target_level(properties: &Properties, is_exit: bool) -> Option<&str> {
    const PLAIN: [&str; 5] = ["next_level", "target_level", "next_map", "target_map", "to"];
    const LOOSE: [&str; 6] = ["level", "level_identifier", "map", "next", "target", "destination"];
    let names = PLAIN.into_iter().chain(LOOSE.into_iter().filter(|_| is_exit));
    let is_name = |text: &&str| text.starts_with(|c: char| c.is_alphabetic()) || is_exit;
    names.filter_map(|name| properties.text(name)).find(is_name)
}
