//! The values of `darkness` and `light`.

use super::{Misfit, Names, Unit, table};
use crate::encoding::same_name;
use crate::error::{quoted, suggestion};
use crate::notation::parse_color;
use crate::properties::Value;
use pixelpond_geom::{Fixed, Point};
use pixelpond_render::{Color, Light};

const USUAL_TILES: f64 = 5.0;
const USUAL_COLOR: Color = Color::hex(0xffe2b0);
const KEYS: [(&str, Unit); 3] = [
    ("radius", Unit::Number(0.0, 64.0)),
    ("color", Unit::Color),
    ("flicker", Unit::Number(0.0, 1.0)),
];
pub(crate) const BANDS: Unit = Unit::Count(0, 255);

/// The ambient light that a `darkness` leaves.
pub(crate) fn ambient(darkness: &Value) -> Result<Color, Misfit> {
    let amount = darkness.as_float().filter(|it| (0.0..=1.0).contains(it));
    let grey = amount.map(|it| Color::from([((1.0 - it) * 255.0).round() as u8; 3]));
    let color =
        || darkness.as_text().and_then(parse_color).map(|it| Color::from(it).with_alpha(255));
    grey.or_else(color).ok_or_else(|| {
        let cause = format!("{} is no darkness", quoted(&darkness.to_string()));
        Misfit::new(cause, "write a number from 0 to 1, or the colour of the dark such as #202848")
    })
}

/// A `light` at the origin, for tiles of `tile` pixels.
pub(crate) fn light(value: &Value, tile: i32) -> Result<Light, Misfit> {
    let (mut tiles, mut light) = (USUAL_TILES, Light::new(Point::ZERO, 0, USUAL_COLOR));
    let entries = match (value.as_float(), value.as_bool()) {
        (Some(_), _) => [("radius", value.clone())].into_iter().collect(),
        (_, Some(is_on)) => {
            [("radius", Value::Float(if is_on { tiles } else { 0.0 }))].into_iter().collect()
        }
        _ => table(value, "radius = 6, color = \"#ffc080\", flicker = 0.3")?,
    };
    for (key, value) in entries.iter() {
        let unknown = || {
            Misfit::new(
                format!("unknown key {}", quoted(key)),
                suggestion(key, &KEYS.map(|(key, _)| key)),
            )
        };
        let (key, unit) =
            KEYS.into_iter().find(|(own, _)| same_name(own, key)).ok_or_else(unknown)?;
        let number = value
            .as_bool()
            .filter(|_| key == "flicker" && value.as_float().is_none())
            .map(|is| Value::Float(if is { 0.3 } else { 0.0 }));
        let value = number.as_ref().unwrap_or(value);
        unit.check(value, &Names::default())?;
        match (key, value.as_float().unwrap_or(0.0)) {
            ("radius", number) => tiles = number,
            ("flicker", number) => light.flicker = Fixed::from_f64(number).unwrap_or_default(),
            _ => light.color = parse_color(&value.to_string()).map_or(USUAL_COLOR, Color::from),
        }
    }
    light.radius = (tiles * f64::from(tile)).round() as i32;
    Ok(light)
}
