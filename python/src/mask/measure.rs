//! The measures and new shapes that pygame defines, with its rounding and its order.

use pixelpond_mask::{Anchored, Mask};
use pyo3::prelude::*;

use super::bits::{Bits, low_bits};
use crate::arguments::Pair;

/// The eight neighbours, clockwise from the right.
const AROUND: [Pair; 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub fn centroid(bits: &Bits) -> Pair {
    let (count, twice_x, sum_y) = bits.runs().fold((0, 0, 0), |(count, twice_x, sum_y), run| {
        let [x, y, length] = [run.x, run.y, run.w].map(|it| it as u128);
        (count + length, twice_x + length * (2 * x + length - 1), sum_y + length * y)
    });
    ((twice_x / 2 / count.max(1)) as i32, (sum_y / count.max(1)) as i32)
}

/// In degrees, from moments that are each rounded down.
pub fn angle(bits: &Bits) -> f64 {
    let sums = bits.runs().fold([0; 6], |sums, run| {
        let [x, y, n] = [run.x, run.y, run.w].map(i128::from);
        let (steps, squares) = (run.w * (run.w - 1) / 2, run.w * (run.w - 1) * (2 * run.w - 1) / 6);
        let (sum_x, sum_xx) = (
            n * x + i128::from(steps),
            n * x * x + 2 * x * i128::from(steps) + i128::from(squares),
        );
        let terms = [n, sum_x, n * y, sum_xx, sum_x * y, n * y * y];
        std::array::from_fn(|index| sums[index] + terms[index])
    });
    if sums[0] == 0 {
        return 0.0;
    }
    let [_, x, y, xx, xy, yy] = sums.map(|sum| sum / sums[0]);
    -90.0 * ((2 * (xy - x * y)) as f64).atan2(((xx - x * x) - (yy - y * y)) as f64)
        / std::f64::consts::PI
}

/// The edge pixels of the topmost part, clockwise from its first pixel and back to it. After the
/// first, only one in `every` is kept.
pub fn outline(bits: &Bits, every: i32) -> Vec<Pair> {
    let first_in_row = |y| {
        (0..bits.width)
            .step_by(64)
            .find(|&x| bits.word(x, y) != 0)
            .map(|x| (x + bits.word(x, y).trailing_zeros() as i32, y))
    };
    let rows = if bits.words.is_empty() { 0 } else { bits.height };
    let Some(first) = (0..rows).find_map(first_in_row) else { return Vec::new() };
    let step = |(x, y): Pair, from: usize| {
        (from..from + 8)
            .map(|way| ((x + AROUND[way % 8].0, y + AROUND[way % 8].1), way % 8))
            .find(|&(next, _)| bits.get(next))
    };
    let mut points = Vec::with_capacity(128);
    points.push(first);
    let Some((second, mut way)) = step(first, 0).filter(|_| every > 0 && bits.has(first)) else {
        return points;
    };
    let (mut at, mut until_kept) = (second, every);
    loop {
        until_kept -= 1;
        if until_kept == 0 {
            points.push(at);
            until_kept = every;
        }
        match step(at, way + 6) {
            Some(next) if (at, next.0) != (first, second) => (at, way) = next,
            _ => return points,
        }
    }
}

pub fn scaled(bits: &Bits, (width, height): Pair) -> PyResult<Bits> {
    let mut result = Bits::new((width, height))?;
    if result.words.is_empty() {
        return Ok(result);
    }
    // The first of the new pixels that shows an old one, or any after it.
    let start = |old: i32, from: i32, to: i32| {
        (old.min(from) as u64 * to as u64).div_ceil(from as u64) as i64
    };
    for run in bits.runs() {
        let (left, right) =
            (start(run.x, bits.width, width), start(run.right(), bits.width, width));
        let rows = start(run.y, bits.height, height) as usize
            ..start(run.y + 1, bits.height, height) as usize;
        for strip in left / 64..(right + 63) / 64 {
            let columns = low_bits(right - 64 * strip) & !low_bits(left - 64 * strip);
            result.words[strip as usize * height as usize..][rows.clone()]
                .iter_mut()
                .for_each(|word| *word |= columns);
        }
    }
    Ok(result)
}

/// Draws `bits` on `output` once for each pixel of `brush`, turned about.
pub fn convolve(bits: &Bits, brush: &Bits, output: &mut Bits, (dx, dy): Pair) {
    for run in brush.runs() {
        let y = dy.saturating_add(brush.height - 1 - run.y);
        (run.x..run.right())
            .for_each(|x| output.draw(bits, (dx.saturating_add(brush.width - 1 - x), y)));
    }
}

/// A part where it lies in a mask of `size`.
pub fn placed(part: &Anchored, size: Pair) -> PyResult<Bits> {
    Bits::from_words(size, |x, y| part.mask.row_bits(x - part.offset.x, y - part.offset.y))
}

/// Of two as large, pygame takes the one that it has finished counting first. That is at the last
/// pixel which has no neighbour among those read before it.
pub fn largest(parts: &[Anchored]) -> Option<&Anchored> {
    let most = parts.iter().map(|part| part.mask.count()).max()?;
    let tied: Vec<_> = parts.iter().filter(|part| part.mask.count() == most).collect();
    let is_start = |mask: &Mask, x, y| {
        mask.get(x, y) && AROUND[4..].iter().all(|(dx, dy)| !mask.get(x + dx, y + dy))
    };
    let last_start = |Anchored { mask, offset }: &&Anchored| {
        let pixels = (0..mask.size().h).flat_map(|y| (0..mask.size().w).map(move |x| (y, x)));
        pixels.rev().find(|&(y, x)| is_start(mask, x, y)).map(|(y, x)| (y + offset.y, x + offset.x))
    };
    if let [only] = tied[..] { Some(only) } else { tied.into_iter().min_by_key(last_start) }
}
