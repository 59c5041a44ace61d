//! Mathematics that gives the same result on every processor, and the seeded random source.

use pixelpond_geom::{Angle, Rng, Vector};
use rhai::{Dynamic, Engine};

use super::host;
use super::values::{Outcome, float, number, whole};

pub(super) fn register(engine: &mut Engine) {
    let rounding = [
        ("floor", f64::floor as fn(f64) -> f64),
        ("ceil", f64::ceil),
        ("round", f64::round),
        ("to_int", f64::trunc),
    ];
    for (name, round) in rounding {
        engine.register_fn(name, move |x: Dynamic| float(&x).map(|x| round(x) as i64));
    }
    engine
        .register_fn("to_float", |x: Dynamic| float(&x))
        .register_fn("sqrt", |x: Dynamic| float(&x).map(|x| x.max(0.0).sqrt()))
        .register_fn("sin", |x: Dynamic| number(&x).map(|x| Angle::from_degrees(x).sin().to_f64()))
        .register_fn("cos", |x: Dynamic| number(&x).map(|x| Angle::from_degrees(x).cos().to_f64()))
        .register_fn("angle", |x: Dynamic, y: Dynamic| -> Outcome<_> {
            Ok(Angle::of(Vector::new(number(&x)?, number(&y)?)).to_degrees().to_f64())
        })
        .register_fn("random", || rng().fraction().to_f64())
        .register_fn("random", random_between)
        .register_fn("chance", |odds: Dynamic| number(&odds).map(|odds| rng().fraction() < odds));
}

/// A source for one draw. The state keeps only a seed, which a save can hold.
fn rng() -> Rng {
    host::with(|host| {
        let seed = &mut host.game.story_mut().seed;
        let mut rng = Rng::new(*seed);
        *seed = rng.next_u64();
        rng
    })
}

fn random_between(low: Dynamic, high: Dynamic) -> Outcome<Dynamic> {
    if low.is_int() && high.is_int() {
        let (low, high) = (whole(&low, 1 << 29)?, whole(&high, 1 << 29)?);
        return Ok(i64::from(rng().range(low.min(high)..low.max(high) + 1)).into());
    }
    Ok(number(&low)?.lerp(number(&high)?, rng().fraction()).to_f64().into())
}
