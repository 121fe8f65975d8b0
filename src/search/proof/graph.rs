//! The positions that one player's attack leads to, each kept once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::memory::Memory;
use crate::game::{Color, Position, Variant};
use crate::search::network::{Evaluator, Network};
use crate::search::threats::{Effort, Fours, Spot, ThreatBoard};

/// About 300 MB for one question. A search that needs more ends as unknown.
const MOST_EDGES: usize = 20_000_000;
/// A node takes about as much memory as so many edges.
const EDGES_PER_NODE: usize = 12;

/// Which threats the attacker may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    /// VCF.
    Fours,
    /// VCT: any move after which fours alone would win, and the block of a four.
    Threats,
}

pub(super) struct Graph {
    pub attacker: Color,
    pub attack: Attack,
    /// The plies within which the win must come. A four of the defender's and its block do not count.
    pub horizon: Option<usize>,
    /// Ranks moves, in the games that it knows.
    pub network: Option<Evaluator>,
    pub board: ThreatBoard,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub ids: FxHashMap<u128, u32>,
    pub own_fours: Fours,
    pub counter_fours: Fours,
    pub memory: Memory,
}

impl Graph {
    pub fn new(position: &Position, attacker: Color, attack: Attack) -> Graph {
        let is_guided = attack != Attack::Fours && position.variant.k == Variant::USUAL_K;
        Graph {
            attacker,
            attack,
            horizon: None,
            network: is_guided.then(|| Evaluator::new(Network::built_in(), position.variant)),
            board: ThreatBoard::new(position),
            nodes: Vec::new(),
            edges: Vec::new(),
            ids: FxHashMap::default(),
            own_fours: Fours::new(attacker),
            counter_fours: Fours::new(!attacker),
            memory: Memory::default(),
        }
    }

    /// The plies that a win from the stones on the board may still take.
    pub fn plies_left(&self) -> usize {
        self.horizon.map_or(usize::MAX, |horizon| {
            (horizon + 2 * self.board.forced_blocks(self.attacker))
                .saturating_sub(self.board.depth())
        })
    }

    pub fn is_full(&self) -> bool {
        self.edges.len() + EDGES_PER_NODE * self.nodes.len() > MOST_EDGES
    }

    /// The moves out of a node that have been visited, and where they lead.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = (Spot, NodeId)> {
        let edges = self.nodes[id]
            .edges
            .clone()
            .map(|edge| self.edges[edge as usize]);
        edges
            .filter(|edge| edge.child != UNVISITED)
            .map(|edge| (edge.spot.into(), edge.child as NodeId))
    }

    /// Of the attacker's moves from a node, one that is proven to win.
    pub fn winning_child(&self, id: NodeId) -> Option<(Spot, NodeId)> {
        self.children(id)
            .find(|&(_, child)| self.nodes[child].numbers.proof == 0)
    }

    pub fn note_proof(&mut self, id: NodeId, is_attacker: bool) {
        self.nodes[id].numbers = Numbers::PROVEN;
        if is_attacker && let Some((spot, _)) = self.winning_child(id) {
            self.memory.remember(&self.board, spot);
        }
    }
}

pub(super) type NodeId = usize;
pub(super) const INFINITE: u32 = u32::MAX / 4;
pub(super) const UNVISITED: u32 = u32::MAX;

/// The work that seems left to prove the attacker's win, and to refute it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    pub const PROVEN: Numbers = Numbers {
        proof: 0,
        disproof: INFINITE,
    };
    pub const REFUTED: Numbers = Numbers {
        proof: INFINITE,
        disproof: 0,
    };
    pub const UNLIMITED: Numbers = Numbers {
        proof: INFINITE,
        disproof: INFINITE,
    };
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub spot: u16,
    /// Stands in for the child's proof number, until it is visited.
    pub guess: u8,
    /// Is added to that number for good, so that an unlikely attack gets less of the work.
    pub cost: u8,
    pub child: u32,
}

impl Edge {
    pub fn new(spot: Spot, guess: i32) -> Edge {
        Edge {
            spot: spot as u16,
            guess: guess.try_into().unwrap_or(u8::MAX),
            cost: 0,
            child: UNVISITED,
        }
    }
}

/// Work on a node that seldom pays, and waits until the rest looks as hard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Postponed {
    /// The attacker's moves that build little.
    PlainMoves,
    /// A longer look for a threat, where the last one was cut short.
    Threat(Effort),
    /// Every move of a defender who faces no threat, since the attacker had to block a four.
    FreeMoves,
}

impl Postponed {
    /// The proof number at which it is taken up, so many plies from the root.
    pub fn cost(self, depth: usize) -> u32 {
        let cost = 150 + 8 * depth as u32;
        match self {
            Postponed::Threat(effort) if effort.is_last() => 4 * cost,
            _ => cost,
        }
    }
}

pub(super) struct Node {
    pub numbers: Numbers,
    pub postponed: Option<Postponed>,
    pub edges: Range<u32>,
    /// With the attacker to move, the fours that win. With the defender to move, those that win
    /// after every move that has no edge.
    pub fours: Box<[Spot]>,
    /// The stones put so far along its edges.
    pub work: u32,
}

impl Node {
    pub fn settled(numbers: Numbers, fours: Vec<Spot>) -> Node {
        Node {
            numbers,
            postponed: None,
            edges: 0..0,
            fours: fours.into(),
            work: 0,
        }
    }

    pub fn refuted() -> Node {
        Node::settled(Numbers::REFUTED, Vec::new())
    }
}
