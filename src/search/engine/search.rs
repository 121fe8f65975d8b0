//! Alpha-beta: what settles a position before its moves are tried.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::score::{BOUNDLESS, DECIDED, MOST_ESTIMATED, WON};
use super::table::{Bound, Entry, Table};
use super::worker::{MOST_PLIES, Node, PLY, Window, Worker};
use crate::game::Color;
use crate::search::budget::Limits;
use crate::search::threats::{Spot, Spots, Urgency, nearby, plies_of, urgency};

/// An estimate that is this far above beta for each ply of depth is believed.
const REVERSE_FUTILITY_MARGIN: i32 = 110;
/// With so much more, it is believed even before a look for the opponent's threat.
const THREAT_MARGIN: i32 = 780;
/// The depth that a pass uses up, beside two sevenths of what is left.
const NULL_MOVE_REDUCTION: i32 = 54;

/// A position's moves, and what is known before they are tried.
pub(super) struct Candidates {
    pub moves: Spots,
    pub first: Option<Spot>,
    /// The score of every other move.
    pub otherwise: i32,
    pub is_threatened: bool,
    /// The position's own, if moves that cannot add enough to it may be left out.
    pub estimate: Option<i32>,
}

/// A limit was reached, or the search is no longer wanted.
pub(super) struct Stopped;

pub(super) struct Search<'a> {
    pub worker: &'a mut Worker,
    pub table: &'a Table,
    /// `None` while the search may not stop.
    pub limits: Option<Limits<'a>>,
    pub is_over: &'a AtomicBool,
    pub next_look: u64,
}

