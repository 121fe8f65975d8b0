//! The definitions as they are written, with nothing skipped. Tests hold the tuned search to this.

use super::{Asked, Scn, Tree, Values, WIN};
use crate::game::{Color, Point, Position};
use crate::search::evaluation::LineEvaluation;

pub(crate) struct Reference<'a> {
    pub evaluation: &'a LineEvaluation,
    pub tree: Tree,
}

/// A node of the whole tree. Values are from MAX's side.
pub(crate) enum Whole {
    Terminal(i32),
    Leaf(i32),
    Max(Vec<Whole>),
    Min(Vec<Whole>),
}

impl Reference<'_> {
    pub fn root(&self, root: &Position) -> Whole {
        self.node(root, root.turn, self.tree.depth)
    }

    /// One of the root's children.
    pub fn after(&self, root: &Position, point: Point) -> Whole {
        self.child(root, point, root.turn, self.tree.depth)
    }

    fn child(&self, parent: &Position, point: Point, max: Color, depth: u8) -> Whole {
        if parent.wins(point, parent.turn) {
            return Whole::Terminal(if parent.turn == max { WIN } else { -WIN });
        }
        let mut position = parent.clone();
        position.play_unchecked(point);
        self.node(&position, max, depth - 1)
    }

    fn node(&self, position: &Position, max: Color, depth: u8) -> Whole {
        if position.is_full() {
            return Whole::Terminal(0);
        }
        if depth == 0 {
            return Whole::Leaf(self.evaluation.value(position, max));
        }
        let moves = self.tree.radius.moves(position);
        let children: Vec<Whole> = moves
            .into_iter()
            .map(|point| self.child(position, point, max, depth))
            .collect();
        if children.is_empty() {
            Whole::Terminal(0)
        } else if position.turn == max {
            Whole::Max(children)
        } else {
            Whole::Min(children)
        }
    }
}

impl Whole {
    /// With no best move.
    pub fn values(&self, asked: Asked<'_>) -> Values {
        let m = self.m();
        let centre = asked.centre.unwrap_or(m);
        let scn = asked.thresholds.iter().map(|&one| self.scn(one));
        let rise = asked.margins.iter().map(|margin| self.scn(centre + margin));
        let fall = asked
            .margins
            .iter()
            .map(|margin| self.fall(centre - margin));
        Values {
            m,
            best_move: None,
            scn: scn.collect(),
            rise: rise.collect(),
            fall: fall.collect(),
        }
    }

    pub fn m(&self) -> i32 {
        match self {
            Whole::Terminal(m) | Whole::Leaf(m) => *m,
            Whole::Max(children) => children.iter().map(Whole::m).max().unwrap(),
            Whole::Min(children) => children.iter().map(Whole::m).min().unwrap(),
        }
    }

    fn scn(&self, threshold: i32) -> Scn {
        let count = |child: &Whole| child.scn(threshold);
        match self {
            _ if threshold > WIN => Scn::INFINITE,
            Whole::Terminal(m) | Whole::Leaf(m) if *m >= threshold => Scn::ZERO,
            Whole::Terminal(_) => Scn::INFINITE,
            Whole::Leaf(_) => Scn(1),
            Whole::Max(children) => children.iter().map(count).min().unwrap(),
            Whole::Min(children) => sum(children.iter().map(count)),
        }
    }

    fn fall(&self, threshold: i32) -> Scn {
        let count = |child: &Whole| child.fall(threshold);
        match self {
            _ if threshold < -WIN => Scn::INFINITE,
            Whole::Terminal(m) | Whole::Leaf(m) if *m <= threshold => Scn::ZERO,
            Whole::Terminal(_) => Scn::INFINITE,
            Whole::Leaf(_) => Scn(1),
            Whole::Max(children) => sum(children.iter().map(count)),
            Whole::Min(children) => children.iter().map(count).min().unwrap(),
        }
    }
}

pub(super) fn sum(counts: impl Iterator<Item = Scn>) -> Scn {
    Scn(counts.fold(0, |sum, count| sum.saturating_add(count.0)))
}
