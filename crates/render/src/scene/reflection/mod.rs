//! Drawing a reflector: find what its visible part mirrors, draw that, and lay it on.
//!
//! The work is done in blocks of a bounded size, so the working memory is the same for any view.
//! An upright mirror's blocks are turned on their side, which makes it a floor like the others.

mod foam;
mod lines;
mod source;
mod streak;

use pixelpond_geom::Rect;

pub(super) use self::foam::FOAM_MARGIN;
use self::lines::{Geometry, Mirrored, lay};
use super::pass::Picture;
use super::{Pass, Spare, in_reach};
use crate::area::pieces;
use crate::canvas::{Canvas, Surface};
use crate::kernel::Pixel;
use crate::reflect::{Reflector, ripple};

/// The most pixels of a block along the surface, and the most lines that it mirrors.
const BLOCK_LENGTH: i32 = 1024;
const BLOCK_LINES: i32 = 128;
pub(super) const BLOCK_PIXELS: usize =
    ((BLOCK_LENGTH + 2 * ripple::WIDEST) * (BLOCK_LINES + 4)) as usize;
/// The buffers that an upright mirror needs besides the one for its reflection.
pub(super) const TURNING_BLOCKS: usize = 2;

/// All of the world that the reflector's part in `area` can show.
pub(super) fn shown_in(reflector: &Reflector, area: Rect) -> Option<Rect> {
    let seen = reflector.reach().intersection(area)?;
    let geometry = Geometry::of(reflector);
    Some(geometry.turned(geometry.mirrored(geometry.turned(seen))?))
}

pub(super) fn draw(
    reflector: &Reflector,
    pass: &Pass<'_>,
    canvas: &mut Canvas<'_>,
    spare: &mut Spare<'_>,
) {
    let Some(seen) = reflector.reach().intersection(canvas.clip) else { return };
    let geometry = Geometry::of(reflector);
    let lines = (geometry.squash * BLOCK_LINES).floor().min(BLOCK_LINES);
    for (number, block) in pieces(geometry.turned(seen), BLOCK_LENGTH, lines).enumerate() {
        let may_reflect = spare.blocks.len() > TURNING_BLOCKS;
        let source = geometry.mirrored(block).filter(|&source| may_reflect && in_reach(source));
        let mut in_place = None;
        if let Some(source) = source {
            let (own, blocks) = spare.blocks.split_at_mut(1);
            let area = geometry.turned(source);
            let own_rows = source::reusable(reflector, pass, canvas.clip, area, number > 0);
            let above =
                pass.held_above(area).filter(|it| own_rows.is_none_or(|own| own.h <= it.1.h));
            let target = &mut pass.canvas(&mut own[0], area, canvas.gather);
            let spare = &mut Spare {
                blocks,
                behind_holes: spare.behind_holes,
                light_maps: spare.light_maps,
            };
            match above {
                Some((picture, shared, None)) if !reflector.side().is_upright() => {
                    source::paint_ends(pass, target, (picture, shared), spare);
                    in_place = Some(picture);
                }
                Some((picture, shared, rest)) => source::paint(
                    pass,
                    target,
                    Some((picture, shared, rest.unwrap_or_default())),
                    spare,
                ),
                None => {
                    let picture =
                        Picture { pixels: canvas.surface.pixels, area: canvas.surface.area };
                    source::paint(
                        pass,
                        target,
                        own_rows.map(|shared| (picture, shared, pass.in_front())),
                        spare,
                    );
                }
            }
        }
        if reflector.side().is_upright() {
            lay_upright(&geometry, pass, block, source, &mut canvas.surface, spare.blocks);
        } else {
            let mirrored = source.map(|area| Mirrored {
                drawn: Picture { pixels: &spare.blocks[0], area },
                in_place,
            });
            lay(&geometry, pass, block, mirrored, &mut canvas.surface);
        }
    }
}

fn lay_upright(
    geometry: &Geometry<'_>,
    pass: &Pass<'_>,
    block: Rect,
    source: Option<Rect>,
    surface: &mut Surface<'_>,
    buffers: &mut [Vec<Pixel>],
) {
    let [drawn @ .., turned_source, turned_target] = buffers else { return };
    let mirrored = source.map(|area| {
        transpose((&drawn[0], area.h), (turned_source, area.w), area);
        Mirrored { drawn: Picture { pixels: turned_source, area }, in_place: None }
    });
    let upright = geometry.turned(block);
    let (start, stride) = (surface.index(upright.x, upright.y), surface.area.w);
    transpose((&surface.pixels[start..], stride), (turned_target, block.w), block);
    let mut turned =
        Surface { pixels: turned_target, area: block, blender: surface.blender, light: None };
    lay(geometry, pass, block, mirrored, &mut turned);
    transpose((turned_target, block.w), (&mut surface.pixels[start..], stride), upright);
}

/// Fills a picture of the size of `result` with the columns of another. Each comes with its stride.
fn transpose(
    (from, from_stride): (&[Pixel], i32),
    (to, to_stride): (&mut [Pixel], i32),
    result: Rect,
) {
    for y in 0..result.h as usize {
        let row = &mut to[y * to_stride as usize..][..result.w as usize];
        for (slot, pixel) in row.iter_mut().zip(from[y..].iter().step_by(from_stride as usize)) {
            *slot = *pixel;
        }
    }
}
