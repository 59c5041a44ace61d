//! What one layer, tile or object says of itself, before the rest of the level is looked at.

use super::words::{read_name, read_property};
use crate::encoding::same_name;
use crate::error::quoted;
use crate::map::Label;
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::properties::{Properties, Value};
use crate::settings::Settings;
use pixelpond_physics::Role;

/// A meaning, or a word whose meaning depends on what else the level holds.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Hint {
    Is(Meaning),
    /// Solid, and said to be the collision data.
    Collision,
    /// Solid, unless it is the floor of a top-down map or the art over collision data.
    Ground,
    /// Solid, unless it is the art over collision data.
    Wall,
    /// One-way if something else is solid.
    Platform,
    NotSolid,
    Back,
    Front,
    Decor,
    /// The start, each less surely than the one before.
    Player,
    Start,
    Spawn,
    /// An exit, a gate or scenery.
    Door,
    /// An exit if there is no surer one.
    Finish,
    /// A pickup, unless another word says what it is.
    Item,
}

impl Hint {
    pub fn meaning(self) -> Option<Meaning> {
        Some(match self {
            Self::Is(Meaning::Decoration)
            | Self::NotSolid
            | Self::Back
            | Self::Front
            | Self::Decor => {
                return None;
            }
            Self::Is(meaning) => meaning,
            Self::Collision | Self::Ground | Self::Wall | Self::Platform => {
                Meaning::Terrain(Role::Solid)
            }
            Self::Player | Self::Start | Self::Spawn => Meaning::Object(Kind::Start),
            Self::Door | Self::Finish => Meaning::Object(Kind::Exit),
            Self::Item => Meaning::Object(Kind::Pickup),
        })
    }

    pub fn kind(self) -> Option<Kind> {
        match self.meaning()? {
            Meaning::Object(kind) => Some(kind),
            _ => None,
        }
    }

    pub fn is_scenery(self) -> bool {
        matches!(self, Self::Back | Self::Front | Self::Decor)
    }

    pub fn is_solid(self) -> bool {
        self.meaning().is_some_and(Meaning::is_solid)
    }

    /// Whether it can be stood on.
    pub fn blocks(self) -> bool {
        self.is_solid() || self == Self::Is(Meaning::Terrain(Role::OneWay))
    }

    /// Among several ticked properties, the highest wins: `isSpike` over `collides`.
    fn precedence(self) -> u8 {
        match self {
            Self::NotSolid => 0,
            Self::Collision | Self::Ground | Self::Wall => 1,
            Self::Is(Meaning::Terrain(Role::Hazard)) => 4,
            Self::Is(Meaning::Terrain(Role::Ladder)) => 3,
            _ => 2,
        }
    }
}

/// How a hint was given, from the loosest way to the firmest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Evidence {
    /// Taken over from the layer, or guessed.
    Inherited,
    Name,
    Property,
    Role,
    Settings,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub hint: Hint,
    pub evidence: Evidence,
    /// Such as `property "solid"`.
    pub source: String,
    /// The class under `[actors]` that gave it.
    pub actor_class: Option<String>,
    /// What the settings say of it besides.
    pub properties: Properties,
    /// Whether the second pass gave it.
    pub is_guessed: bool,
}

impl Mark {
    pub fn new(hint: Hint, evidence: Evidence, source: impl Into<String>) -> Self {
        Self {
            hint,
            evidence,
            source: source.into(),
            actor_class: None,
            properties: Properties::default(),
            is_guessed: false,
        }
    }

    pub fn is_explicit(&self) -> bool {
        self.evidence > Evidence::Name
    }

    /// How surely it marks the start; 0 is not at all.
    pub fn start_rank(&self) -> u8 {
        match self.hint {
            _ if self.hint.kind() != Some(Kind::Start) => 0,
            _ if self.evidence == Evidence::Inherited => 1,
            Hint::Spawn => 2,
            Hint::Start => 3,
            Hint::Player => 4,
            _ => 5,
        }
    }
}

/// The firmest thing that `label` says.
pub(crate) fn read(label: &Label, settings: &Settings) -> Option<Mark> {
    if let Some(stated) = from_settings(label, settings) {
        return Some(stated);
    }
    let role = label.properties.text("role").and_then(Meaning::from_name);
    if let Some(meaning) = role.filter(|meaning| meaning.since_format() <= settings.format()) {
        return Some(Mark::new(Hint::Is(meaning), Evidence::Role, "property \"role\""));
    }
    if let Some(mark) =
        (settings.format() > 1).then(|| newer_meaning(label, settings.format())).flatten()
    {
        return Some(mark);
    }
    match (from_properties(label), from_names(label)) {
        // `collides` on a coin or an enemy is for another engine's physics, and `solid = false`
        // on a ladder leaves it a ladder.
        (Some(ticked), Some(named)) if ticked.hint.precedence() <= 1 => {
            let is_thing = named.hint.kind().is_some() && named.hint != Hint::Door;
            let is_finer =
                matches!(named.hint, Hint::Is(_) | Hint::Platform) && named.hint.blocks();
            let stays = match ticked.hint {
                Hint::NotSolid => !named.hint.blocks(),
                _ => is_thing || is_finer || named.hint == Hint::Is(Meaning::Terrain(Role::Hazard)),
            };
            Some(if stays && !named.hint.is_scenery() { named } else { ticked })
        }
        (Some(_), Some(named)) if matches!(named.hint, Hint::Player | Hint::Start) => Some(named),
        // `one_way` is one of a lift's own properties.
        (Some(ticked), Some(named))
            if ticked.hint == Hint::Is(Meaning::Terrain(Role::OneWay))
                && named.hint.kind() == Some(Kind::MovingPlatform) =>
        {
            Some(named)
        }
        (ticked, named) => ticked.or(named),
    }
}

