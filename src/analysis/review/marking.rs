//! Which moves a review points out.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Ply;
use crate::search::proof::Verdict;
use crate::support::table::{Cell, ToCell};

/// The least drops in the chance.
const MISTAKE: f64 = 0.15;
pub(crate) const BLUNDER: f64 = 0.30;
/// A smaller cost is as often the engine's own error.
pub(crate) const COSTLY: f64 = 0.20;
/// The engine's chance swings about twice as much as people's results do, most of all in an even
/// position. So its mistakes must also divide the odds by this.
const ODDS_DIVISOR: f64 = 4.0;
/// A position with less chance than this is as good as lost.
const LOST: f64 = 0.02;
/// A player with this much chance stands level.
pub(crate) const LEVEL: f64 = 0.5;
/// A win of so few plies is called missed even where the game is as good as won without it.
const AT_HAND: usize = 3;

/// Opening rules dictate the first five stones.
pub(crate) fn dictated_plies(set_up: usize) -> usize {
    5_usize.saturating_sub(set_up)
}

pub(super) fn opening(plies: &[Ply]) -> usize {
    dictated_plies(
        plies
            .first()
            .map_or(0, |first| first.position.stone_count()),
    )
}

/// One for each ply but the last. Plies without advice are judged by their win chances.
pub(crate) fn marks(plies: &[Ply]) -> Vec<Option<Mark>> {
    let mut marks = vec![None; plies.len().saturating_sub(1)];
    for place in opening(plies)..marks.len() {
        let ply = &plies[place];
        let next = &plies[place + 1];
        if ply.position.turn == next.position.turn || ply.verdict() == Some(Verdict::Loss) {
            continue;
        }
        if ply.best.is_none() {
            marks[place] = by_win_chance(ply, next);
        } else {
            marks[place] = by_advice(ply, next);
            if next.verdict() == Some(Verdict::Win) {
                find_the_losing_move(&plies[..=place], &mut marks);
            }
        }
    }
    marks
}

fn by_proofs(ply: &Ply, next: &Ply) -> Option<Mark> {
    match (ply.verdict(), next.verdict()) {
        _ if ply.is_foul() => Some(Mark::Blunder),
        (Some(Verdict::Win), Some(Verdict::Loss)) => None,
        (Some(Verdict::Win), _) => Some(Mark::MissedWin),
        (_, Some(Verdict::Win)) => Some(Mark::AllowedWin),
        _ => None,
    }
}

fn by_win_chance(ply: &Ply, next: &Ply) -> Option<Mark> {
    let mark = by_proofs(ply, next);
    if mark.is_some() || ply.proof.is_some() {
        return mark;
    }
    for_drop(ply.win_chance? - (1.0 - next.win_chance?))
}

fn by_advice(ply: &Ply, next: &Ply) -> Option<Mark> {
    let cost = avoidable_cost(ply)?;
    let was_at_hand = ply
        .proof
        .as_ref()
        .is_some_and(|proof| (1..=AT_HAND).contains(&proof.line.len()));
    match by_proofs(ply, next) {
        // The opponent is still lost, and the solver may only have failed to show it.
        Some(Mark::MissedWin) if cost < LOST && !was_at_hand => None,
        Some(mark) => Some(mark),
        None => for_cost(ply.advice()?.chance, cost),
    }
}

fn for_cost(chance: f64, cost: f64) -> Option<Mark> {
    let odds = |chance: f64| chance / (1.0 - chance);
    let is_grave = odds(chance) >= ODDS_DIVISOR * odds(chance - cost);
    for_drop(cost).filter(|&mark| mark == Mark::Blunder || is_grave)
}

/// What a move cost, if another was better and the position was not lost.
fn avoidable_cost(ply: &Ply) -> Option<f64> {
    let advice = ply.advice()?;
    let is_avoidable = advice.chance >= LOST && advice.point() != ply.played.point;
    advice.cost.filter(|&cost| is_avoidable && cost > 0.0)
}

/// The last of `plies` leads to a proven loss. If none of its player's moves has a mark since that
/// player last stood level, the game slid away in small steps, and the largest of them gets one.
fn find_the_losing_move(plies: &[Ply], marks: &mut [Option<Mark>]) {
    let loser = plies[plies.len() - 1].position.turn;
    let mut costliest = None;
    let mut highest = 0.0;
    for (place, ply) in plies.iter().enumerate().skip(opening(plies)).rev() {
        if ply.position.turn != loser {
            continue;
        }
        if marks[place].is_some() {
            return;
        }
        if let Some(cost) = avoidable_cost(ply).filter(|&cost| cost > highest) {
            highest = cost;
            costliest = Some(place);
        }
        if ply.advice().is_some_and(|advice| advice.chance >= LEVEL) {
            break;
        }
    }
    if let Some(place) = costliest {
        marks[place] = Some(Mark::Mistake);
    }
}

fn for_drop(drop: f64) -> Option<Mark> {
    /// Chances have four decimals, and a drop of exactly the limit counts.
    const ROUNDING: f64 = 1e-9;
    if drop > BLUNDER - ROUNDING {
        Some(Mark::Blunder)
    } else if drop > MISTAKE - ROUNDING {
        Some(Mark::Mistake)
    } else {
        None
    }
}

/// What a review says about a move. [`Settings::with_proofs`](crate::Settings::with_proofs) has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Mark {
    /// The player had a proven win, and none was found after the move.
    MissedWin,
    /// The opponent has a proven win after the move, and none was found before it.
    AllowedWin,
    /// A forbidden move, or one that costs 30 points of chance or more.
    Blunder,
    /// A move that costs 15 points of win chance or more. In a review it must also cut the
    /// engine's odds to a quarter, or else be the costliest on the way to a proven loss.
    Mistake,
}

impl Mark {
    /// As tables hold it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Mark::MissedWin => "missed_win",
            Mark::AllowedWin => "allowed_win",
            Mark::Blunder => "blunder",
            Mark::Mistake => "mistake",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::MissedWin => "missed a forced win",
            Mark::AllowedWin => "allowed a forced win",
            Mark::Blunder | Mark::Mistake => self.name(),
        })
    }
}

impl ToCell for Mark {
    fn to_cell(&self) -> Cell {
        self.name().to_cell()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_change_at_the_documented_drops() {
        let marks = [0.1499, 0.7 - 0.55, 0.2999, 0.7 - 0.4].map(for_drop);
        assert_eq!(
            marks,
            [
                None,
                Some(Mark::Mistake),
                Some(Mark::Mistake),
                Some(Mark::Blunder)
            ]
        );
    }

    #[test]
    fn a_cost_counts_for_less_in_an_even_position() {
        assert_eq!(for_cost(0.62, 0.25), None);
        assert_eq!(for_cost(0.62, 0.3), Some(Mark::Blunder));
        assert_eq!(for_cost(0.2, 0.16), Some(Mark::Mistake));
        assert_eq!(for_cost(0.97, 0.16), Some(Mark::Mistake));
        assert_eq!(for_cost(0.1, 0.09), None);
    }
}
