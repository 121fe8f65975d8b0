//! The line that shows a proof, without the fours that add nothing to it.

use rustc_hash::FxHashMap;

use super::graph::{Graph, NodeId};
use crate::game::Color;
use crate::search::threats::{Spot, point, spoilers};

/// How a proven node goes on. Without a move, its fours win.
#[derive(Clone, Copy)]
struct Sequel {
    next: Option<(Spot, NodeId)>,
    plies: usize,
}

impl Graph {
    /// The quickest win that was found, against the longest real defence, down to the five.
    pub fn line(&mut self, root: NodeId, mut turn: Color) -> Vec<Spot> {
        let mut sequels = FxHashMap::default();
        self.measure(root, turn, &mut sequels);
        let mut id = root;
        let mut line = Vec::new();
        while let Some((spot, child)) = sequels[&id].next {
            self.board.put(spot, turn);
            line.push(spot);
            id = child;
            turn = !turn;
        }
        let attacker = self.attacker;
        // The last fours may have come from several nodes, and not all be needed.
        let mut fours = self.nodes[id].fours.to_vec();
        while let Some(four) = line.len().checked_sub(1 + usize::from(turn == attacker)) {
            self.board.return_to(four);
            fours.insert(0, line[four]);
            if spoilers(&mut self.board, &fours, attacker).is_none() {
                fours.remove(0);
                for (&spot, color) in line[four..].iter().zip([attacker, !attacker]) {
                    self.board.put(spot, color);
                }
                break;
            }
            line.truncate(four);
            turn = attacker;
        }
        line.extend(self.finish(fours, turn));
        self.board.return_to(0);
        line
    }

    /// The plies of the line from a proven node, whose stones are on the board.
    fn measure(&mut self, id: NodeId, turn: Color, known: &mut FxHashMap<NodeId, Sequel>) -> usize {
        if let Some(sequel) = known.get(&id) {
            return sequel.plies;
        }
        let is_attacker = turn == self.attacker;
        let depth = self.board.depth();
        let mut best: Option<Sequel> = None;
        for (spot, child) in self.children(id).collect::<Vec<_>>() {
            if self.nodes[child].numbers.proof != 0 || (!is_attacker && self.only_delays(id, spot))
            {
                continue;
            }
            self.board.put(spot, turn);
            let plies = 1 + self.measure(child, !turn, known);
            self.board.return_to(depth);
            if best.is_none_or(|best| {
                if is_attacker {
                    plies < best.plies
                } else {
                    plies > best.plies
                }
            }) {
                best = Some(Sequel {
                    next: Some((spot, child)),
                    plies,
                });
            }
        }
        let sequel = best.unwrap_or_else(|| {
            let fours = self.without_needless(self.nodes[id].fours.to_vec());
            Sequel {
                next: None,
                plies: 2 * fours.len() + 1 + usize::from(!is_attacker),
            }
        });
        known.insert(id, sequel);
        sequel.plies
    }

    /// Whether a defence is a four after whose block the same threat stands.
    fn only_delays(&mut self, id: NodeId, defence: Spot) -> bool {
        let attacker = self.attacker;
        let counters = self.board.fours(!attacker);
        // Where only fours are legal, one of them must be shown.
        if !counters.contains(defence) || (self.board.legal_moves(!attacker) - counters).is_empty()
        {
            return false;
        }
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
        let block = self.board.blocks(defender).map(|blocks| blocks.0);
        let target = block.or(five).or(next_four).map(point);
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
