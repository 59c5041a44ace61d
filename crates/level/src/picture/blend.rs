//! Aseprite's layer modes, which follow the W3C's "Compositing and Blending" formulas.

type Rgb = [f32; 3];

/// `a * b / 255`, rounded.
pub(crate) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// `front` laid over `back`. Both have straight alpha.
pub(super) fn over(back: [u8; 4], mut front: [u8; 4], opacity: u8, mode: u16) -> [u8; 4] {
    front[3] = multiply(front[3], opacity);
    if back[3] == 0 || front[3] == 0 {
        return if front[3] == 0 { back } else { front };
    }
    if mode != 0 {
        let unit = |color: [u8; 4]| [0, 1, 2].map(|i| f32::from(color[i]) / 255.0);
        let (own, coverage) = (unit(front), f32::from(back[3]) / 255.0);
        for (i, mixed) in mix(unit(back), own, mode).into_iter().enumerate() {
            front[i] = ((own[i] + (mixed - own[i]) * coverage) * 255.0).round() as u8;
        }
    }
    let alpha = i32::from(back[3]) + i32::from(front[3] - multiply(back[3], front[3]));
    let channel = |i: usize| {
        let (back_value, front_value) = (i32::from(back[i]), i32::from(front[i]));
        (back_value + (front_value - back_value) * i32::from(front[3]) / alpha) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}

fn mix(back: Rgb, front: Rgb, mode: u16) -> Rgb {
    match mode {
        12 => with_light(with_saturation(front, saturation(back)), light(back)),
        13 => with_light(with_saturation(back, saturation(front)), light(back)),
        14 => with_light(front, light(back)),
        15 => with_light(back, light(front)),
        _ => [0, 1, 2].map(|i| mix_channel(back[i], front[i], mode).clamp(0.0, 1.0)),
    }
}

fn mix_channel(back: f32, front: f32, mode: u16) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a, b: f32| if b <= 0.5 { a * 2.0 * b } else { screen(a, 2.0 * b - 1.0) };
    let divide = |a: f32, b: f32| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => divide(back, 1.0 - front),
        7 => 1.0 - divide(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 => {
            let dark = ((16.0 * back - 12.0) * back + 4.0) * back;
            back + (2.0 * front - 1.0) * (if back <= 0.25 { dark } else { back.sqrt() } - back)
        }
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => back + front,
        17 => back - front,
        18 => divide(back, front),
        _ => front,
    }
}

fn light([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn range([r, g, b]: Rgb) -> (f32, f32) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: Rgb) -> f32 {
    range(color).1 - range(color).0
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    let (low, high) = range(color);
    color.map(|value| if high > low { (value - low) * wanted / (high - low) } else { 0.0 })
}

fn with_light(color: Rgb, wanted: f32) -> Rgb {
    let shifted = color.map(|value| value + wanted - light(color));
    let squeeze = match range(shifted) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    shifted.map(|value| wanted + (value - wanted) * squeeze)
}
