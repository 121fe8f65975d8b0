//! The points around the stones, where quiet moves are sought.

use std::sync::LazyLock;

use crate::game::{Point, Size};
use crate::proof::{Spot, Spots, spot};

/// The points within two king's steps, and those three steps along a line.
#[inline]
pub(crate) fn nearby(stone: Spot) -> Spots {
    static NEARBY: LazyLock<Vec<Spots>> = LazyLock::new(|| {
        let around = |centre: Point| {
            let is_near = |other: &Point| {
                let across = centre.x.abs_diff(other.x);
                let up = centre.y.abs_diff(other.y);
                let is_in_line = across == up || across.min(up) == 0;
                across.max(up) <= 2 + u8::from(is_in_line)
            };
            Size::LARGEST.points().filter(is_near).map(spot).collect()
        };
        Size::LARGEST.points().map(around).collect()
    });
    NEARBY[stone]
}
