//! Work that a node puts off until its likelier moves have had their turn.

use super::graph::{Edge, Graph, Node, NodeId, Postponed};
use super::moves::cost_of_rank;
use crate::search::threats::{Effort, Spot, Spots};

/// The attacker's plain moves wait no longer than this. Beside so much work, they cost little.
const MOST_WORK_BEFORE: u32 = 30_000;

impl Graph {
    pub fn note_work(&mut self, id: NodeId, stones: u64) {
        let node = &mut self.nodes[id];
        node.work = node.work.saturating_add(stones as u32);
        if node.work > MOST_WORK_BEFORE {
            self.take_up(id);
        }
    }

    /// The node's stones must be on the board.
    pub fn take_up(&mut self, id: NodeId) {
        match self.nodes[id].postponed.take() {
            Some(Postponed::PlainMoves) => self.add_plain_moves(id),
            Some(Postponed::Threat(effort)) => self.nodes[id] = self.defending_node(effort),
            Some(Postponed::FreeMoves) => self.nodes[id] = self.free_defender_node(),
            None => {}
        }
    }

    fn add_plain_moves(&mut self, id: NodeId) {
        let old = self.nodes[id].edges.clone();
        let old = old.start as usize..old.end as usize;
        let known: Spots = self.edges[old.clone()]
            .iter()
            .map(|edge| Spot::from(edge.spot))
            .collect();
        let moves = self
            .ranked(self.board.empty - known, self.attacker)
            .into_iter();
        let moves = moves.map(|(spot, gap)| Edge::new(spot, 1 + cost_of_rank(gap)));
        // A node's edges lie together, so the old ones move to where the new ones will be.
        let first = self.edges.len() as u32;
        self.edges.extend_from_within(old);
        let added = self.branching(self.attacker, moves, Vec::new()).edges;
        self.nodes[id].edges = first..added.end;
    }

    fn free_defender_node(&mut self) -> Node {
        let counter_win = self.counter_fours.find(&mut self.board, Effort::USUAL);
        let moves = self.board.legal_moves(!self.attacker);
        if counter_win.is_some() || moves.is_empty() {
            return Node::refuted();
        }
        self.board.nodes += 4;
        self.node_with_defences(moves, Vec::new())
    }
}
