//! Forced wins, by continuous fours (VCF) and continuous threats (VCT).

mod field;
mod fours;
mod graph;
mod moves;
mod ripples;
mod solver;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::game::{Point, Position, Rule, Variant};
pub(crate) use field::{Field, Spot, Spots, point, spot};
use graph::Attack;
use solver::Solver;

/// What `analyze --prove` spends on one ply unless told otherwise.
pub(crate) const NODES_PER_PLY: u64 = 60_000;
pub(crate) const LIMIT: &str = "the solver does not know the capture rule, so nothing is proven under it";

/// For the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Win,
    /// Every move allows a proven win.
    Loss,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Win => "win",
            Verdict::Loss => "loss",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Proof {
    pub verdict: Verdict,
    /// From the player to move down to the winner's five.
    pub line: Vec<Point>,
}

impl Proof {
    pub fn written_line(&self) -> String {
        self.line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Either,
    Loss,
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Stones put on the board, and other work in the same measure.
    pub nodes: u64,
    pub deadline: Option<Instant>,
}

impl Budget {
    pub fn nodes(nodes: u64) -> Budget {
        Budget { nodes, deadline: None }
    }

    fn is_spent(self, nodes: u64) -> bool {
        nodes >= self.nodes || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

pub(crate) fn can_solve(variant: Variant) -> bool {
    variant.rule != Rule::Capture
}

/// `None` is unknown: no proof exists of this kind, or the budget did not reach it.
pub(crate) fn solve(position: &Position, goal: Goal, budget: Budget) -> Option<Proof> {
    solve_in_full(position, goal, budget).map(|(proof, _)| proof)
}

fn solve_in_full(position: &Position, goal: Goal, budget: Budget) -> Option<(Proof, Solver)> {
    /// The questions take turns of so many nodes.
    const TURN: u64 = 4000;
    let turn = position.turn;
    let questions = [(turn, Attack::Fours), (turn, Attack::Threats), (!turn, Attack::Threats)];
    let asked = questions
        .into_iter()
        .filter(|question| can_solve(position.variant) && (goal == Goal::Either || question.0 != turn));
    let mut solvers: Vec<Solver> = asked.map(|(attacker, attack)| Solver::new(position, attacker, attack)).collect();
    let mut spent = 0;
    while !solvers.is_empty() && !budget.is_spent(spent) {
        for place in 0..solvers.len() {
            let before = solvers[place].graph.field.nodes;
            if let Some(proof) = solvers[place].work(TURN.min(budget.nodes.saturating_sub(spent)), budget) {
                return Some((proof, solvers.swap_remove(place)));
            }
            spent += solvers[place].graph.field.nodes - before;
        }
        solvers.retain(|solver| !solver.is_refuted);
    }
    None
}
