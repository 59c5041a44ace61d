//! Conversions to and from `mint`, and through it to other maths crates.

use crate::{NotANumber, Point, Vector};

macro_rules! conversions {
    ($($pair:ident),*) => {$(
        impl From<mint::$pair<i32>> for Point {
            fn from(pair: mint::$pair<i32>) -> Self {
                Self::new(pair.x, pair.y)
            }
        }

        impl From<Point> for mint::$pair<i32> {
            fn from(point: Point) -> Self {
                Self { x: point.x, y: point.y }
            }
        }

        impl TryFrom<mint::$pair<f32>> for Vector {
            type Error = NotANumber;
            fn try_from(pair: mint::$pair<f32>) -> Result<Self, NotANumber> {
                Self::from_f64(pair.x.into(), pair.y.into())
            }
        }

        impl From<Vector> for mint::$pair<f32> {
            fn from(vector: Vector) -> Self {
                <[f32; 2]>::from(vector).into()
            }
        }
    )*};
}

conversions!(Point2, Vector2);
