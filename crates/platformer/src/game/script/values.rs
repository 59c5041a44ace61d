//! Values on their way between a script and the game's state, which holds no float.

use std::sync::Arc;

use pixelpond_geom::{Fixed, Point};
use pixelpond_level::{Value, Var, nearest, quoted};
use rhai::{Array, Dynamic, EvalAltResult, Map};

use crate::game::story::Field;
use crate::pool::{ActorState, Target};

const MOST_DEPTH: u32 = 8;
/// As far from 0,0 as anything in a level can be.
const FARTHEST: i32 = 1 << 28;

pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// The hero or an actor, to a script.
#[derive(Clone, Debug)]
pub(super) struct Someone {
    pub who: Target,
    /// What is read if it has gone.
    pub last: Option<Arc<ActorState>>,
}

impl Someone {
    pub fn new(who: Target) -> Self {
        Self { who, last: None }
    }

    pub fn or_nothing(who: Option<Target>) -> Dynamic {
        who.map_or(Dynamic::UNIT, |who| Dynamic::from(Self::new(who)))
    }
}

/// `vars`, to a script.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vars;

pub(super) fn wrong<T>(value: &Dynamic, wanted: &str) -> Outcome<T> {
    let shown = if value.is_unit() { "()".to_owned() } else { quoted(&value.to_string()) };
    Err(format!("{shown} is not {wanted}").into())
}

/// `word` is none of `known`, which are each `what`.
pub(super) fn unknown<'a, T>(
    word: &str,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Outcome<T> {
    let advice = nearest(word, known)
        .map_or(String::new(), |near| format!("; did you mean {}?", quoted(near)));
    Err(format!("{} is not {what}{advice}", quoted(word)).into())
}

pub(super) fn float(value: &Dynamic) -> Outcome<f64> {
    let number = value.as_float().or(value.as_int().map(|whole| whole as f64));
    number.ok().filter(|it| it.is_finite()).map_or_else(|| wrong(value, "a number"), Ok)
}

pub(super) fn number(value: &Dynamic) -> Outcome<Fixed> {
    Fixed::from_f64(float(value)?).or_else(|_| wrong(value, "a number"))
}

/// Rounded, and no larger than `most` either way.
pub(super) fn whole(value: &Dynamic, most: i32) -> Outcome<i32> {
    Ok(number(value)?.clamp((-most).into(), most.into()).round())
}

pub(super) fn point(x: &Dynamic, y: &Dynamic) -> Outcome<Point> {
    Ok(Point::new(whole(x, FARTHEST)?, whole(y, FARTHEST)?))
}

pub(super) fn flag(value: &Dynamic) -> Outcome<bool> {
    value.as_bool().or_else(|_| wrong(value, "true or false"))
}

pub(super) fn int(number: impl Into<i64>) -> Dynamic {
    number.into().into()
}

pub(super) fn to_var(value: &Dynamic) -> Outcome<Var> {
    match (value.as_bool(), value.as_int()) {
        (Ok(is), _) => Ok(is.into()),
        (_, Ok(whole)) => Ok(whole.into()),
        _ if value.is_float() => number(value).map(Var::Number),
        _ if value.is_string() || value.is_char() => Ok(value.to_string().as_str().into()),
        _ => wrong(value, "a value that the game can keep"),
    }
}

pub(super) fn of_var(value: &Var) -> Dynamic {
    match value {
        Var::Flag(is) => (*is).into(),
        Var::Int(whole) => (*whole).into(),
        Var::Number(number) => number.to_f64().into(),
        other => other.to_string().into(),
    }
}

pub(super) fn to_field(value: &Dynamic, depth: u32) -> Outcome<Field> {
    if depth > MOST_DEPTH {
        return Err(format!("a field is past the limit of {MOST_DEPTH} levels of nesting").into());
    }
    let inner = |item: &Dynamic| to_field(item, depth + 1);
    Ok(if value.is_unit() {
        Field::Nothing
    } else if let Some(someone) = value.read_lock::<Someone>() {
        Field::Someone(someone.who)
    } else if let Some(items) = value.read_lock::<Array>() {
        Field::List(items.iter().map(inner).collect::<Outcome<_>>()?)
    } else if let Some(entries) = value.read_lock::<Map>() {
        Field::Map(
            entries
                .iter()
                .map(|(key, item)| Ok((key.to_string(), inner(item)?)))
                .collect::<Outcome<_>>()?,
        )
    } else {
        Field::Plain(to_var(value)?)
    })
}

pub(super) fn of_field(field: &Field) -> Dynamic {
    match field {
        Field::Nothing => Dynamic::UNIT,
        Field::Plain(value) => of_var(value),
        Field::Someone(who) => Someone::or_nothing(Some(*who)),
        Field::List(items) => Dynamic::from_array(items.iter().map(of_field).collect()),
        Field::Map(entries) => {
            Dynamic::from_map(entries.iter().map(|(key, it)| (key.into(), of_field(it))).collect())
        }
    }
}

/// A property from the editor. `object` finds what a reference stands for.
pub(super) fn of_property(value: &Value, object: &dyn Fn(u32) -> Dynamic) -> Dynamic {
    match value {
        Value::Bool(is) => (*is).into(),
        Value::Int(whole) => (*whole).into(),
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Point(at) => of_point(*at).into(),
        Value::Object(id) => object(*id),
        Value::List(items) => {
            Dynamic::from_array(items.iter().map(|it| of_property(it, object)).collect())
        }
        Value::Table(table) => Dynamic::from_map(
            table.iter().map(|(key, it)| (key.into(), of_property(it, object))).collect(),
        ),
        _ => Dynamic::UNIT,
    }
}

pub(super) fn of_point(at: Point) -> Map {
    Map::from([("x".into(), int(at.x)), ("y".into(), int(at.y))])
}
