//! What lies behind one position's M and SCNs.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Examiner;
use crate::game::{Point, Position};
use crate::search::Scn;

/// A move with the values below it, from the side of the root's player.
pub(crate) struct Branch {
    pub point: Point,
    pub m: i32,
    pub scn: Vec<Scn>,
}

pub(crate) struct Explanation {
    /// The root's moves, the best first.
    pub candidates: Vec<Branch>,
    /// The replies to the best move, the strongest first. Their SCNs add up to that move's.
    pub replies: Vec<Branch>,
    /// Best play by both, down to the horizon or a five.
    pub principal_line: Vec<Point>,
}

impl Examiner {
    pub fn branch(&self, root: &Position, line: &[Point], point: Point, thresholds: &[i32]) -> Branch {
        let line = [line, &[point]].concat();
        let (m, scn) = self.with_searcher(root.variant, |searcher| searcher.search_line(root, &line, thresholds));
        Branch { point, m, scn }
    }

    pub fn explain(&self, root: &Position) -> Explanation {
        let best = self.examine(root).values.best_move;
        let (mut position, mut line, mut levels) = (root.clone(), Vec::new(), Vec::new());
        while line.len() < self.settings.tree.depth.into() {
            let (is_max, turn) = (position.turn == root.turn, position.turn);
            let thresholds = if line.len() < 2 { self.settings.thresholds() } else { &[] };
            let moves = self.settings.tree.radius.moves(&position);
            let mut branches: Vec<Branch> =
                moves.into_par_iter().map(|point| self.branch(root, &line, point, thresholds)).collect();
            branches.sort_by_cached_key(|branch| {
                let urgency = [
                    line.is_empty() && Some(branch.point) == best,
                    position.wins(branch.point, turn),
                    position.wins(branch.point, !turn),
                ];
                (Reverse((if is_max { branch.m } else { -branch.m }, urgency)), branch.scn.last().copied())
            });
            let Some(first) = branches.first().map(|branch| branch.point) else { break };
            line.push(first);
            levels.push(branches);
            if position.wins(first, turn) {
                break;
            }
            position.play(first);
        }
        let mut levels = levels.into_iter();
        Explanation {
            candidates: levels.next().unwrap_or_default(),
            replies: levels.next().unwrap_or_default(),
            principal_line: line,
        }
    }
}
