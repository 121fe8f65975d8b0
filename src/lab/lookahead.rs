//! Globus and Iida's players, who look some plies ahead and know only win, loss, draw and unknown.

use rustc_hash::FxHashMap;

use crate::game::Color;
use crate::proof::{Field, Spot, Spots};

/// What a player sees after a move, the worst first. The plies count that move too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sight {
    LossIn(u8),
    Open,
    WinIn(std::cmp::Reverse<u8>),
}

#[derive(Default)]
pub(super) struct Lookahead {
    wins: FxHashMap<(u128, u8), bool>,
}

impl Lookahead {
    /// About 50 MB.
    const REMEMBERED: usize = 1 << 20;

    /// Every legal move. Once a win is in sight, slower wins and all else count as open.
    pub fn sights(&mut self, field: &mut Field, turn: Color, horizon: u8) -> Vec<(Spot, Sight)> {
        if self.wins.len() > Lookahead::REMEMBERED {
            self.wins.clear();
        }
        let moves = field.legal_moves(turn);
        let horizon = horizon.min(field.empty.len().min(u8::MAX.into()) as u8);
        if let Some(plies) = (1..=horizon).step_by(2).find(|&plies| self.wins_within(field, turn, plies)) {
            let mut sight = |spot| {
                if self.move_wins(field, spot, turn, plies) {
                    Sight::WinIn(std::cmp::Reverse(plies))
                } else {
                    Sight::Open
                }
            };
            return moves.into_iter().map(|spot| (spot, sight(spot))).collect();
        }
        let (depth, threats) = (field.depth(), field.fives(!turn));
        let mut sight = |spot: Spot| {
            if horizon >= 2 && threats.into_iter().any(|threat| threat != spot) {
                return Sight::LossIn(2);
            } else if horizon < 4 {
                return Sight::Open;
            }
            field.put(spot, turn);
            let loss = (4..=horizon).step_by(2).find(|plies| self.wins_within(field, !turn, plies - 1));
            field.return_to(depth);
            loss.map_or(Sight::Open, Sight::LossIn)
        };
        moves.into_iter().map(|spot| (spot, sight(spot))).collect()
    }

    /// Whether `turn` can force a win in at most `plies`, an odd number.
    fn wins_within(&mut self, field: &mut Field, turn: Color, plies: u8) -> bool {
        let (has_five, threats) = (!field.fives(turn).is_empty(), field.fives(!turn));
        if has_five || plies < 3 || threats.len() > 1 {
            return has_five;
        }
        let moves = if !threats.is_empty() {
            threats
        } else if plies == 3 {
            field.fours(turn)
        } else {
            field.empty
        };
        if plies == 3 {
            return moves.into_iter().any(|spot| self.move_wins(field, spot, turn, plies));
        } else if let Some(&known) = self.wins.get(&(field.key, plies)) {
            return known;
        }
        let wins = in_order(moves, field.fours(turn)).any(|spot| self.move_wins(field, spot, turn, plies));
        self.wins.insert((field.key, plies), wins);
        wins
    }

    fn move_wins(&mut self, field: &mut Field, spot: Spot, turn: Color, plies: u8) -> bool {
        let is_five = field.fives(turn).contains(spot);
        if is_five || plies < 3 || (plies == 3 && !field.fours(turn).contains(spot)) || field.is_foul(spot, turn) {
            return is_five;
        }
        let depth = field.depth();
        field.put(spot, turn);
        let (replies, threats) = (field.legal_moves(!turn), field.fives(turn));
        // Any reply but a block loses at once.
        let tried = if threats.is_empty() { replies } else { replies & threats };
        let wins = !replies.is_empty()
            && field.fives(!turn).is_empty()
            && in_order(tried, field.fours(turn)).all(|reply| {
                field.put(reply, !turn);
                let wins = self.wins_within(field, turn, plies - 2);
                field.return_to(depth + 1);
                wins
            });
        field.return_to(depth);
        wins
    }
}

fn in_order(moves: Spots, first: Spots) -> impl Iterator<Item = Spot> {
    (moves & first).into_iter().chain(moves - first)
}
