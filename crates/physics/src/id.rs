//! The names of solids and squares.

use pixelpond_geom::stable_hash;

/// Names a solid in its [`Solids`](crate::Solids), and in clones of that.
/// The id of a removed solid is never given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SolidId {
    pub(crate) serial: u32,
    /// Where it is kept, which another may be later.
    pub(crate) slot: u32,
}

stable_hash!(SolidId { serial } skip { slot });

/// Names a square in its [`Squares`](crate::Squares).
/// The id of a removed square is never given out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SquareId {
    pub(crate) serial: u32,
}

stable_hash!(SquareId { serial });
