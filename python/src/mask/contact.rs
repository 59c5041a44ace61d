//! What pygame's masks lack: sweeps, rays and turning.

use pixelpond_geom::{Angle, Point};
use pixelpond_mask::{Anchored, Mask, Rotations};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::bits::Bits;
use super::state::Settled;
use crate::arguments::{Pair, as_floats, as_pair};

/// Where a sweep or a ray was stopped, in the coordinates of the mask that was asked.
#[pyclass(frozen, get_all, module = "pixelpond.mask")]
pub struct Hit {
    /// The last free place: how far the mask can move, or the ray's last clear pixel.
    position: Pair,
    /// The solid pixel that was hit.
    point: Pair,
    /// The direction out of the surface, of length 1, or (0, 0) if it overlapped from the start.
    normal: (f64, f64),
}

#[pymethods]
impl Hit {
    fn __repr__(&self) -> String {
        format!(
            "Hit(position={:?}, point={:?}, normal={:?})",
            self.position, self.point, self.normal
        )
    }
}

pub fn sweep(mover: &Mask, obstacle: &Mask, offset: Point, motion: Point) -> Option<Hit> {
    let obstacle = obstacle.at_point(offset);
    let sweep = mover.at(0, 0).sweep(motion, obstacle);
    let contact = sweep.contact?;
    let smooth = mover
        .at_point(sweep.position)
        .normal_against(obstacle)
        .filter(|_| contact.face != Point::ZERO);
    Some(Hit {
        position: as_pair(sweep.position),
        point: as_pair(contact.point),
        normal: as_floats(smooth.unwrap_or(contact.face.into())),
    })
}

pub fn raycast(mask: &Mask, start: Point, end: Point) -> Option<Hit> {
    let hit = mask.at(0, 0).ray(start, end - start)?;
    Some(Hit {
        position: as_pair(hit.point + hit.face),
        point: as_pair(hit.point),
        normal: as_floats(hit.normal),
    })
}

/// Anticlockwise to the nearest degree, in the middle of as large a box as `pygame.transform.rotate` gives.
pub fn rotated(settled: &Settled, degrees: f64) -> PyResult<Bits> {
    if !degrees.is_finite() {
        return Err(PyValueError::new_err("angle must be a finite number"));
    }
    if settled.rotations.get().is_none() {
        let made = Rotations::new(settled.mask.clone(), 360)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        settled.rotations.get_or_init(|| made);
    }
    let degrees = degrees.rem_euclid(360.0);
    let turned =
        settled.rotations.get().map(|it| it.get(Angle::from_degrees(-(degrees.round() as i32))));
    let (size, (sin, cos)) = (settled.mask.size(), degrees.to_radians().sin_cos());
    // The small addition keeps a quarter turn's sides whole.
    let side = |along: i32, across: i32| {
        (cos.abs() * f64::from(along) + sin.abs() * f64::from(across) + 1e-9) as i32
    };
    let (width, height) = (side(size.w, size.h), side(size.h, size.w));
    let centred = |it: &Anchored| {
        let offset =
            it.offset + Point::new((width - size.w).div_euclid(2), (height - size.h).div_euclid(2));
        Bits::from_words((width, height), |x, y| it.mask.row_bits(x - offset.x, y - offset.y))
    };
    turned.map_or_else(|| Bits::new((width, height)), centred)
}