fn from_settings(label: &Label, settings: &Settings) -> Option<Mark> {
    let stated = |meaning, properties: &Properties| Mark {
        properties: properties.clone(),
        ..Mark::new(Hint::Is(meaning), Evidence::Settings, "pixelpond.toml")
    };
    if let Some(class) = [&label.class, &label.name].into_iter().find_map(|it| settings.actor(it)) {
        let mark = stated(Meaning::Object(class.role), &class.properties);
        return Some(Mark { actor_class: Some(class.name.clone()), ..mark });
    }
    settings.rules_for(label).find_map(|rule| Some(stated(rule.meaning?, &rule.properties)))
}

/// What came after format 1, such as ice, is known by a ticked property or by the whole of a name.
fn newer_meaning(label: &Label, format: u32) -> Option<Mark> {
    let is_known = |meaning: &Meaning| (2..=format).contains(&meaning.since_format());
    let mut meanings =
        Meaning::all().filter(is_known).filter(|&it| it != Meaning::Object(Kind::Actor));
    meanings.find_map(|meaning| {
        let (word, hint) = (meaning.name(), Hint::Is(meaning));
        let mut names = [&label.class, &label.name].into_iter().chain(&label.tags);
        match label.properties.bool(word) {
            Some(true) => Some(Mark::new(hint, Evidence::Property, format!("property \"{word}\""))),
            Some(false) => None,
            None => names
                .find(|name| same_name(name, word))
                .map(|name| Mark::new(hint, Evidence::Name, format!("name {}", quoted(name)))),
        }
    })
}

fn from_properties(label: &Label) -> Option<Mark> {
    let marks = label.properties.iter().filter_map(|(name, v)| Some((property(name, v)?, name)));
    let (hint, name) = marks.max_by_key(|(hint, _)| hint.precedence())?;
    Some(Mark::new(hint, Evidence::Property, format!("property {}", quoted(name))))
}

fn property(name: &str, value: &Value) -> Option<Hint> {
    let text = value.as_text().map(str::trim);
    if same_name(name, "bodyType") {
        let is_fixed = text?.eq_ignore_ascii_case("static");
        return Some(if is_fixed { Hint::Collision } else { Hint::NotSolid });
    }
    if same_name(name, "slope") && value.as_bool() != Some(false) && text != Some("") {
        return Some(Hint::Collision);
    }
    // A property with no value is how maps from before typed properties tick a box.
    let is_ticked = value.as_bool().or((text == Some("")).then_some(true));
    let hint = (is_ticked.is_some() || text.is_some()).then(|| read_property(name))??;
    match (hint, is_ticked) {
        // `collision = "platform"`
        (Hint::Collision, None) => match read_name(text?) {
            Some(finer) if finer.kind().is_none() && !finer.is_scenery() => Some(finer),
            _ => same_name(text?, "none").then_some(Hint::NotSolid),
        },
        (Hint::Collision, Some(false)) => Some(Hint::NotSolid),
        (Hint::NotSolid | Hint::Collision, Some(true)) => Some(hint),
        _ if text == Some("") || is_ticked != Some(true) => None,
        // A number is an amount, and these say how a thing behaves, not what it is.
        _ if matches!(value, Value::Int(_)) || text == Some("1") => None,
        (Hint::Is(Meaning::Mirror) | Hint::Spawn | Hint::Start | Hint::Finish, _) => None,
        (Hint::Is(Meaning::Object(kind)), _) if !is_tickable(kind) => None,
        _ => Some(hint).filter(|hint| !hint.is_scenery()),
    }
}

fn is_tickable(kind: Kind) -> bool {
    matches!(kind, Kind::Exit | Kind::Checkpoint | Kind::Pickup | Kind::Spring | Kind::Crumble)
}

fn from_names(label: &Label) -> Option<Mark> {
    let tags = label.tags.iter().map(|tag| ("tag", tag.as_str()));
    let described = ["role", "kind", "type", "tag"].into_iter();
    let described = described.filter_map(|name| Some(("property", label.properties.text(name)?)));
    let all =
        [("class", &*label.class), ("name", &label.name)].into_iter().chain(described).chain(tags);
    let mut marks = all.filter(|(_, text)| !text.is_empty()).filter_map(|(field, text)| {
        // A tile's enum tag is chosen from a list, as a ticked box is.
        let is_chosen = field == "tag" && label.class.is_empty() && label.name.is_empty();
        let evidence = if is_chosen { Evidence::Property } else { Evidence::Name };
        Some(Mark::new(read_name(text)?, evidence, format!("{field} {}", quoted(text))))
    });
    let first = marks.next()?;
    // An `Item` whose type is `Key` is a key, and a `spawn` named `coin` is a coin.
    let is_finer = |other: &Mark| match first.hint {
        Hint::Item => other.hint.kind() == Some(Kind::Key),
        Hint::Spawn => matches!(other.hint.kind(), Some(Kind::Start | Kind::Pickup | Kind::Enemy)),
        Hint::Door => matches!(other.hint.kind(), Some(Kind::Gate | Kind::Exit)),
        Hint::Collision | Hint::Ground | Hint::Wall => {
            matches!(other.hint, Hint::Is(Meaning::Terrain(_)) | Hint::Platform)
        }
        _ => false,
    };
    Some(marks.find(is_finer).unwrap_or(first))
}
