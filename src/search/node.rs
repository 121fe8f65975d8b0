//! A node of the tuned search.

use crate::game::{ByColor, Color, PointSet};
use crate::vector::Plane;

/// A position, with what a stone would do on each empty point. Occupied points hold stale lanes.
#[derive(Clone, Copy)]
pub(super) struct Node<L, const W: usize> {
    /// What a stone of each colour would add to that colour's side of the value.
    pub gains: ByColor<Plane<L, W>>,
    /// Above 1 where a stone may be forbidden, or may capture.
    pub hazards: Plane<i8, W>,
    pub empty: PointSet<W>,
    /// The empty points within the radius, forbidden ones included.
    pub moves: PointSet<W>,
    /// Where each colour would win at once.
    pub wins: ByColor<PointSet<W>>,
    /// The evaluation, from the side of `turn`.
    pub value: i32,
    pub turn: Color,
    /// The number of moves since the root.
    pub ply: u8,
    /// Whether one of those moves captured.
    pub after_capture: bool,
}
