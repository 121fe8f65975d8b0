//! One question about one position: does the attacker win it, whoever is to move?

use super::field::{Spot, point};
use super::graph::{Attack, Graph, NodeId, Numbers};
use super::moves::promise;
use super::{Budget, Proof, Verdict};
use crate::game::{Color, Position};

pub(super) struct Solver {
    pub graph: Graph,
    turn: Color,
    pub root: NodeId,
    /// Where the defender is to move and faces no threat of fours: the same stones with the
    /// attacker to move. That win comes first, and then one after every single move.
    after_pass: Option<NodeId>,
    pub is_refuted: bool,
}

impl Solver {
    pub fn new(position: &Position, attacker: Color, attack: Attack) -> Solver {
        let (mut graph, turn) = (Graph::new(position, attacker, attack), position.turn);
        let (mut root, mut after_pass) = (graph.node(turn), None);
        if turn != attacker && graph.nodes[root].numbers == Numbers::REFUTED && graph.field.fives(turn).is_empty() {
            let field = &graph.field;
            let mut moves: Vec<(Spot, u16)> = field.empty.into_iter().map(|spot| (spot, 1)).collect();
            moves.sort_by_key(|&(spot, _)| -2 * promise(field, spot, attacker) - promise(field, spot, turn));
            let wide = graph.branching(turn, moves, Vec::new());
            graph.nodes.push(wide);
            root = graph.nodes.len() - 1;
            after_pass = Some(graph.node(attacker));
        }
        Solver { graph, turn, root, after_pass, is_refuted: false }
    }

    /// Goes on until it has put `nodes` more stones, or `budget` is over.
    pub fn work(&mut self, nodes: u64, budget: Budget) -> Option<Proof> {
        let budget = Budget { nodes: self.graph.field.nodes.saturating_add(nodes), ..budget };
        let numbers = match self.after_pass {
            None => self.graph.settle(self.root, self.turn, budget),
            Some(after_pass) => self.try_every_move(after_pass, budget),
        };
        self.is_refuted = numbers.disproof == 0 || self.graph.is_spent(Budget { nodes: u64::MAX, ..budget });
        let verdict = if self.turn == self.graph.attacker { Verdict::Win } else { Verdict::Loss };
        (numbers.proof == 0).then(|| Proof { verdict, line: self.line().into_iter().map(point).collect() })
    }

    fn try_every_move(&mut self, after_pass: NodeId, budget: Budget) -> Numbers {
        let mut numbers = self.graph.settle(after_pass, !self.turn, budget);
        for edge in self.graph.nodes[self.root].edges.clone() {
            if numbers.proof == 0 {
                numbers = self.graph.follow(edge as usize, self.turn, None, budget);
            }
        }
        if numbers.proof == 0 {
            self.graph.note_proof(self.root, false);
        }
        numbers
    }

    /// The quickest win that was found, against the longest defence, down to the five.
    fn line(&mut self) -> Vec<Spot> {
        let (attacker, mut turn, mut id, mut line) = (self.graph.attacker, self.turn, self.root, Vec::new());
        while let Some((spot, child)) = self.graph.principal_child(id, turn == attacker) {
            self.graph.field.put(spot, turn);
            line.push(spot);
            (id, turn) = (child, !turn);
        }
        let (field, mut fours) = (&mut self.graph.field, self.graph.nodes[id].fours.iter().copied());
        loop {
            let five = field.fives(attacker).into_iter().next();
            let next = if turn == attacker {
                five.or_else(|| fours.next())
            } else {
                // With the blocks forbidden or no defence left, any move loses; a near one reads best.
                let target = five.or(fours.clone().next()).map(point);
                let mut moves: Vec<Spot> = field.empty.into_iter().collect();
                moves.sort_by_key(|&spot| target.map(|target| target.distance(point(spot))));
                moves.into_iter().find(|&spot| !field.is_foul(spot, turn))
            };
            line.extend(next);
            match next {
                Some(spot) if turn != attacker || five.is_none() => field.put(spot, turn),
                _ => break,
            }
            turn = !turn;
        }
        field.return_to(0);
        line
    }
}
