//! One thread's state, and a node of its search.

use super::picker::{History, Picker};
use crate::game::{Color, Position, Variant};
use crate::search::network::{Evaluator, Network};
use crate::search::threats::{Effort, Spot, Spots, Tactics, ThreatBoard, nearby, spot};

pub(super) const MOST_PLIES: usize = 120;

/// What one ply of the present line keeps.
#[derive(Default)]
pub(super) struct Level {
    pub picker: Picker,
    /// The move that last refuted a position at this ply.
    killer: Option<Spot>,
    /// The best line from here, last move first.
    pub line: Vec<Spot>,
}

/// What one thread keeps from search to search.
pub(super) struct Worker {
    pub board: ThreatBoard,
    pub evaluator: Evaluator,
    pub tactics: Tactics,
    history: History,
    pub levels: Vec<Level>,
}

impl Worker {
    pub fn new(network: &Network, variant: Variant) -> Worker {
        Worker {
            board: ThreatBoard::new(&Position::new(variant)),
            evaluator: Evaluator::new(network, variant),
            tactics: Tactics::new(Effort::BRIEF),
            history: History::new(),
            levels: (0..=MOST_PLIES).map(|_| Level::default()).collect(),
        }
    }

    /// Puts a position's stones on the empty board, so that keys hold from search to search.
    pub fn set_up(&mut self, position: &Position) -> Node {
        self.board.return_to(0);
        let mut near = Spots::EMPTY;
        for (point, color) in position.stones() {
            self.board.put(spot(point), color);
            near = near | nearby(spot(point));
        }
        if position.stone_count() == 0 {
            near.set(spot(position.variant.size.centre()), true);
        }
        self.board.nodes = 0;
        Node {
            turn: position.turn,
            ply: 0,
            depth: 0,
            near,
            allows_null_move: false,
        }
    }

    /// The line that the last search from the root found.
    pub fn best_line(&self) -> Vec<Spot> {
        self.levels[0].line.iter().rev().copied().collect()
    }

    /// Makes the best line at `ply` a move, and then the line that was just found after it.
    pub fn extend_line(&mut self, ply: usize, spot: Spot) {
        let (here, later) = self.levels.split_at_mut(ply + 1);
        here[ply].line.clone_from(&later[0].line);
        here[ply].line.push(spot);
    }

    /// Readies the node's picker.
    pub fn rank(&mut self, node: &Node, moves: Spots) {
        /// What the killer's rank gains.
        const KILLER: i32 = 64;
        let Level { picker, killer, .. } = &mut self.levels[node.ply];
        let history = &self.history;
        picker.clear();
        self.evaluator.rank(
            self.board.stones(),
            node.turn,
            moves.into_iter(),
            |spot, rank| {
                let bonus =
                    history.bonus(spot, node.turn) + KILLER * i32::from(*killer == Some(spot));
                picker.add(spot, rank + bonus);
            },
        );
    }

    /// `failed` are the moves that were tried before it.
    pub fn update_killer_and_history(&mut self, node: &Node, spot: Spot, failed: Spots) {
        self.levels[node.ply].killer = Some(spot);
        self.history.note(spot, node.turn, node.depth);
        for other in failed {
            self.history.note(other, node.turn, -node.depth);
        }
    }
}

/// The depth that an ordinary move uses up. Others use a fraction of it, or more.
pub(super) const PLY: i32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub turn: Color,
    pub ply: usize,
    pub depth: i32,
    /// The points around the stones.
    pub near: Spots,
    pub allows_null_move: bool,
}

/// The scores that matter to the caller lie between these.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    pub fn above(alpha: i32) -> Window {
        Window {
            alpha,
            beta: alpha + 1,
        }
    }

    /// Whether the score itself is wanted, and with it the line.
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn turned(self) -> Window {
        Window {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}
