//! pygame's collision functions for sprites. Nothing is kept between calls, so a sprite may change freely.

use std::collections::HashMap;

use pixelpond_geom::Rect;
use pixelpond_mask::BroadPhase;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyList};

use crate::arguments::{Any, FAR, Pair};
use crate::mask::{Mask, mask_from, of_surface};
use crate::pygame;
use crate::surface::Surface;

/// Below this many pairs, trying each costs less than sorting them.
const FEW_PAIRS: usize = 256;

/// The first `N` numbers of a sprite's rect.
fn rect_numbers<const N: usize>(rect: &Any<'_>) -> PyResult<[f64; N]> {
    let mut numbers = [0.0; N];
    for (index, number) in numbers.iter_mut().enumerate() {
        let item = rect.get_item(index)?;
        *number = match item.cast_exact::<PyFloat>() {
            Ok(float) => float.value(),
            Err(_) => item.extract::<i64>().map(|it| it as f64).or_else(|_| item.extract())?,
        };
    }
    Ok(numbers)
}

/// A box that holds the rectangle however its fractions are rounded.
fn around([x, y, w, h]: [f64; 4]) -> Rect {
    let whole = |edge: f64| (edge as i32).clamp(-FAR, FAR);
    Rect::from_edges(
        whole(x.min(x + w)) - 2,
        whole(y.min(y + h)) - 2,
        whole(x.max(x + w)) + 2,
        whole(y.max(y + h)) + 2,
    )
}

/// A sprite as `collide_mask` sees it.
struct Shape<'py> {
    corner: [f64; 2],
    mask: Bound<'py, Mask>,
}

/// Masks that had to be made in this call, by the image or the pygame mask that each is of. That is kept
/// too, so that no other object takes its address.
#[derive(Default)]
struct Made<'py>(HashMap<usize, (Any<'py>, Bound<'py, Mask>)>);

impl<'py> Made<'py> {
    fn mask(
        &mut self,
        source: Any<'py>,
        make: impl FnOnce(&Any<'py>) -> PyResult<Bound<'py, Mask>>,
    ) -> PyResult<Bound<'py, Mask>> {
        if let Some((_, mask)) = self.0.get(&source.as_ptr().addr()) {
            return Ok(mask.clone());
        }
        let mask = make(&source)?;
        self.0.insert(source.as_ptr().addr(), (source, mask.clone()));
        Ok(mask)
    }

    fn shape(&mut self, sprite: &Any<'py>) -> PyResult<Shape<'py>> {
        let py = sprite.py();
        let corner = rect_numbers(&sprite.getattr(intern!(py, "rect"))?)?;
        let mask = match sprite.getattr_opt(intern!(py, "mask"))?.map(Bound::cast_into::<Mask>) {
            Some(Ok(mask)) => mask,
            Some(Err(other)) => {
                self.mask(other.into_inner(), |it| mask_from(it, "a sprite's mask"))?
            }
            None => self.mask(sprite.getattr(intern!(py, "image"))?, |image| {
                Bound::new(
                    py,
                    Mask::from(of_surface(Surface::of(image, "a sprite's image")?, 127)?),
                )
            })?,
        };
        Ok(Shape { corner, mask })
    }
}

impl<'py> Shape<'py> {
    fn offset_of(&self, other: &Self) -> Pair {
        ((other.corner[0] - self.corner[0]) as i32, (other.corner[1] - self.corner[1]) as i32)
    }

    /// Whether its mask is of a class that has an `overlap` of its own, which has to be asked.
    fn has_own_test(&self) -> PyResult<bool> {
        let (py, name) = (self.mask.py(), intern!(self.mask.py(), "overlap"));
        Ok(!self.mask.is_exact_instance_of::<Mask>()
            && !self.mask.get_type().getattr(name)?.is(py.get_type::<Mask>().getattr(name)?))
    }

    fn own_test(&self, other: &Self) -> PyResult<Any<'py>> {
        self.mask
            .call_method1(intern!(self.mask.py(), "overlap"), (&other.mask, self.offset_of(other)))
    }

    fn touches(&self, other: &Self) -> PyResult<bool> {
        let py = self.mask.py();
        match self.has_own_test()? {
            true => self.own_test(other)?.is_truthy(),
            false => Ok(self
                .mask
                .get()
                .0
                .read(py)?
                .overlaps(&*other.mask.get().0.read(py)?, self.offset_of(other))),
        }
    }

    fn bounds(&self) -> PyResult<Rect> {
        if self.has_own_test()? {
            return Ok(around([-FAR, -FAR, 2 * FAR, 2 * FAR].map(f64::from)));
        }
        let (width, height) = self.mask.get().0.read(self.mask.py())?.bits().size();
        Ok(around([self.corner[0], self.corner[1], width.into(), height.into()]))
    }
}

