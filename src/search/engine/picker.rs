//! The order in which a position's moves are tried.

use std::sync::LazyLock;

use crate::game::{ByColor, Color};
use crate::search::network::UNIT;
use crate::search::threats::{SPOTS, Spot};

/// How well each move has done lately, anywhere in the tree.
pub(super) struct History(ByColor<[i32; SPOTS]>);

impl History {
    const MOST: i32 = 1024;

    pub fn new() -> History {
        History(ByColor::new([0; SPOTS], [0; SPOTS]))
    }

    /// What a move's rank gains or loses by its record.
    #[inline(always)]
    pub fn bonus(&self, spot: Spot, color: Color) -> i32 {
        self.0[color][spot] * 13 / 32
    }

    /// Moves a move's record towards the best or the worst, the more the larger `change` is.
    pub fn note(&mut self, spot: Spot, color: Color, change: i32) {
        let change = change.clamp(-History::MOST / 2, History::MOST / 2);
        let record = &mut self.0[color][spot];
        *record += change - *record * change.abs() / History::MOST;
    }
}

/// The moves of one position that have not been tried.
#[derive(Default)]
pub(super) struct Picker {
    /// Each as its rank, with its spot below.
    moves: Vec<i32>,
    best_rank: i32,
}

impl Picker {
    const SPOT_BITS: u32 = 9;

    pub fn clear(&mut self) {
        self.moves.clear();
        self.best_rank = i32::MIN;
    }

    #[inline(always)]
    pub fn add(&mut self, spot: Spot, rank: i32) {
        self.moves.push(rank << Picker::SPOT_BITS | spot as i32);
        self.best_rank = self.best_rank.max(rank);
    }

    /// How open the choice is: the logarithm of the moves' odds in all, with the best one's as 1.
    /// It is in the network's unit, and 0 for an only move.
    pub fn doubt(&self) -> i32 {
        const STEP: i32 = UNIT / 8;
        static ODDS: LazyLock<[u32; 80]> = LazyLock::new(|| {
            std::array::from_fn(|steps| {
                (libm::exp(-f64::from(steps as i32 * STEP) / f64::from(UNIT)) * 16_384.0) as u32
            })
        });
        let odds = &*ODDS;
        let of_move = |&entry: &i32| {
            let steps = (self.gap(entry) + STEP / 2) as usize / STEP as usize;
            odds[steps.min(odds.len() - 1)]
        };
        let all: u32 = self.moves.iter().map(of_move).sum();
        (libm::logf(all.max(odds[0]) as f32 / odds[0] as f32) * UNIT as f32) as i32
    }

    fn gap(&self, entry: i32) -> i32 {
        self.best_rank - (entry >> Picker::SPOT_BITS)
    }

    /// The best move left, and how far it ranks below the best of all.
    pub fn next(&mut self) -> Option<(Spot, i32)> {
        let best = self.moves.iter().copied().reduce(i32::max)?;
        let place = self.moves.iter().position(|&other| other == best)?;
        self.moves.swap_remove(place);
        Some((
            (best & ((1 << Picker::SPOT_BITS) - 1)) as Spot,
            self.gap(best),
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_is_the_logarithm_of_the_number_of_equal_moves() {
        let doubt = |ranks: &[i32]| {
            let mut picker = Picker::default();
            picker.clear();
            for (spot, &rank) in ranks.iter().enumerate() {
                picker.add(spot, rank);
            }
            picker.doubt()
        };
        assert_eq!(doubt(&[]), 0);
        assert_eq!(doubt(&[-900, 5000]), 0);
        assert_eq!(doubt(&[-70; 3]), (3f64.ln() * f64::from(UNIT)) as i32);
    }
}
