//! Searches for a win within so many plies.

use super::Proof;
use super::graph::Attack;
use super::solver::{Solver, TURN};
use crate::game::{Color, Position};
use crate::search::budget::Limits;

const FIRST_HORIZON: usize = 7;
const HORIZON_STEP: usize = 4;

/// A search with no horizon can lose itself in long lines while a short win waits. This one runs
/// beside it, with a horizon that moves out whenever no win lies within it.
pub(super) struct NearSearch<'a> {
    position: &'a Position,
    attacker: Color,
    horizon: usize,
    solver: Option<Solver>,
    spent: u64,
}

impl NearSearch<'_> {
    pub fn new(position: &Position, attacker: Color) -> NearSearch<'_> {
        NearSearch {
            position,
            attacker,
            horizon: FIRST_HORIZON + usize::from(position.turn != attacker),
            solver: None,
            spent: 0,
        }
    }

    /// It gets a quarter of all that is `spent`, once the easy proofs have been ruled out.
    pub fn is_due(&self, spent: u64) -> bool {
        const EASY: u64 = 10_000;
        self.spent < spent.saturating_sub(EASY) / 4
    }

    pub fn work(
        &mut self,
        nodes: u64,
        limits: Limits<'_>,
        spent: &mut u64,
    ) -> Option<(Proof, Solver)> {
        let fresh = || {
            Solver::new(
                self.position,
                self.attacker,
                Attack::Threats,
                Some(self.horizon),
            )
        };
        let mut solver = self.solver.take().unwrap_or_else(fresh);
        let before = *spent;
        let proof = solver.work(nodes, limits, spent);
        self.spent += *spent - before;
        match proof {
            Some(proof) => return Some((proof, solver)),
            None if solver.has_given_up => self.horizon += HORIZON_STEP,
            None => self.solver = Some(solver),
        }
        None
    }
}

/// Looks for a quicker win than the `best` so far. Two searches with a horizon take turns. One asks
/// for a win just quicker than the best, which may be the only one. The other works up from the
/// quickest, which is cheap to find or refute.
pub(super) fn shorten(
    position: &Position,
    mut best: (Proof, Solver),
    limits: Limits<'_>,
) -> (Proof, Solver) {
    let attacker = best.1.graph.attacker;
    // A first four would have been seen at a glance.
    let mut least = 5 + usize::from(position.turn != attacker);
    let mut most = best.0.line.len().saturating_sub(2);
    let mut searches: [Option<Solver>; 2] = [None, None];
    let mut spent = 0;
    for side in [0, 1].into_iter().cycle() {
        if least > most || limits.are_reached(spent) {
            break;
        }
        let horizon = [least, most][side];
        if searches[1 - side]
            .as_ref()
            .is_some_and(|other| other.graph.horizon == Some(horizon))
        {
            continue;
        }
        let kept = searches[side]
            .take()
            .filter(|solver| solver.graph.horizon == Some(horizon));
        let mut solver =
            kept.unwrap_or_else(|| Solver::new(position, attacker, Attack::Threats, Some(horizon)));
        let proof = solver.work(TURN.min(limits.nodes - spent), limits, &mut spent);
        match proof {
            Some(proof) => {
                most = horizon.min(proof.line.len()).saturating_sub(2);
                if proof.line.len() < best.0.line.len() {
                    best = (proof, solver);
                }
            }
            None if solver.has_given_up => least = horizon + 2,
            None => searches[side] = Some(solver),
        }
    }
    best
}