impl Search<'_> {
    fn key(&self, turn: Color) -> u64 {
        let stones = self.worker.board.key as u64;
        if turn == Color::White {
            !stones
        } else {
            stones
        }
    }

    fn check_limits(&mut self) -> Result<(), Stopped> {
        /// The nodes between two looks at the clock.
        const STRIDE: u64 = 200;
        let nodes = self.worker.board.nodes;
        if nodes >= self.next_look
            && let Some(limits) = self.limits
        {
            if limits.are_reached(nodes) || self.is_over.load(Relaxed) {
                return Err(Stopped);
            }
            self.next_look = nodes + STRIDE;
        }
        Ok(())
    }

    fn estimate(&mut self, turn: Color) -> i32 {
        let value = self
            .worker
            .evaluator
            .value(self.worker.board.stones(), turn);
        value.clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }

    /// The score of a move, for the player who makes it.
    #[inline(always)]
    pub fn after(
        &mut self,
        node: &Node,
        spot: Spot,
        depth: i32,
        window: Window,
    ) -> Result<i32, Stopped> {
        if node.ply == 0 && self.worker.board.fives(node.turn).contains(spot) {
            self.worker.levels[1].line.clear();
            return Ok(WON - 1);
        }
        let stones = self.worker.board.depth();
        self.worker.board.put(spot, node.turn);
        let child = Node {
            turn: !node.turn,
            ply: node.ply + 1,
            depth,
            near: node.near | nearby(spot),
            allows_null_move: true,
        };
        let score = self.search(&child, window.turned());
        self.worker.board.return_to(stones);
        Ok(-score?)
    }

    fn search(&mut self, node: &Node, window: Window) -> Result<i32, Stopped> {
        self.check_limits()?;
        self.worker.levels[node.ply].line.clear();
        let won_now = WON - node.ply as i32;
        match urgency(&mut self.worker.board, node.turn) {
            Urgency::Wins(_) => return Ok(won_now - 1),
            Urgency::Loses => return Ok(2 - won_now),
            _ if node.ply == MOST_PLIES => return Ok(self.estimate(node.turn)),
            // A forced move is free, so no line ends between a four and its block.
            Urgency::MustBlock(block, other) => return self.block(node, block, other, window),
            Urgency::Free => {}
        }
        // Mate distance pruning: no line from here can beat a quicker win that is already known.
        if window.alpha >= won_now - 3 {
            return Ok(won_now - 3);
        }
        if window.beta <= 4 - won_now {
            return Ok(4 - won_now);
        }
        let key = self.key(node.turn);
        let known = self.table.get(key, node.ply);
        if let Some(known) = known
            && !window.is_pv()
            && (known.depth >= node.depth || known.score.abs() > DECIDED)
            && known.settles(window.alpha, window.beta)
        {
            return Ok(known.score);
        }
        let entry = if node.depth <= 0 {
            self.leaf(node, window)
        } else {
            self.branch(node, window, known.and_then(|known| known.best))?
        };
        self.table.put(key, node.ply, entry);
        Ok(entry.score)
    }

    fn block(
        &mut self,
        node: &Node,
        block: Spot,
        other: Option<Spot>,
        mut window: Window,
    ) -> Result<i32, Stopped> {
        let mut best = -BOUNDLESS;
        let is_pv = window.is_pv();
        for spot in [block].into_iter().chain(other) {
            let score = self.after(node, spot, node.depth, window)?;
            if score > best && is_pv {
                self.worker.extend_line(node.ply, spot);
            }
            best = best.max(score);
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        Ok(best)
    }

    fn win_by_fours(&mut self, node: &Node) -> Option<Entry> {
        let fours = self.worker.tactics.win(&mut self.worker.board, node.turn)?;
        Some(Entry {
            best: Some(fours[0]),
            score: WON - node.ply as i32 - plies_of(fours.len()),
            depth: node.depth,
            bound: Bound::Exact,
        })
    }

    fn leaf(&mut self, node: &Node, window: Window) -> Entry {
        let estimate = self.estimate(node.turn);
        let mut entry = Entry {
            best: None,
            score: estimate,
            depth: 0,
            bound: Bound::AtLeast,
        };
        // Stand pat: a win by fours could only raise a score that is high enough already.
        if estimate >= window.beta && window.beta > -DECIDED {
            return entry;
        }
        entry.bound = Bound::Exact;
        self.win_by_fours(node).unwrap_or(entry)
    }

    fn branch(
        &mut self,
        node: &Node,
        window: Window,
        first: Option<Spot>,
    ) -> Result<Entry, Stopped> {
        let estimate = self.estimate(node.turn);
        let may_prune = !window.is_pv() && window.beta.abs() < DECIDED;
        let cutoff = |score: i32| Entry {
            best: None,
            score,
            depth: node.depth,
            bound: Bound::AtLeast,
        };
        // Reverse futility pruning, cheapest test first.
        let surplus = estimate - window.beta - REVERSE_FUTILITY_MARGIN * node.depth / PLY;
        let believed = cutoff((estimate + window.beta) / 2);
        if may_prune && surplus >= THREAT_MARGIN {
            return Ok(believed);
        }
        let mut choice = self.choice(node, first);
        choice.estimate = (!choice.is_threatened).then_some(estimate);
        let may_prune = may_prune && !choice.is_threatened;
        if may_prune && surplus >= 0 {
            return Ok(believed);
        }
        if let Some(win) = self.win_by_fours(node) {
            return Ok(win);
        }
        if may_prune && let Some(score) = self.null_move(node, window.beta, estimate)? {
            return Ok(cutoff(score));
        }
        self.try_moves(node, window, &choice)
    }

    /// Under the threat of a win by fours, only the moves that could stop it are worth a search.
    pub fn choice(&mut self, node: &Node, first: Option<Spot>) -> Candidates {
        let mut choice = Candidates {
            moves: node.near & self.worker.board.empty,
            first,
            otherwise: -BOUNDLESS,
            is_threatened: false,
            estimate: None,
        };
        if let Some(fours_threat) = self
            .worker
            .tactics
            .fours_threat(&mut self.worker.board, !node.turn)
        {
            choice.moves = fours_threat.defences;
            choice.otherwise = node.ply as i32 + 1 + plies_of(fours_threat.fours) - WON;
            choice.is_threatened = true;
        }
        choice
    }

    /// Null move pruning: a score of `beta` or more, if even a pass reaches it.
    fn null_move(&mut self, node: &Node, beta: i32, estimate: i32) -> Result<Option<i32>, Stopped> {
        if estimate < beta || !node.allows_null_move || node.depth < 2 * PLY {
            return Ok(None);
        }
        let passed = Node {
            turn: !node.turn,
            ply: node.ply + 1,
            depth: node.depth - NULL_MOVE_REDUCTION - 2 * node.depth / 7,
            near: node.near,
            allows_null_move: false,
        };
        let score = -self.search(&passed, Window::above(-beta))?;
        Ok((score >= beta).then_some(score.min(MOST_ESTIMATED).max(beta)))
    }

    pub fn known_move(&self, turn: Color) -> Option<Spot> {
        self.table.get(self.key(turn), 0)?.best
    }
}
