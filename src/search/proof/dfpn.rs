//! Depth-first proof-number search, with guesses for new nodes and costs for edges (df-pn+).

use super::graph::{Attack, Graph, INFINITE, NodeId, Numbers, UNVISITED};
use crate::game::Color;
use crate::search::budget::Limits;

/// What a node's edges add up to, and where to go on.
struct Prospects {
    numbers: Numbers,
    /// The edge to follow. Without one, the node's postponed work is next.
    edge: Option<usize>,
    /// The child's bounds: beyond them, the node exceeds its own or another edge is better.
    edge_bounds: Numbers,
}

impl Prospects {
    fn without_edge(numbers: Numbers) -> Prospects {
        Prospects {
            numbers,
            edge: None,
            edge_bounds: numbers,
        }
    }
}

impl Graph {
    /// Works on a node until it is settled or a limit is reached.
    pub fn settle(&mut self, id: NodeId, turn: Color, limits: Limits<'_>) -> Numbers {
        self.search(id, turn, Numbers::UNLIMITED, limits);
        self.nodes[id].numbers
    }

    /// Plays along an edge and works on its child until its numbers reach `bounds`.
    pub fn follow(
        &mut self,
        edge: usize,
        turn: Color,
        bounds: Numbers,
        limits: Limits<'_>,
    ) -> Numbers {
        let depth = self.board.depth();
        self.board.put(self.edges[edge].spot.into(), turn);
        if self.edges[edge].child == UNVISITED {
            self.edges[edge].child = self.node(!turn) as u32;
        }
        let child = self.edges[edge].child as NodeId;
        self.search(child, !turn, bounds, limits);
        self.board.return_to(depth);
        self.nodes[child].numbers
    }

    fn search(&mut self, id: NodeId, turn: Color, bounds: Numbers, limits: Limits<'_>) {
        let is_attacker = turn == self.attacker;
        while self.nodes[id].numbers.proof != 0 && self.nodes[id].numbers.disproof != 0 {
            let prospects = if is_attacker {
                self.attacker_prospects(id, bounds)
            } else {
                self.defender_prospects(id, bounds)
            };
            let numbers = prospects.numbers;
            self.nodes[id].numbers = numbers;
            if numbers.proof == 0 {
                self.note_proof(id, is_attacker);
            }
            if numbers.proof >= bounds.proof
                || numbers.disproof >= bounds.disproof
                || self.is_full()
                || limits.are_reached(self.board.nodes)
            {
                return;
            }
            if let Some(edge) = prospects.edge {
                let before = self.board.nodes;
                self.follow(edge, turn, prospects.edge_bounds, limits);
                self.note_work(id, self.board.nodes - before);
            } else {
                self.take_up(id);
            }
        }
    }

    fn edge_numbers(&self, edge: usize) -> Numbers {
        let edge = self.edges[edge];
        let guess = Numbers {
            proof: edge.guess.into(),
            disproof: 1,
        };
        let child = self.nodes.get(edge.child as usize);
        child.map_or(guess, |child| child.numbers)
    }

    /// What the attacker adds to an open child's proof number. That number can stay low through any
    /// amount of work, as in a sea of fours, so the work counts too.
    fn edge_cost(&self, edge: usize) -> u32 {
        const WORK_PER_COST: u32 = 8000;
        let edge = self.edges[edge];
        let child = self.nodes.get(edge.child as usize);
        // A search by fours alone must stay depth first.
        let work = child
            .filter(|_| self.attack == Attack::Threats)
            .map_or(0, |child| child.work);
        u32::from(edge.cost) + work / WORK_PER_COST
    }

    /// The attacker goes on where a proof looks nearest.
    fn attacker_prospects(&self, id: NodeId, bounds: Numbers) -> Prospects {
        let mut edge = None;
        let mut best = match self.nodes[id].postponed {
            Some(postponed) => Numbers {
                proof: postponed.cost(self.board.depth()),
                disproof: 1,
            },
            None => Numbers::REFUTED,
        };
        let mut second_proof = INFINITE;
        let mut disproof = best.disproof;
        for place in self.nodes[id].edges.clone() {
            let mut numbers = self.edge_numbers(place as usize);
            if numbers.proof != 0 && numbers.disproof != 0 {
                numbers.proof = (numbers.proof + self.edge_cost(place as usize)).min(INFINITE - 1);
            }
            disproof = (disproof + numbers.disproof).min(INFINITE - 1);
            second_proof = second_proof.min(numbers.proof.max(best.proof));
            if numbers.proof < best.proof {
                best = numbers;
                edge = Some(place as usize);
            }
        }
        if best.proof == 0 {
            return Prospects::without_edge(Numbers::PROVEN);
        }
        // Going somewhat past the second best saves switching back and forth.
        let proof_bound = bounds.proof.min(second_proof + second_proof / 20 + 1);
        let cost = edge.map_or(0, |edge| self.edge_cost(edge));
        Prospects {
            numbers: Numbers {
                proof: best.proof,
                disproof,
            },
            edge,
            edge_bounds: Numbers {
                proof: proof_bound.saturating_sub(cost),
                disproof: bounds.disproof.saturating_sub(disproof) + best.disproof,
            },
        }
    }

    /// The defender stays with the first defence that is still open: every one must be beaten, and
    /// what beats one is remembered for the next.
    fn defender_prospects(&self, id: NodeId, bounds: Numbers) -> Prospects {
        if let Some(postponed) = self.nodes[id].postponed {
            return Prospects::without_edge(Numbers {
                proof: postponed.cost(self.board.depth()),
                disproof: 1,
            });
        }
        let mut first_open = None;
        let mut proof = 0;
        for place in self.nodes[id].edges.clone() {
            let numbers = self.edge_numbers(place as usize);
            if numbers.disproof == 0 {
                return Prospects::without_edge(Numbers::REFUTED);
            }
            proof = (proof + numbers.proof).min(INFINITE - 1);
            if numbers.proof != 0 && first_open.is_none() {
                first_open = Some(place as usize);
            }
        }
        let Some(edge) = first_open else {
            return Prospects::without_edge(Numbers::PROVEN);
        };
        let open = self.edge_numbers(edge);
        Prospects {
            numbers: Numbers {
                proof,
                disproof: open.disproof,
            },
            edge: Some(edge),
            edge_bounds: Numbers {
                proof: bounds.proof.saturating_sub(proof) + open.proof,
                disproof: bounds.disproof,
            },
        }
    }
}
