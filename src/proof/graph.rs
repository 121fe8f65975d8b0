//! Depth-first proof-number search (df-pn) over one player's attack.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Budget;
use super::field::{Field, Spot};
use super::fours::Fours;
use super::moves::Memory;
use crate::game::{Color, Position};

pub(super) type NodeId = usize;
pub(super) const INFINITE: u32 = u32::MAX / 4;
/// About 500 MB. A search that needs more ends as unknown.
const MOST_EDGES: usize = 20_000_000;
const UNVISITED: u32 = u32::MAX;

/// Which threats the attacker may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    /// VCF.
    Fours,
    /// VCT: any move after which fours alone would win.
    Threats,
}

/// The work that seems left to prove the attacker's win, and to refute it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    pub const PROVEN: Numbers = Numbers { proof: 0, disproof: INFINITE };
    pub const REFUTED: Numbers = Numbers { proof: INFINITE, disproof: 0 };
    const UNLIMITED: Numbers = Numbers { proof: INFINITE, disproof: INFINITE };

    /// The number that the player to move wants at zero, then the other.
    fn seen_by(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    fn from_view((own, other): (u32, u32), is_attacker: bool) -> Numbers {
        let (proof, disproof) = Numbers { proof: own, disproof: other }.seen_by(is_attacker);
        Numbers { proof, disproof }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    spot: u16,
    /// A guess at the child's proof number, until it is visited.
    cost: u16,
    child: u32,
}

impl Edge {
    pub fn new(spot: Spot, cost: u16) -> Edge {
        Edge { spot: spot as u16, cost, child: UNVISITED }
    }
}

pub(super) struct Node {
    pub numbers: Numbers,
    pub edges: Range<u32>,
    /// With the attacker to move, the fours that win. With the defender to move, those that win
    /// after every move that has no edge.
    pub fours: Box<[Spot]>,
    /// Once proven: the plies to the five, against the longest defence.
    pub plies: u16,
}

pub(super) struct Graph {
    pub attacker: Color,
    pub attack: Attack,
    pub field: Field,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    ids: FxHashMap<u128, u32>,
    pub own_fours: Fours,
    pub counter_fours: Fours,
    pub memory: Memory,
}

impl Graph {
    pub fn new(position: &Position, attacker: Color, attack: Attack) -> Graph {
        Graph {
            attacker,
            attack,
            field: Field::new(position),
            nodes: Vec::new(),
            edges: Vec::new(),
            ids: FxHashMap::default(),
            own_fours: Fours::new(attacker),
            counter_fours: Fours::new(!attacker),
            memory: Memory::default(),
        }
    }

    pub fn is_spent(&self, budget: Budget) -> bool {
        self.edges.len() + 6 * self.nodes.len() > MOST_EDGES || budget.is_spent(self.field.nodes)
    }

    /// The node of the stones on the field, made if it is new.
    pub fn node(&mut self, turn: Color) -> NodeId {
        let key = self.field.key ^ u128::from(turn == self.attacker);
        if let Some(&id) = self.ids.get(&key) {
            return id as NodeId;
        }
        let node = if turn == self.attacker { self.attacking_node() } else { self.defending_node() };
        self.ids.insert(key, self.nodes.len() as u32);
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// The moves out of a node that have been visited, and where they lead.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = (Spot, NodeId)> {
        let visited =
            self.nodes[id].edges.clone().map(|edge| self.edges[edge as usize]).filter(|edge| edge.child != UNVISITED);
        visited.map(|edge| (edge.spot.into(), edge.child as NodeId))
    }

    /// Works on a node until it is settled or the budget is spent.
    pub fn settle(&mut self, id: NodeId, turn: Color, budget: Budget) -> Numbers {
        self.search(id, turn, Numbers::UNLIMITED, budget);
        self.nodes[id].numbers
    }

    /// Plays along an edge and works on its child within `limits`.
    pub fn follow(&mut self, edge: usize, turn: Color, limits: Option<Numbers>, budget: Budget) -> Numbers {
        let depth = self.field.depth();
        self.field.put(self.edges[edge].spot.into(), turn);
        if self.edges[edge].child == UNVISITED {
            self.edges[edge].child = self.node(!turn) as u32;
        }
        let child = self.edges[edge].child as NodeId;
        self.search(child, !turn, limits.unwrap_or(Numbers::UNLIMITED), budget);
        self.field.return_to(depth);
        self.nodes[child].numbers
    }

    fn search(&mut self, id: NodeId, turn: Color, limits: Numbers, budget: Budget) {
        let is_attacker = turn == self.attacker;
        let (own_limit, other_limit) = limits.seen_by(is_attacker);
        while self.nodes[id].numbers.proof != 0 && self.nodes[id].numbers.disproof != 0 {
            let (mut best, mut least, mut second, mut share, mut sum) = (0, INFINITE, INFINITE, 0, 0u32);
            for place in self.nodes[id].edges.clone().map(|place| place as usize) {
                let Edge { cost, child, .. } = self.edges[place];
                let guess = Numbers { proof: cost.into(), disproof: 1 };
                let (own, other) =
                    self.nodes.get(child as usize).map_or(guess, |node| node.numbers).seen_by(is_attacker);
                sum = (sum + other).min(INFINITE - 1);
                if own < least {
                    (best, second, least, share) = (place, least, own, other);
                } else {
                    second = second.min(own);
                }
            }
            let sum = if least == 0 { INFINITE } else { sum };
            self.nodes[id].numbers = Numbers::from_view((least, sum), is_attacker);
            if self.nodes[id].numbers.proof == 0 {
                self.note_proof(id, is_attacker);
            }
            if least >= own_limit || sum >= other_limit || self.is_spent(budget) {
                return;
            }
            // Going somewhat past the second best saves switching back and forth (the 1 + ε trick).
            let child_limits = (own_limit.min(second + second / 2 + 1), other_limit - sum + share);
            self.follow(best, turn, Some(Numbers::from_view(child_limits, is_attacker)), budget);
        }
    }

    /// Of a proven node's children, the quickest win or the longest defence.
    pub fn principal_child(&self, id: NodeId, is_attacker: bool) -> Option<(Spot, NodeId)> {
        let proven = self.children(id).filter(|&(_, child)| self.nodes[child].numbers.proof == 0);
        proven.min_by_key(|&(_, child)| if is_attacker { self.nodes[child].plies } else { !self.nodes[child].plies })
    }

    pub fn note_proof(&mut self, id: NodeId, is_attacker: bool) {
        self.nodes[id].numbers = Numbers::PROVEN;
        if let Some((spot, child)) = self.principal_child(id, is_attacker) {
            self.nodes[id].plies = self.nodes[child].plies + 1;
            if is_attacker {
                self.memory.remember(&self.field, spot);
            }
        }
    }
}
