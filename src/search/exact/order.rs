//! The order in which an inner node tries its moves. It affects speed only.

use super::state::{ExactSearch, Kernels};
use super::tree::Node;
use crate::game::{PointSet, Points};
use crate::search::vector::{Lane, Plane, Vectors};

/// Gives the most urgent moves first, a class of equals at a time: most nodes need only a few.
pub(super) struct Picker<V, L, const W: usize> {
    vectors: V,
    urgency: Plane<L, W>,
    waiting: PointSet<W>,
    class: Points<W>,
}

impl<V: Kernels<L>, L: Lane, const W: usize> ExactSearch<V, L, W> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn picker(&self, node: &Node<L, W>, moves: PointSet<W>) -> Picker<V, L, W> {
        let mut urgency = node.gains[node.turn];
        let others = node.gains[!node.turn].0.as_flattened();
        for (lane, &other) in urgency.0.as_flattened_mut().iter_mut().zip(others) {
            // Both lanes count up from the least value, which the sum must hold only once.
            *lane = lane.plus(other).plus(L::wrap(-L::LEAST));
        }
        let killer = self.sites[self.killers[usize::from(node.ply)]].alone & moves;
        Picker {
            vectors: self.vectors,
            urgency,
            waiting: moves - killer,
            class: killer.into_iter(),
        }
    }
}

impl<V: Kernels<L>, L: Lane, const W: usize> Iterator for Picker<V, L, W> {
    type Item = usize;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<usize> {
        if let Some(point) = self.class.next() {
            return Some(point);
        }
        if self.waiting.is_empty() {
            return None;
        }
        let top: i32 = Vectors::<L>::greatest(self.vectors, &self.urgency, self.waiting).into();
        let class = if top > L::LEAST {
            Vectors::<L>::above(self.vectors, &self.urgency, L::wrap(top - 1)) & self.waiting
        } else {
            self.waiting
        };
        self.waiting = self.waiting - class;
        self.class = class.into_iter();
        self.class.next()
    }
}
