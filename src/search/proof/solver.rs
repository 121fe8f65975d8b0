//! One question about one position: does the attacker win it, whoever is to move?

use super::graph::{Attack, Edge, Graph, NodeId, Numbers};
use super::{Proof, Verdict};
use crate::game::{Color, Position};
use crate::search::budget::Limits;
use crate::search::threats::point;

/// Questions take turns of so many nodes.
pub(super) const TURN: u64 = 4000;

pub(super) struct Solver {
    pub graph: Graph,
    turn: Color,
    pub root: NodeId,
    /// Where the defender is to move and faces no threat of fours: the same stones with the
    /// attacker to move. That win comes first, and then one after every single move.
    after_pass: Option<NodeId>,
    /// Where the last turn ended.
    proof_number: u32,
    pub has_given_up: bool,
}

impl Solver {
    pub fn new(
        position: &Position,
        attacker: Color,
        attack: Attack,
        horizon: Option<usize>,
    ) -> Solver {
        let mut graph = Graph {
            horizon,
            ..Graph::new(position, attacker, attack)
        };
        let turn = position.turn;
        let mut root = graph.node(turn);
        let mut after_pass = None;
        let is_unthreatened =
            graph.nodes[root].numbers == Numbers::REFUTED || graph.nodes[root].postponed.is_some();
        if turn != attacker && is_unthreatened && graph.board.fives(turn).is_empty() {
            let moves = graph
                .ranked(graph.board.empty, turn)
                .into_iter()
                .map(|(spot, _)| Edge::new(spot, 1));
            let wide = graph.branching(turn, moves, Vec::new());
            graph.nodes.push(wide);
            root = graph.nodes.len() - 1;
            after_pass = Some(graph.node(attacker));
        }
        Solver {
            proof_number: graph.nodes[root].numbers.proof,
            graph,
            turn,
            root,
            after_pass,
            has_given_up: false,
        }
    }

    /// The question with the least goes next: one that has had little work, and looks near a proof.
    pub fn burden(&self) -> u64 {
        /// A search by fours alone keeps its proof number at 1, however far it has to go.
        const FOURS_WEIGHT: u64 = 30;
        /// Having the move makes a win likelier than a loss.
        const LOSS_FACTOR: u64 = 3;
        let weight = match self.graph.attack {
            _ if self.proof_number == 0 => 0,
            Attack::Fours => FOURS_WEIGHT,
            Attack::Threats if self.turn == self.graph.attacker => self.proof_number.into(),
            Attack::Threats => LOSS_FACTOR * u64::from(self.proof_number),
        };
        self.graph.board.nodes.saturating_mul(weight)
    }

    /// Goes on until it has put `nodes` more stones, or the other `limits` are reached. It adds its
    /// work to what is `spent`, and counts a little for a turn that ends at once.
    pub fn work(&mut self, nodes: u64, limits: Limits<'_>, spent: &mut u64) -> Option<Proof> {
        const LEAST_WORK: u64 = 100;
        let before = self.graph.board.nodes;
        let limits = limits.with_nodes(self.graph.board.nodes.saturating_add(nodes));
        let numbers = match self.after_pass {
            None => self.graph.settle(self.root, self.turn, limits),
            Some(after_pass) => self.try_every_move(after_pass, limits),
        };
        *spent += (self.graph.board.nodes - before).max(LEAST_WORK);
        self.proof_number = numbers.proof;
        self.has_given_up = numbers.disproof == 0 || self.graph.is_full();
        if numbers.proof != 0 {
            return None;
        }
        let verdict = if self.turn == self.graph.attacker {
            Verdict::Win
        } else {
            Verdict::Loss
        };
        let line = self.graph.line(self.root, self.turn);
        Some(Proof {
            verdict,
            line: line.into_iter().map(point).collect(),
        })
    }

    fn try_every_move(&mut self, after_pass: NodeId, limits: Limits<'_>) -> Numbers {
        let mut numbers = self.graph.settle(after_pass, !self.turn, limits);
        for edge in self.graph.nodes[self.root].edges.clone() {
            if numbers.proof == 0 {
                numbers = self
                    .graph
                    .follow(edge as usize, self.turn, Numbers::UNLIMITED, limits);
            }
        }
        if numbers.proof == 0 {
            self.graph.note_proof(self.root, false);
        }
        numbers
    }
}
