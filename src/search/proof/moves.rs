//! The moves that a proof has to consider, and a guess at the work that each leads to.

use super::fours::{Effort, spoilers};
use super::graph::{Attack, Graph};
use super::graph::{Edge, Node, NodeId, Numbers, Postponed};
use super::threat_board::{Spot, Spots, ThreatBoard};
use crate::game::{Color, Threat};

/// A move that builds less seldom threatens a win by fours.
const LEAST_PROMISE: i32 = 4;

/// How much a stone would build on its four lines.
pub(super) fn promise(board: &ThreatBoard, spot: Spot, color: Color) -> i32 {
    const WORTHS: [i32; Threat::COUNT] = {
        let mut worths = [0; Threat::COUNT];
        worths[Threat::Two as usize] = 1;
        worths[Threat::OpenTwo as usize] = LEAST_PROMISE;
        worths[Threat::Three as usize] = 5;
        worths[Threat::OpenThree as usize] = 9;
        // A four is less than an open three, because it uses up what it is made of.
        worths[Threat::Four as usize] = 7;
        worths[Threat::OpenFour as usize] = 7;
        worths
    };
    board
        .threats(spot, color)
        .iter()
        .map(|&threat| WORTHS[threat as usize])
        .sum()
}

impl Graph {
    /// The node of the stones on the board, made if it is new.
    pub fn node(&mut self, turn: Color) -> NodeId {
        let key = self.board.key ^ u128::from(turn == self.attacker);
        if let Some(&id) = self.ids.get(&key) {
            return id as NodeId;
        }
        let node = if turn == self.attacker {
            self.attacking_node()
        } else {
            self.defending_node(Effort::USUAL)
        };
        self.ids.insert(key, self.nodes.len() as u32);
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// A node with an edge for each of `moves` that `color` may play.
    pub fn branching(
        &mut self,
        color: Color,
        moves: impl IntoIterator<Item = (Spot, u16)>,
        fours: Vec<Spot>,
    ) -> Node {
        let first = self.edges.len() as u32;
        let legal = moves
            .into_iter()
            .filter(|&(spot, _)| !self.board.is_foul(spot, color));
        self.edges
            .extend(legal.map(|(spot, cost)| Edge::new(spot, cost)));
        let numbers = Numbers {
            proof: 1,
            disproof: 1,
        };
        Node {
            numbers,
            postponed: None,
            work: 0,
            edges: first..self.edges.len() as u32,
            plies: 2 * fours.len() as u16 + 2,
            fours: fours.into(),
        }
    }

    fn attacking_node(&mut self) -> Node {
        let attacker = self.attacker;
        let counters = self.board.fives(!self.attacker);
        let effort = match self.attack {
            Attack::Fours => Effort::GLANCE,
            Attack::Threats => Effort::USUAL,
        };
        if !self.board.fives(attacker).is_empty() {
            return Node::settled(Numbers::PROVEN, Vec::new(), 1);
        } else if counters.len() > 1 {
            return Node::refuted();
        } else if let Some(fours) = self.own_fours.find(&mut self.board, effort) {
            let plies = 2 * fours.len() + 1;
            return Node::settled(Numbers::PROVEN, fours, plies);
        } else if !counters.is_empty() {
            return self.branching(
                attacker,
                counters.into_iter().map(|block| (block, 1)),
                Vec::new(),
            );
        }
        self.board.nodes += 4;
        if self.attack == Attack::Fours {
            // Equal costs make the search go depth first, which suits long chains.
            let fours = self.board.fours(attacker).into_iter();
            return self.branching(attacker, fours.map(|four| (four, 1)), Vec::new());
        }
        let moves = self.promising_moves();
        Node {
            postponed: Some(Postponed::PlainMoves),
            ..self.branching(attacker, moves, Vec::new())
        }
    }

    /// The attacker's moves with their costs. The figures are those that proved the most puzzles.
    fn promising_moves(&self) -> Vec<(Spot, u16)> {
        let attacker = self.attacker;
        let board = &self.board;
        let remembered = self.memory.recall(board);
        let last = board.recent(1);
        let last_lines = last.map(|last| board.lines(last));
        // A four that the next move does not build on was most likely wasted. A taken point keeps
        // the threats that it had.
        let after_four =
            last.is_some_and(|last| board.threats(last, attacker).contains(&Threat::Four));
        let cost_apart = if after_four { 19 } else { 3 };
        let costed = |spot: Spot| {
            if let Some(rank) = remembered.iter().position(|&known| known == Some(spot)) {
                return Some((spot, if rank == 0 { 1 } else { 3 }));
            }
            let built = promise(board, spot, attacker);
            if built < LEAST_PROMISE {
                return None;
            }
            let spoiled = promise(board, spot, !attacker);
            let mut cost = 2 + (32 - 2 * built - spoiled / 4).max(0) + board.depth() as i32 / 2;
            if last_lines.is_some_and(|lines| !lines.contains(spot)) {
                cost += cost_apart;
            }
            Some((spot, cost as u16))
        };
        board.empty.into_iter().filter_map(costed).collect()
    }

    pub fn defending_node(&mut self, effort: Effort) -> Node {
        let attacker = self.attacker;
        let fives = self.board.fives(self.attacker);
        if !self.board.fives(!attacker).is_empty() || self.board.empty.is_empty() {
            return Node::refuted();
        } else if !fives.is_empty() {
            let blocks = if fives.len() == 1 {
                fives
            } else {
                Spots::EMPTY
            };
            return self.branching(
                !attacker,
                blocks.into_iter().map(|block| (block, 1)),
                Vec::new(),
            );
        }
        if self.attack == Attack::Fours {
            return Node::refuted();
        }
        let Some(fours) = self.own_fours.find_short(&mut self.board, effort) else {
            return self.unthreatened_node(effort);
        };
        let Some(defences) = spoilers(&mut self.board, &fours, attacker) else {
            return Node::refuted();
        };
        if self
            .counter_fours
            .find(&mut self.board, Effort::USUAL)
            .is_some()
        {
            return Node::refuted();
        }
        self.node_with_defences(defences, fours)
    }

    /// The likeliest defences come first, since one that holds saves the rest. Fours come last:
    /// most only delay, and what beat the other defences then wins again.
    pub fn node_with_defences(&mut self, spots: Spots, fours: Vec<Spot>) -> Node {
        let attacker = self.attacker;
        let board = &self.board;
        let counters = board.fours(!attacker);
        let mut moves: Vec<(Spot, u16)> = spots.into_iter().map(|spot| (spot, 1)).collect();
        moves.sort_by_cached_key(|&(spot, _)| {
            (
                counters.contains(spot),
                -promise(board, spot, attacker) - promise(board, spot, !attacker),
            )
        });
        self.branching(!attacker, moves, fours)
    }

    /// The defender is to move, and a look with this `effort` has found no threat.
    fn unthreatened_node(&self, effort: Effort) -> Node {
        let postponed = match effort.raised() {
            Some(raised) if self.own_fours.was_cut => Postponed::Threat(raised),
            _ if self.board.last_blocked_a_four() => Postponed::FreeMoves,
            _ => return Node::refuted(),
        };
        let numbers = Numbers {
            proof: postponed.cost(self.board.depth()),
            disproof: 1,
        };
        Node {
            postponed: Some(postponed),
            ..Node::settled(numbers, Vec::new(), 0)
        }
    }
}
