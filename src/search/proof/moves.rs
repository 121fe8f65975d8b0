//! The moves that a proof has to consider, and a guess at the work that each leads to.

use super::graph::{Attack, Edge, Graph, Node, NodeId, Numbers, Postponed};
use crate::game::{Color, Threat};
use crate::search::network::UNIT;
use crate::search::threats::{Effort, Spot, Spots, ThreatBoard, spoilers};

/// A move that builds less seldom threatens a win by fours. It waits, unless the network ranks it
/// within the gap.
const LEAST_PROMISE: i32 = 4;
const LIKELY_GAP: i32 = 6 * UNIT;
/// A position that the network values lower looks so much the harder to prove.
const AS_GOOD_AS_WON: i32 = 6 * UNIT;

/// How much a stone would build on its four lines.
fn promise(board: &ThreatBoard, spot: Spot, color: Color) -> i32 {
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

/// For a move that the network ranks `gap` below the best.
pub(super) fn cost_of_rank(gap: i32) -> i32 {
    2 * gap.min(20 * UNIT) / UNIT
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
        moves: impl IntoIterator<Item = Edge>,
        fours: Vec<Spot>,
    ) -> Node {
        let first = self.edges.len() as u32;
        let legal = moves
            .into_iter()
            .filter(|edge| !self.board.is_foul(edge.spot.into(), color));
        self.edges.extend(legal);
        let numbers = Numbers {
            proof: 1,
            disproof: 1,
        };
        Node {
            numbers,
            postponed: None,
            work: 0,
            edges: first..self.edges.len() as u32,
            fours: fours.into(),
        }
    }

    /// Those of the other player's five.
    fn blocks(&mut self, turn: Color) -> Vec<Edge> {
        let blocks = self.board.blocks(turn).into_iter();
        let all = blocks.flat_map(|(block, other)| [block].into_iter().chain(other));
        all.map(|block| Edge::new(block, 1)).collect()
    }

    fn attacking_node(&mut self) -> Node {
        let attacker = self.attacker;
        let counters = self.board.fives(!self.attacker);
        let blocks = if counters.is_empty() {
            Vec::new()
        } else {
            self.blocks(attacker)
        };
        let effort = match self.attack {
            Attack::Fours => Effort::GLANCE,
            Attack::Threats => Effort::OWN_WIN,
        };
        let left = self.plies_left();
        if !self.board.fives(attacker).is_empty() {
            return Node::settled(Numbers::PROVEN, Vec::new());
        } else if !counters.is_empty() && blocks.is_empty() {
            return Node::refuted();
        } else if left >= 3
            && let Some(fours) = self.own_fours.find(&mut self.board, effort.within(left))
        {
            return Node::settled(Numbers::PROVEN, fours);
        } else if !counters.is_empty() {
            return self.branching(attacker, blocks, Vec::new());
        } else if left < 5 {
            return Node::refuted();
        }
        self.board.nodes += 4;
        if self.attack == Attack::Fours {
            // Equal guesses make the search go depth first, which suits long chains.
            let fours = self.board.fours(attacker).into_iter();
            return self.branching(attacker, fours.map(|four| Edge::new(four, 1)), Vec::new());
        }
        let moves = self.promising_moves();
        Node {
            postponed: Some(Postponed::PlainMoves),
            ..self.branching(attacker, moves, Vec::new())
        }
    }

    /// Each move with how far the network ranks it below the best, which comes first. Where there
    /// is no network, what it builds and spoils stands in.
    pub fn ranked(&mut self, spots: Spots, turn: Color) -> Vec<(Spot, i32)> {
        let board = &self.board;
        let mut moves = Vec::with_capacity(spots.len() as usize);
        match &mut self.network {
            Some(network) => network.rank(board.stones(), turn, spots.into_iter(), |spot, rank| {
                moves.push((spot, -rank))
            }),
            None => moves.extend(spots.into_iter().map(|spot| {
                (
                    spot,
                    -(2 * promise(board, spot, turn) + promise(board, spot, !turn)) * UNIT / 8,
                )
            })),
        }
        self.board.nodes += 8;
        moves.sort_by_key(|&(_, gap)| gap);
        let best = moves.first().map_or(0, |best| best.1);
        moves
            .into_iter()
            .map(|(spot, gap)| (spot, gap - best))
            .collect()
    }

    /// The figures are those that proved the most wins.
    fn promising_moves(&mut self) -> Vec<Edge> {
        let attacker = self.attacker;
        let ranked = self.ranked(self.board.empty, attacker);
        let board = &self.board;
        let value = self.network.as_mut().map_or(AS_GOOD_AS_WON, |network| {
            network.value(board.stones(), attacker)
        });
        let doubt = (AS_GOOD_AS_WON - value).clamp(0, 2 * AS_GOOD_AS_WON);
        let least_guess = 2 + 6 * doubt / UNIT + board.depth() as i32;
        let remembered = self.memory.recall(board);
        let last_lines = board.recent(1).map(|last| board.lines(last));
        // A four that the next move does not build on was most likely wasted.
        let for_being_apart = if board.last_blocked_a_four() { 12 } else { 3 };
        let mut edges = Vec::new();
        let mut drawbacks = Vec::new();
        for (spot, gap) in ranked {
            let built = promise(board, spot, attacker);
            if let Some(rank) = remembered.iter().position(|&known| known == Some(spot)) {
                edges.push(Edge::new(spot, if rank == 0 { 1 } else { 8 }));
            } else if built >= LEAST_PROMISE || gap <= LIKELY_GAP {
                let is_apart = last_lines.is_some_and(|lines| !lines.contains(spot));
                let drawback =
                    (16 - built).max(0) + cost_of_rank(gap) + for_being_apart * i32::from(is_apart);
                drawbacks.push((spot, drawback));
            }
        }
        let least = drawbacks.iter().map(|&(_, drawback)| drawback).min();
        edges.extend(drawbacks.into_iter().map(|(spot, drawback)| Edge {
            cost: (3 * (drawback - least.unwrap_or(0)) / 4) as u8,
            ..Edge::new(spot, least_guess + drawback)
        }));
        edges
    }

    pub fn defending_node(&mut self, effort: Effort) -> Node {
        let attacker = self.attacker;
        let fives = self.board.fives(self.attacker);
        if !self.board.fives(!attacker).is_empty() || self.board.empty.is_empty() {
            return Node::refuted();
        } else if !fives.is_empty() {
            let blocks = self.blocks(!attacker);
            return self.branching(!attacker, blocks, Vec::new());
        }
        let left = self.plies_left();
        if self.attack == Attack::Fours || left < 4 {
            return Node::refuted();
        }
        let Some(fours) = self
            .own_fours
            .find_short(&mut self.board, effort.within(left - 1))
        else {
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

    /// The likeliest defences come first, since one that holds saves the rest. Fours come later:
    /// most only delay, and what beat the other defences then wins again.
    pub fn node_with_defences(&mut self, spots: Spots, fours: Vec<Spot>) -> Node {
        let attacker = self.attacker;
        let counters = self.board.fours(!attacker);
        let mut moves = self.ranked(spots, !attacker);
        moves.sort_by_key(|&(spot, gap)| gap + 2 * UNIT * i32::from(counters.contains(spot)));
        let moves = moves.into_iter().map(|(spot, _)| Edge::new(spot, 1));
        self.branching(!attacker, moves, fours)
    }

    /// The defender is to move, and a look with this `effort` has found no threat.
    fn unthreatened_node(&self, effort: Effort) -> Node {
        let postponed = match effort.raised() {
            Some(raised) if self.own_fours.was_cut && self.horizon.is_none() => {
                Postponed::Threat(raised)
            }
            _ if self.board.last_blocked_a_four() => Postponed::FreeMoves,
            _ => return Node::refuted(),
        };
        let numbers = Numbers {
            proof: postponed.cost(self.board.depth()),
            disproof: 1,
        };
        Node {
            postponed: Some(postponed),
            ..Node::settled(numbers, Vec::new())
        }
    }
}
