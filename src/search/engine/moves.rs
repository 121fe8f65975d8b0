//! Tries a position's moves. A forcing move, or one of few likely ones, uses up less depth. One that
//! the network thinks unlikely is searched less deeply (late move reductions), or not at all
//! (futility and late move pruning). The constants were tuned by SPSA, in games of the engine
//! against itself.

use super::score::{BOUNDLESS, DECIDED};
use super::search::{Candidates, Search, Stopped};
use super::table::{Bound, Entry};
use super::worker::{Node, PLY, Window};
use crate::game::Threat;
use crate::search::network::UNIT;
use crate::search::threats::{Spot, Spots};

/// The depth that each kind of move uses up. A four's includes its block.
const QUIET_COST: i32 = 13;
const THREE_COST: i32 = 8;
const FOUR_COST: i32 = 7;
const DEFENCE_COST: i32 = 5;
const COUNTER_FOUR_COST: i32 = 4;
/// What every move uses up beside that, for each unit of the position's doubt.
const COST_PER_DOUBT: i32 = 5;
/// The depth that a move loses for each unit of log-odds that it ranks below the best, and for each
/// doubling of the moves before it.
const REDUCTION_PER_UNIT: i32 = 14;
const REDUCTION_PER_DOUBLING: i32 = 9;
/// The sixteenths of its reduction that a move at the root gets, and a defence against a threat.
const ROOT_SHARE: i32 = 11;
const DEFENCE_SHARE: i32 = 19;
/// What the moves of the principal variation (PV) are spared of their reductions.
const PV_RELIEF: i32 = 8;
/// A move that is reduced so far beyond the horizon is left out. The root allows twice as much.
const LATE_MOVE_PRUNING_DEPTH: i32 = 43;
/// The most that a move is expected to add to the estimate, and more for each ply after it.
const FUTILITY_MARGIN: i32 = 310;
const FUTILITY_MARGIN_PER_PLY: i32 = 150;

/// A move, and the depth that is left after it.
struct Trial {
    spot: Spot,
    depth: i32,
    /// The depth of a first search, which is repeated in full if the move looks best.
    reduced: i32,
    is_first: bool,
}

impl Search<'_> {
    pub fn try_moves(
        &mut self,
        node: &Node,
        mut window: Window,
        choice: &Candidates,
    ) -> Result<Entry, Stopped> {
        let is_pv = window.is_pv();
        let mut entry = Entry {
            best: None,
            score: choice.otherwise,
            depth: node.depth,
            bound: Bound::AtMost,
        };
        self.worker.rank(node, choice.moves);
        let doubt = self.worker.levels[node.ply].picker.doubt();
        let depth_left = node.depth - COST_PER_DOUBT * doubt / UNIT;
        let mut first = choice.first.filter(|&first| choice.moves.contains(first));
        let mut tried = Spots::EMPTY;
        let mut count = 0;
        while let Some((spot, gap)) = self.next_move(node, choice, first.take()) {
            let depth = depth_left - self.cost(node, spot, choice);
            let trial = Trial {
                spot,
                depth,
                reduced: depth - late_move_reduction(node, choice, count, gap, is_pv),
                is_first: count == 0,
            };
            // Nothing is left out until some move is known not to lose.
            if entry.score > -DECIDED && is_pruned(&trial, node, choice, window.alpha) {
                break;
            }
            if self.worker.board.is_foul(spot, node.turn) {
                continue;
            }
            let score = self.try_move(node, &trial, window)?;
            count += 1;
            entry.score = entry.score.max(score);
            if score > window.alpha {
                window.alpha = score;
                entry.best = Some(spot);
                entry.bound = Bound::Exact;
                if is_pv {
                    self.worker.extend_line(node.ply, spot);
                }
            }
            if score >= window.beta {
                entry.bound = Bound::AtLeast;
                self.worker.update_killer_and_history(node, spot, tried);
                break;
            }
            tried.set(spot, true);
        }
        // With no move and no threat, the board is as good as full.
        if entry.score == -BOUNDLESS {
            entry.score = 0;
            entry.bound = Bound::Exact;
        }
        Ok(entry)
    }

    /// `first` if there is one, or else the best move left, with how far it ranks below the best.
    fn next_move(
        &mut self,
        node: &Node,
        choice: &Candidates,
        first: Option<Spot>,
    ) -> Option<(Spot, i32)> {
        if let Some(first) = first {
            return Some((first, 0));
        }
        let picker = &mut self.worker.levels[node.ply].picker;
        std::iter::from_fn(|| picker.next()).find(|&(spot, _)| Some(spot) != choice.first)
    }

    fn cost(&self, node: &Node, spot: Spot, choice: &Candidates) -> i32 {
        let board = &self.worker.board;
        match (board.fours(node.turn).contains(spot), choice.is_threatened) {
            (true, true) => COUNTER_FOUR_COST,
            (true, false) => FOUR_COST,
            (false, true) => DEFENCE_COST,
            _ if board.threats(spot, node.turn).contains(&Threat::OpenThree) => THREE_COST,
            _ => QUIET_COST,
        }
    }

    /// Principal variation search: after the first move, each is expected to be worse, which a null
    /// window shows cheaply.
    fn try_move(&mut self, node: &Node, trial: &Trial, window: Window) -> Result<i32, Stopped> {
        if !trial.is_first {
            let null_window = Window::above(window.alpha);
            if trial.reduced < trial.depth && trial.depth > 0 {
                let score = self.after(node, trial.spot, trial.reduced, null_window)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            let score = self.after(node, trial.spot, trial.depth, null_window)?;
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        self.after(node, trial.spot, trial.depth, window)
    }
}

/// For a move that comes after `count` others, and ranks `gap` below the best.
fn late_move_reduction(node: &Node, choice: &Candidates, count: u32, gap: i32, is_pv: bool) -> i32 {
    let doublings = (2 * count + 1).ilog2() as i32;
    let mut reduction = REDUCTION_PER_DOUBLING * doublings + REDUCTION_PER_UNIT * gap / UNIT;
    if choice.is_threatened {
        reduction = reduction * DEFENCE_SHARE / 16;
    }
    if node.ply == 0 {
        reduction = reduction * ROOT_SHARE / 16;
    }
    let relief = if is_pv { PV_RELIEF } else { 0 };
    (reduction - relief).max(0)
}

/// Late move pruning, and futility pruning.
fn is_pruned(trial: &Trial, node: &Node, choice: &Candidates, alpha: i32) -> bool {
    if node.ply == 0 {
        return trial.reduced < -2 * LATE_MOVE_PRUNING_DEPTH;
    }
    let margin = FUTILITY_MARGIN + FUTILITY_MARGIN_PER_PLY * trial.reduced.max(0) / PLY;
    let is_futile = alpha < DECIDED
        && choice
            .estimate
            .is_some_and(|estimate| estimate + margin <= alpha);
    trial.reduced < -LATE_MOVE_PRUNING_DEPTH || is_futile
}
