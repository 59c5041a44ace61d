//! Keys, and the colours that they share with gates. The mark is on while the hero holds one.

use pixelpond_geom::Rect;
use pixelpond_level::{Kind, Level, Properties, Value, same_name};
use pixelpond_rules::{Event, Look, Purpose};

use crate::game::{Behaviour, Depth, Painter, Spec, Turn};
use crate::pool::{ActorState, Presence};

pub(super) const SPEC: Spec = Spec {
    is_sensor: true,
    depth: Depth::Prizes,
    hud: Some(keys_in_hand),
    sprites: &[("key", &["*"])],
    purpose: Some(Purpose::Opener),
    ..Spec::new(Kind::Key, |it| Box::new(Key(Coloring::new(it.level, it.units.properties))))
};

/// Each colour that has art, and then other names that it stands for.
const COLORS: [&[&str]; 4] = [
    &["gold", "yellow", "orange"],
    &["blue", "cyan", "silver"],
    &["green", "lime"],
    &["pink", "red", "purple", "magenta"],
];

fn is_named(color: &Value, names: &[&str]) -> bool {
    color
        .as_text()
        .is_some_and(|color| names.iter().any(|it| it.eq_ignore_ascii_case(color.trim())))
}

fn is_same(a: &Value, b: &Value) -> bool {
    a == b || b.as_text().is_some_and(|b| is_named(a, &[b.trim()]))
}

#[derive(Debug)]
struct Key(Coloring);

impl Behaviour for Key {
    fn touch(&self, slot: usize, turn: &mut Turn) {
        turn.take(slot, Event::KEY);
    }

    fn draw(&self, actor: &ActorState, painter: &mut Painter) {
        painter.prize(actor, self.0.on(painter.look("key", actor), painter));
    }

    fn draw_icon(&self, actor: &ActorState, painter: &mut Painter, slot: Rect) {
        painter.stage.hud_icon(self.0.on(painter.look("key", actor), painter), slot);
    }
}

pub(super) fn is_in_hand(key: &ActorState) -> bool {
    key.mark.on && key.presence == Presence::Taken
}

fn keys_in_hand(painter: &mut Painter, first: Rect) -> bool {
    let mut slot = first;
    for key in painter.game.actors.of_kind(Kind::Key).filter(|key| is_in_hand(key)) {
        painter.class(key).behaviour.draw_icon(key, painter, slot);
        slot.x = slot.x.saturating_add(slot.w);
    }
    slot != first
}

/// The properties and the channel of each key that the level has, or that something may drop.
pub(super) fn all(level: &Level) -> impl Iterator<Item = (&Properties, String)> {
    let classes = level.settings().actors.iter();
    let placed = level.objects_of(Kind::Key).map(|key| (&key.properties, key.channel()));
    let declared =
        classes.clone().filter(|it| it.role == Kind::Key).map(|it| (&it.properties, it.channel()));
    let drops_plain_key =
        |it: &&Properties| it.text("drops").is_some_and(|name| same_name(name, "key"));
    let objects = level.objects().iter().filter(|_| level.settings().format() >= 2);
    let carriers = classes.map(|it| &it.properties).chain(objects.map(|it| &it.properties));
    let carriers = carriers.filter(drops_plain_key).map(|it| (it, String::new()));
    placed.chain(declared).chain(carriers)
}

/// The tags for a key or a gate: whatever the level calls its colour, and one that has art.
#[derive(Debug)]
pub(super) struct Coloring {
    own: Option<String>,
    with_art: &'static str,
}

impl Coloring {
    pub fn new(level: &Level, properties: &Properties) -> Self {
        let color = color(properties);
        let own = color.and_then(Value::as_text).map(str::to_owned);
        Self { own, with_art: color.map_or(COLORS[0][0], |color| nearest(level, color)) }
    }

    pub fn on<'a>(&'a self, look: Look<'a>, painter: &Painter) -> Look<'a> {
        let own = self.own.as_deref().filter(|_| !painter.stage.shows_engine_art(look));
        look.tag(own.unwrap_or(self.with_art))
    }
}

/// The value behind `Object::channel`.
fn color(properties: &Properties) -> Option<&Value> {
    let values = ["key", "color", "colour"].into_iter().filter_map(|name| properties.get(name));
    let mut named =
        values.filter(|it| !matches!(it, Value::None | Value::Bool(_) | Value::Object(_)));
    named.find(|value| !is_named(value, &[""]))
}

/// Names with no art share out the colours that no key of the level asks for.
fn nearest(level: &Level, wanted: &Value) -> &'static str {
    let known = |color: &Value| COLORS.iter().find(|names| is_named(color, names));
    if let Some(names) = known(wanted) {
        return names[0];
    }
    let used = || level.objects_of(Kind::Key).filter_map(|key| color(&key.properties));
    let mut earlier: Vec<&Value> = Vec::new();
    for color in used().take(used().position(|it| is_same(it, wanted)).unwrap_or(0)) {
        if known(color).is_none() && !earlier.iter().any(|it| is_same(it, color)) {
            earlier.push(color);
        }
    }
    let mut free = COLORS.iter().filter(|names| !used().any(|it| is_named(it, names)));
    free.nth(earlier.len()).unwrap_or(&COLORS[earlier.len() % COLORS.len()])[0]
}
