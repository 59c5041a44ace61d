//! Chooses the 255 colours of a GIF. There is no dithering, which would spoil pixel art and the
//! compression alike.

type Rgb = [u8; 3];

/// The index that lets the frame before show through.
pub const UNCHANGED: u8 = 0;
const MOST_COLORS: usize = 255;
/// The eye is keenest on green.
const CHANNEL_WEIGHTS: [f64; 3] = [3.0, 4.0, 2.0];
const REFINEMENTS: usize = 3;

fn key([r, g, b]: Rgb) -> usize {
    usize::from(r) << 16 | usize::from(g) << 8 | usize::from(b)
}

/// How often each colour has been seen.
pub struct Census {
    /// By [`key`]. Only the pages that are touched take memory.
    counts: Vec<u32>,
    colors: Vec<Rgb>,
}

impl Census {
    pub fn new() -> Self {
        Self { counts: vec![0; 1 << 24], colors: Vec::new() }
    }

    pub fn add(&mut self, pixels: &[[u8; 4]]) {
        for &[r, g, b, _] in pixels {
            let count = &mut self.counts[key([r, g, b])];
            if *count == 0 {
                self.colors.push([r, g, b]);
            }
            *count = count.saturating_add(1);
        }
    }

    /// The colours themselves if they are few enough, or else those that stand for them best.
    pub fn palette(&self) -> Palette {
        // By its square root, so that a small sprite's colours count beside a wide sky's.
        let weigh = |&color| Sample { color, weight: f64::from(self.counts[key(color)]).sqrt() };
        let samples: Vec<_> = self.colors.iter().map(weigh).collect();
        let mut colors: Vec<_> =
            split(samples.clone()).iter().map(|group| typical(group)).collect();
        for _ in 0..REFINEMENTS {
            let mut groups = vec![Vec::new(); colors.len()];
            samples.iter().for_each(|sample| groups[nearest(&colors, sample.color)].push(*sample));
            groups.retain(|group| !group.is_empty());
            colors = groups.iter().map(|group| typical(group)).collect();
        }
        Palette { colors, indexes: vec![UNCHANGED; 1 << 24] }
    }
}

#[derive(Clone, Copy)]
struct Sample {
    color: Rgb,
    weight: f64,
}

fn mean(group: &[Sample]) -> [f64; 3] {
    let total: f64 = group.iter().map(|sample| sample.weight).sum();
    let sum = |channel: usize| -> f64 {
        group.iter().map(|sample| f64::from(sample.color[channel]) * sample.weight).sum()
    };
    [0, 1, 2].map(|channel| sum(channel) / total)
}

/// A colour that outweighs the rest of its group is kept exactly, as the art's own colours do.
fn typical(group: &[Sample]) -> Rgb {
    let total: f64 = group.iter().map(|sample| sample.weight).sum();
    let leader = group.iter().find(|sample| sample.weight * 2.0 > total);
    leader.map_or_else(|| mean(group).map(|value| value.round() as u8), |sample| sample.color)
}

/// Colours that one entry may stand for, and the channel in which they differ most.
struct Group {
    samples: Vec<Sample>,
    error: f64,
    channel: usize,
    middle: f64,
}

impl Group {
    fn new(samples: Vec<Sample>) -> Self {
        let mean = mean(&samples);
        let errors = [0, 1, 2].map(|channel| -> f64 {
            let miss = |sample: &Sample| f64::from(sample.color[channel]) - mean[channel];
            let squares = samples.iter().map(|sample| miss(sample) * miss(sample) * sample.weight);
            squares.sum::<f64>() * CHANNEL_WEIGHTS[channel]
        });
        let channel = (0..3).max_by(|&a, &b| errors[a].total_cmp(&errors[b])).unwrap_or(0);
        Self { samples, error: errors.iter().sum(), channel, middle: mean[channel] }
    }
}

/// Halves the group with the largest error, again and again.
fn split(samples: Vec<Sample>) -> Vec<Vec<Sample>> {
    let mut groups = vec![Group::new(samples)];
    while groups.len() < MOST_COLORS {
        let mixed = (0..groups.len()).filter(|&index| groups[index].samples.len() > 1);
        let Some(worst) = mixed.max_by(|&a, &b| groups[a].error.total_cmp(&groups[b].error)) else {
            break;
        };
        let Group { samples, channel, middle, .. } = groups.swap_remove(worst);
        let (low, high) =
            samples.into_iter().partition(|sample| f64::from(sample.color[channel]) < middle);
        groups.extend([Group::new(low), Group::new(high)]);
    }
    groups.into_iter().map(|group| group.samples).collect()
}

fn nearest(colors: &[Rgb], color: Rgb) -> usize {
    let distance = |other: Rgb| -> u32 {
        let miss = |channel: usize| u32::from(other[channel].abs_diff(color[channel]));
        (0..3).map(|channel| miss(channel).pow(2) * CHANNEL_WEIGHTS[channel] as u32).sum()
    };
    (0..colors.len()).min_by_key(|&index| distance(colors[index])).unwrap_or(0)
}

pub struct Palette {
    /// They follow [`UNCHANGED`].
    colors: Vec<Rgb>,
    /// By [`key`]: the index of each colour that has been asked for.
    indexes: Vec<u8>,
}

impl Palette {
    pub fn to_bytes(&self) -> Vec<u8> {
        [&[0; 3], self.colors.as_flattened()].concat()
    }

    pub fn index_of(&mut self, [r, g, b, _]: [u8; 4]) -> u8 {
        let index = &mut self.indexes[key([r, g, b])];
        if *index == UNCHANGED {
            *index = nearest(&self.colors, [r, g, b]) as u8 + 1;
        }
        *index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst_miss(pixels: &[[u8; 4]]) -> u8 {
        let mut census = Census::new();
        census.add(pixels);
        let mut palette = census.palette();
        let bytes = palette.to_bytes();
        let miss = |&pixel: &[u8; 4]| {
            let start = usize::from(palette.index_of(pixel)) * 3;
            (0..3).map(|channel| bytes[start + channel].abs_diff(pixel[channel])).max()
        };
        pixels.iter().filter_map(miss).max().unwrap()
    }

    #[test]
    fn up_to_255_colours_are_exact() {
        let greys: Vec<_> = (0..255).flat_map(|n| vec![[n, n, n, 255]; 1 + n as usize]).collect();
        assert_eq!(worst_miss(&greys), 0);
    }

    #[test]
    fn one_odd_pixel_keeps_its_colour_beside_a_wide_gradient() {
        let mut pixels: Vec<_> =
            (0..64 * 64).map(|n| [(n / 64) as u8, (n % 64) as u8, 90, 255]).collect();
        pixels.push([255, 0, 255, 255]);
        assert!(worst_miss(&pixels) <= 4);
    }
}
