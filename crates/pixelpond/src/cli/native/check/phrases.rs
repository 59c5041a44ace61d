//! What the report of a level and that of a game both say, in words and in JSON.

use serde_json::{Value, json};

use super::drive::Stop;
use crate::cli::native::output::{Out, counted, rect_json};
use crate::game::search::{Missed, Press, Remedy};
use crate::geom::{Point, Rect};
use crate::level::{Kind, Level, Object, printable, same_name};

/// A list in words is cut after this many; JSON has them all.
const MOST_LINES: usize = 20;

impl Stop {
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Interrupt => "interrupt",
        }
    }

    /// `effect` follows the word "so".
    pub fn explanation(self, effect: &str) -> String {
        match self {
            Self::Time => format!("stopped at the time limit, so {effect}; raise --seconds"),
            Self::Memory => format!("stopped at the memory limit, so {effect}; raise --memory"),
            Self::Interrupt => format!("interrupted, so {effect}"),
        }
    }
}

pub fn finished_in(ticks: u64) -> String {
    format!("can be finished, in {} ({:.1} s)", counted(ticks, "tick"), ticks as f64 / 60.0)
}

pub fn list(lines: impl IntoIterator<Item = String>, more: &str, out: &mut Out) {
    let mut lines = lines.into_iter();
    lines.by_ref().take(MOST_LINES).for_each(|line| out.line(format_args!("  {line}")));
    if let left @ 1.. = lines.count() {
        out.line(format_args!("  and {left} more {more}; --json lists them all"));
    }
}

/// In pixels, and in the tiles that an editor shows, which start again in each joined level.
pub fn place(level: &Level, point: Point) -> String {
    let room = level.room_at(point).filter(|_| level.rooms().len() > 1);
    let (within, tile) =
        (point - room.map_or(Point::ZERO, |room| room.bounds.position()), level.tile_size());
    let (column, row) = (within.x.div_euclid(tile.w.max(1)), within.y.div_euclid(tile.h.max(1)));
    let room = room.map_or(String::new(), |room| format!(" of {}", printable(&room.name)));
    format!("{},{} (tile {column},{row}{room})", point.x, point.y)
}

/// Such as `key "red" at 48,32 (tile 3,2)`.
pub fn thing(level: &Level, Missed { kind, name, rect, id, .. }: &Missed) -> String {
    match kind {
        Kind::Cube | Kind::Squares if *id == 0 => format!("the {}", kind.name()),
        _ => named_at(level, *kind, name, *rect),
    }
}

fn named_at(level: &Level, kind: Kind, name: &str, rect: Rect) -> String {
    let is_nameless = name.is_empty() || name == kind.name();
    let name = if is_nameless { String::new() } else { format!(" \"{}\"", printable(name)) };
    format!("{}{name} at {}", kind.name(), place(level, rect.position()))
}

pub fn trap(level: &Level, rect: Rect) -> String {
    format!("may get stuck: {}x{} at {}", rect.w, rect.h, place(level, rect.position()))
}

pub fn slack(level: &Level, press: Press) -> String {
    match press.ticks {
        Press::EASY.. => format!("every press has {} ticks of slack or more", Press::EASY),
        ticks => {
            let verdict = if ticks < Press::FAIR { "very tight" } else { "tightest press" };
            format!("{verdict}: {} of slack at {}", counted(ticks, "tick"), place(level, press.at))
        }
    }
}

/// Where the hero came nearest to `exit`, and the gate there whose openers are all in `unreached`.
pub fn obstacle(level: &Level, nearest: Point, exit: Rect, unreached: &[Missed]) -> Vec<String> {
    let (gap, tile) = (exit.center() - nearest, level.tile_size());
    let tiles = f64::from(gap.x).hypot(gap.y.into()) / f64::from(tile.h.max(1));
    let mut lines = vec![format!(
        "the hero is stopped at {}, {tiles:.1} tiles from an exit",
        place(level, nearest)
    )];
    let around = Rect::around(nearest, tile).grown(tile.w, tile.h);
    let is_waiting = |it: &&Object| {
        it.rect.overlaps(around) && it.interaction().is_some_and(|it| it.needs.is_some())
    };
    let barred = [Kind::Exit, Kind::Gate]
        .into_iter()
        .flat_map(|kind| level.objects_of(kind).filter(is_waiting).map(move |it| (kind, it)));
    lines.extend(barred.take(1).map(|(kind, it)| {
        format!("the {} may be shut by its `needs`", named_at(level, kind, &it.name, it.rect))
    }));
    let classes = level.settings().actors.iter().map(|it| &it.properties);
    let is_key = |name: &str| {
        same_name(name, "key")
            || level.settings().actor(name).is_some_and(|it| it.role == Kind::Key)
    };
    let may_drop_keys = classes
        .chain(level.objects().iter().map(|it| &it.properties))
        .any(|it| it.text("drops").is_some_and(is_key));
    for gate in level.objects_of(Kind::Gate).filter(|it| it.rect.overlaps(around)) {
        let works = |it: &&Object| it.targets.contains(&gate.id);
        let (is_switched, own) = (level.objects().iter().any(|it| works(&it)), gate.channel());
        let fits = |key: &Object| own.is_empty() || [&own, ""].contains(&&*key.channel());
        let opens = |it: &&Object| {
            if is_switched { works(it) } else { it.kind() == Some(Kind::Key) && fits(it) }
        };
        if !is_switched && may_drop_keys {
            continue;
        }
        let missed = |opener: &Object| unreached.iter().find(|it| it.id == opener.id);
        let openers: Option<Vec<_>> = level.objects().iter().filter(opens).map(missed).collect();
        if let Some(opener) = openers.as_ref().and_then(|all| all.first()) {
            let gate = named_at(level, Kind::Gate, &gate.name, gate.rect);
            lines.push(format!(
                "the {gate} stays shut: its {} is out of reach",
                thing(level, opener)
            ));
            break;
        }
    }
    lines
}

pub fn advice(remedy: Option<&Remedy>) -> String {
    let Some(Remedy { words, changes, .. }) = remedy else {
        return "no change of tuning that was tried gets the hero through".to_owned();
    };
    let settings: Vec<_> =
        changes.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    format!("the hero gets through with {words}: put {} under [tuning]", settings.join(" and "))
}

pub const NO_PROOF: &str = "  this does not prove that there is none; --effort 4 tries harder";

pub fn point_json(point: Point) -> Value {
    json!([point.x, point.y])
}

pub fn thing_json(thing: &Missed) -> Value {
    json!({"kind": thing.kind.name(), "name": thing.name, "id": thing.id, "rect": rect_json(thing.rect)})
}

pub fn press_json(press: Press) -> Value {
    json!({"ticks": press.ticks, "at": point_json(press.at)})
}

pub fn remedy_json(remedy: &Remedy) -> Value {
    let field = |(name, value): &(&str, String)| {
        (name.to_string(), value.parse().unwrap_or_else(|_| json!(value)))
    };
    Value::Object(remedy.changes.iter().map(field).collect())
}

/// An object with one more field.
pub fn with(mut object: Value, name: &str, value: impl Into<Value>) -> Value {
    object[name] = value.into();
    object
}