/// A pixel that two sprites share, from the top left of the first, or None.
///
/// Each is its `mask` at its `rect`. For one with no `mask`, that is made of its `image`.
#[pyfunction]
pub fn collide_mask<'py>(left: &Any<'py>, right: &Any<'py>) -> PyResult<Any<'py>> {
    let (py, mut made) = (left.py(), Made::default());
    let (left, right) = (made.shape(left)?, made.shape(right)?);
    if left.has_own_test()? {
        return left.own_test(&right);
    }
    let shared =
        left.mask.get().0.read(py)?.overlap(&*right.mask.get().0.read(py)?, left.offset_of(&right));
    shared.into_pyobject(py)
}

/// What decides whether two sprites collide.
#[derive(Clone, Copy)]
enum Test<'a, 'py> {
    Rects,
    Masks,
    Callback(&'a Any<'py>),
}

impl<'a, 'py> Test<'a, 'py> {
    fn of(collided: Option<&'a Any<'py>>) -> PyResult<Self> {
        static OURS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let Some(collided) = collided else { return Ok(Self::Rects) };
        let is_for_masks =
            collided.is(OURS.import(collided.py(), "pixelpond._native", "collide_mask")?)
                || pygame::is_original(collided, "pygame.sprite", "collide_mask");
        Ok(if is_for_masks { Self::Masks } else { Self::Callback(collided) })
    }

    /// The first `most` of `group` that collide with `sprite`.
    fn hits(self, sprite: &Any<'py>, group: &Any<'py>, most: usize) -> PyResult<Vec<Any<'py>>> {
        let (py, mut made, mut shape, mut hits) = (sprite.py(), Made::default(), None, Vec::new());
        let rect = intern!(py, "rect");
        let collide_rect = matches!(self, Self::Rects)
            .then(|| sprite.getattr(rect)?.getattr(intern!(py, "colliderect")))
            .transpose()?;
        for other in group.try_iter()? {
            let other = other?;
            let is_hit = match (self, &collide_rect) {
                (Self::Callback(collided), _) => collided.call1((sprite, &other))?.is_truthy()?,
                (_, Some(collide_rect)) => {
                    collide_rect.call1((other.getattr(rect)?,))?.is_truthy()?
                }
                _ => match &shape {
                    Some(shape) => Shape::touches(shape, &made.shape(&other)?)?,
                    None => shape.insert(made.shape(sprite)?).touches(&made.shape(&other)?)?,
                },
            };
            hits.extend(is_hit.then_some(other));
            if hits.len() == most {
                break;
            }
        }
        Ok(hits)
    }

    /// Each colliding pair by its two indices, in order. It is not for a callback.
    fn pairs(self, first: &[Any<'py>], second: &[Any<'py>]) -> PyResult<Vec<(usize, usize)>> {
        let Some(py) = first.first().zip(second.first()).map(|(it, _)| it.py()) else {
            return Ok(Vec::new());
        };
        let all = first.iter().chain(second);
        if matches!(self, Self::Rects) {
            let rects: Vec<_> =
                all.map(|it| it.getattr(intern!(py, "rect"))).collect::<PyResult<_>>()?;
            let collide = |a: &Any<'py>, b: &Any<'py>| {
                a.call_method1(intern!(py, "colliderect"), (b,))?.is_truthy()
            };
            return pairs_of(
                rects.split_at(first.len()),
                |rect| rect_numbers(rect).map(around),
                collide,
            );
        }
        let mut made = Made::default();
        let shapes: Vec<_> = all.map(|sprite| made.shape(sprite)).collect::<PyResult<_>>()?;
        pairs_of(shapes.split_at(first.len()), Shape::bounds, Shape::touches)
    }
}

fn pairs_of<T>(
    (first, second): (&[T], &[T]),
    bounds: impl Fn(&T) -> PyResult<Rect>,
    collide: impl Fn(&T, &T) -> PyResult<bool>,
) -> PyResult<Vec<(usize, usize)>> {
    let boxes = |all: &[T]| all.iter().map(&bounds).collect::<PyResult<Vec<_>>>();
    let (ours, theirs, mut broad_phase, mut pairs) =
        (boxes(first)?, boxes(second)?, BroadPhase::new(), Vec::new());
    let mut consider = |(a, b): (usize, usize)| {
        collide(&first[a], &second[b]).map(|is_hit| pairs.extend(is_hit.then_some((a, b))))
    };
    if first.len().saturating_mul(second.len()) < FEW_PAIRS {
        let every = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| (a, b)));
        every.filter(|&(a, b)| ours[a].overlaps(theirs[b])).try_for_each(&mut consider)?;
    } else {
        broad_phase.boxes_between(&ours, &theirs).iter().copied().try_for_each(&mut consider)?;
    }
    Ok(pairs)
}

