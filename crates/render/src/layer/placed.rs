//! Sprites that never move, sorted into buckets so that only those in view are visited.

use pixelpond_geom::{Point, Rect};

use crate::Sprite;
use crate::area::Edges;
use crate::canvas::{Canvas, Paint};

/// Buckets are 128 pixels a side.
const BUCKET_BITS: u32 = 7;
/// A sprite over more buckets than this is kept in one list instead, which bounds the memory.
const MOST_BUCKETS: u64 = 64;

#[derive(Debug)]
pub(super) struct PlacedSprites {
    sprites: Vec<Sprite>,
    edges: Vec<Edges>,
    /// Row, column and sprite, sorted: each bucket is a run, in drawing order.
    buckets: Vec<(i32, i32, u32)>,
    large: Vec<u32>,
}

fn buckets_under(rect: Rect) -> Rect {
    let end = |edge: i32| (edge.saturating_sub(1) >> BUCKET_BITS) + 1;
    Rect::from_edges(
        rect.x >> BUCKET_BITS,
        rect.y >> BUCKET_BITS,
        end(rect.right()),
        end(rect.bottom()),
    )
}

impl PlacedSprites {
    pub fn new(sprites: Vec<Sprite>) -> Self {
        let (mut edges, mut buckets, mut large) = (Vec::new(), Vec::new(), Vec::new());
        for (index, bounds) in (0..).zip(sprites.iter().map(Sprite::bounds)) {
            edges.push(Edges::of(bounds));
            let under = buckets_under(bounds);
            if under.size().area() > MOST_BUCKETS {
                large.push(index);
            } else if !bounds.is_empty() {
                for row in under.y..under.bottom() {
                    buckets.extend((under.x..under.right()).map(|column| (row, column, index)));
                }
            }
        }
        buckets.sort_unstable();
        Self { sprites, edges, buckets, large }
    }

    /// Each bucket is drawn clipped to itself, so the order holds with no sorting per frame.
    pub fn draw(&self, canvas: &mut Canvas<'_>, tick: u64, paint: Paint) {
        let under = buckets_under(canvas.clip);
        for row in under.y..under.bottom() {
            let mut rest =
                &self.buckets[self.buckets.partition_point(|at| *at < (row, under.x, 0))..];
            for column in under.x..under.right() {
                let count = rest.iter().take_while(|at| (at.0, at.1) == (row, column)).count();
                let (own, after) = rest.split_at(count);
                rest = after;
                let side = 1 << BUCKET_BITS;
                let bucket = Rect::new(column * side, row * side, side, side);
                if let Some(canvas) = &mut canvas.within(bucket, Point::ZERO) {
                    for index in self.in_order(own, canvas.clip) {
                        self.sprites[index as usize].draw(canvas, tick, paint);
                    }
                }
            }
        }
    }

    /// Those of a bucket's sprites, and of the large ones, that reach `clip`.
    fn in_order(&self, own: &[(i32, i32, u32)], clip: Rect) -> impl Iterator<Item = u32> {
        let clip = Edges::of(clip);
        let shows = move |&index: &u32| self.edges[index as usize].overlaps(clip);
        let mut own = own.iter().map(|at| at.2).filter(shows).peekable();
        let mut large = self.large.iter().copied().filter(shows).peekable();
        std::iter::from_fn(move || match large.peek() {
            Some(next) => own.next_if(|index| index < next).or_else(|| large.next()),
            None => own.next(),
        })
    }
}
