//! The line that shows a proof, without the fours that add nothing to it.

use super::budget::Limits;
use super::fours::spoilers;
use super::graph::Graph;
use super::graph::{NodeId, Numbers};
use super::threat_board::{Spot, point};
use crate::game::Color;

/// The work that may go into proving that one move wins without the fours before it, and into all
/// such tries in a line. It comes on top of the budget.
const SHORTCUT_NODES: u64 = 3000;
const LINE_NODES: u64 = 20_000;

/// The attacker's moves from a node on, for as long as each is a four, and the one after them.
struct Run {
    moves: Vec<Spot>,
    /// Whether the fours alone win.
    is_to_the_end: bool,
}

impl Graph {
    /// The quickest win that was found, against the longest real defence, down to the five.
    pub fn line(&mut self, root: NodeId, mut turn: Color, limits: Limits<'_>) -> Vec<Spot> {
        let limits = limits.with_nodes(self.board.nodes + LINE_NODES);
        let mut id = root;
        let mut line = Vec::new();
        let fours = loop {
            let next = if turn != self.attacker {
                self.longest_real_defence(id)
            } else {
                self.look_for_shortcut(id, limits);
                let run = self.run_of_fours(id);
                if run.is_to_the_end {
                    break run.moves;
                }
                self.principal_child(id, true)
            };
            let Some((spot, child)) = next else {
                break self.nodes[id].fours.to_vec();
            };
            self.board.put(spot, turn);
            line.push(spot);
            id = child;
            turn = !turn;
        };
        line.extend(self.finish(fours, turn));
        self.board.return_to(0);
        line
    }

    fn run_of_fours(&mut self, mut id: NodeId) -> Run {
        let attacker = self.attacker;
        let depth = self.board.depth();
        let mut moves = Vec::new();
        let is_to_the_end = loop {
            let Some((spot, child)) = self.principal_child(id, true) else {
                moves.extend(&self.nodes[id].fours);
                break true;
            };
            moves.push(spot);
            self.board.put(spot, attacker);
            if self.board.fives(attacker).is_empty() {
                break false;
            }
            let Some((block, next)) = self.principal_child(child, false) else {
                break true;
            };
            self.board.put(block, !attacker);
            id = next;
        };
        self.board.return_to(depth);
        Run {
            moves,
            is_to_the_end,
        }
    }

    /// Where the attack opens with fours, tries to prove the later moves without them.
    fn look_for_shortcut(&mut self, id: NodeId, limits: Limits<'_>) {
        let run = self.run_of_fours(id);
        if run.is_to_the_end {
            return;
        }
        for &later in run.moves[1..].iter().rev() {
            if limits.are_reached(self.board.nodes) {
                return;
            }
            let mut edges = self.nodes[id].edges.clone().map(|edge| edge as usize);
            if let Some(edge) = edges.find(|&edge| Spot::from(self.edges[edge].spot) == later) {
                let limits = limits.with_nodes(self.board.nodes + SHORTCUT_NODES);
                self.follow(edge, self.attacker, Numbers::UNLIMITED, limits);
            }
        }
    }

    fn longest_real_defence(&mut self, id: NodeId) -> Option<(Spot, NodeId)> {
        let mut defences: Vec<(Spot, NodeId)> = self.children(id).collect();
        defences.sort_by_key(|&(_, child)| !self.nodes[child].plies);
        let defender = !self.attacker;
        let has_only_fours =
            (self.board.legal_moves(defender) - self.board.fours(defender)).is_empty();
        defences
            .into_iter()
            .find(|&(spot, _)| has_only_fours || !self.only_delays(id, spot))
    }

    /// Whether a defence is a four after whose block the same threat stands.
    fn only_delays(&mut self, id: NodeId, defence: Spot) -> bool {
        let attacker = self.attacker;
        let depth = self.board.depth();
        self.board.put(defence, !attacker);
        let block = self.board.fives(!attacker).into_iter().next();
        let only_delays = block.is_some_and(|block| {
            self.board.put(block, attacker);
            spoilers(&mut self.board, &self.nodes[id].fours, attacker).is_some()
        });
        self.board.return_to(depth);
        only_delays
    }

    /// Plays the attacker's `fours` out, down to the five, or until the defender has no move.
    fn finish(&mut self, fours: Vec<Spot>, turn: Color) -> Vec<Spot> {
        let attacker = self.attacker;
        let mut line = Vec::new();
        if turn != attacker {
            let Some(defence) = self.defend_in_vain(fours.first().copied()) else {
                return line;
            };
            line.push(defence);
        }
        for four in self.without_needless(fours) {
            if !self.board.fives(attacker).is_empty() {
                break;
            }
            self.board.put(four, attacker);
            line.push(four);
            let Some(defence) = self.defend_in_vain(None) else {
                return line;
            };
            line.push(defence);
        }
        line.extend(self.board.fives(attacker).into_iter().next());
        line
    }

    fn without_needless(&mut self, mut fours: Vec<Spot>) -> Vec<Spot> {
        loop {
            let length = fours.len();
            // From the end, since a needless four may be made of an earlier one.
            for place in (0..length).rev() {
                let four = fours.remove(place);
                if spoilers(&mut self.board, &fours, self.attacker).is_none() {
                    fours.insert(place, four);
                }
            }
            if fours.len() == length {
                return fours;
            }
        }
    }

    /// Blocks the five on offer. With the block forbidden or no defence left, any move loses, and
    /// one near the five or the `next_four` reads best.
    fn defend_in_vain(&mut self, next_four: Option<Spot>) -> Option<Spot> {
        let defender = !self.attacker;
        let five = self.board.fives(self.attacker).into_iter().next();
        let target = five.or(next_four).map(point);
        let counters = self.board.fours(defender);
        let moves = self.board.legal_moves(defender).into_iter();
        let spot = moves.min_by_key(|&spot| {
            let distance = target.map(|target| target.distance(point(spot)));
            (five.is_none() && counters.contains(spot), distance)
        })?;
        self.board.put(spot, defender);
        Some(spot)
    }
}