fn kill_all<'a, 'py: 'a>(sprites: impl IntoIterator<Item = &'a Any<'py>>) -> PyResult<()> {
    sprites
        .into_iter()
        .try_for_each(|sprite| sprite.call_method0(intern!(sprite.py(), "kill")).map(drop))
}

/// The sprites of `group` that collide with `sprite`, in the group's order. `dokill` kills them.
///
/// `collided(sprite, other)` decides, or else their rects. Pass `collide_mask` for their pixels.
#[pyfunction]
#[pyo3(signature = (sprite, group, dokill, collided = None))]
pub fn spritecollide<'py>(
    sprite: &Any<'py>,
    group: &Any<'py>,
    dokill: &Any<'py>,
    collided: Option<&Any<'py>>,
) -> PyResult<Vec<Any<'py>>> {
    let hits = Test::of(collided)?.hits(sprite, group, usize::MAX)?;
    if dokill.is_truthy()? {
        kill_all(&hits)?;
    }
    Ok(hits)
}

/// The first sprite of `group` that collides with `sprite`, or None. `collided` is as in `spritecollide`.
#[pyfunction]
#[pyo3(signature = (sprite, group, collided = None))]
pub fn spritecollideany<'py>(
    sprite: &Any<'py>,
    group: &Any<'py>,
    collided: Option<&Any<'py>>,
) -> PyResult<Option<Any<'py>>> {
    Ok(Test::of(collided)?.hits(sprite, group, 1)?.pop())
}

/// A dict from each sprite of `groupa` that collides with any of `groupb` to the list of those.
///
/// `dokillb` kills each of `groupb` as it is hit, so that it is hit only once. `dokilla` kills those of
/// `groupa` at the end. With `collide_mask` or no `collided`, only sprites that are near are compared.
#[pyfunction]
#[pyo3(signature = (groupa, groupb, dokilla, dokillb, collided = None))]
pub fn groupcollide<'py>(
    groupa: &Any<'py>,
    groupb: &Any<'py>,
    dokilla: &Any<'py>,
    dokillb: &Any<'py>,
    collided: Option<&Any<'py>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, test, kills) = (groupa.py(), Test::of(collided)?, dokillb.is_truthy()?);
    let (first, found) = (groupa.try_iter()?.collect::<PyResult<Vec<_>>>()?, PyDict::new(py));
    let note = |sprite: &Any<'py>, hits: &[Any<'py>]| {
        kill_all(hits.iter().filter(|_| kills))?;
        if hits.is_empty() { Ok(()) } else { found.set_item(sprite, PyList::new(py, hits)?) }
    };
    let mut rest = &first[..];
    while let [next, later @ ..] = rest {
        if let Test::Callback(_) = test {
            note(next, &test.hits(next, groupb, usize::MAX)?)?;
            rest = later;
        } else {
            rest = &rest[collide_until_disturbed(test, rest, groupb, kills, note)?..];
        }
    }
    if dokilla.is_truthy()? {
        kill_all(&Vec::from_iter(found.keys()))?;
    }
    Ok(found)
}

/// Notes the hits of each of `first`, and gives how many of them it has dealt with. A game's own
/// `kill` may change any sprite, so after one of those all has to be read again.
fn collide_until_disturbed<'py>(
    test: Test<'_, 'py>,
    first: &[Any<'py>],
    group: &Any<'py>,
    kills: bool,
    note: impl Fn(&Any<'py>, &[Any<'py>]) -> PyResult<()>,
) -> PyResult<usize> {
    let (py, second) = (group.py(), group.try_iter()?.collect::<PyResult<Vec<_>>>()?);
    let only_leaves_group = |sprite: &Any<'py>| -> PyResult<bool> {
        let kill = sprite.getattr(intern!(py, "kill"))?.getattr_opt(intern!(py, "__func__"))?;
        let usual = pygame::sprite(py)?.getattr(intern!(py, "kill"))?;
        Ok(kill.is_some_and(|kill| kill.is(usual)) && group.is_instance(pygame::group(py)?)?)
    };
    let mut is_gone = vec![false; second.len()];
    for pairs in test.pairs(first, &second)?.chunk_by(|a, b| a.0 == b.0) {
        let left = pairs.iter().filter(|&&(_, b)| !std::mem::replace(&mut is_gone[b], kills));
        let hits: Vec<_> = left.map(|&(_, b)| second[b].clone()).collect();
        let is_calm = hits
            .iter()
            .filter(|_| kills)
            .try_fold(true, |all, hit| only_leaves_group(hit).map(|it| all && it))?;
        note(&first[pairs[0].0], &hits)?;
        if !is_calm {
            return Ok(pairs[0].0 + 1);
        }
    }
    Ok(first.len())
}
