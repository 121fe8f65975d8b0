//! The paper's reading of both players' SCN curves together.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Row;
use crate::game::Color;
use crate::search::Scn;

/// The most that is near zero.
const NEAR_ZERO: u64 = 5;
/// How many times one SCN must be the other, each plus one, to be high against low.
const CONTRAST: u64 = 4;
/// The rows, two for each player, that must be near zero for the late game to have begun.
const STAYS: usize = 4;

/// How the SCN of the player to move stands against the opponent's a ply before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Situation {
    Attacking,
    Defending,
    Neutral,
    Sharp,
}

impl Situation {
    pub const ALL: [Situation; 4] = [Situation::Attacking, Situation::Defending, Situation::Neutral, Situation::Sharp];

    pub(super) fn of(ours: Scn, theirs: Scn) -> Situation {
        let [ours, theirs] = [ours, theirs].map(|scn| u128::from(scn.finite().unwrap_or(u64::MAX)));
        if ours.max(theirs) <= NEAR_ZERO.into() {
            Situation::Sharp
        } else if theirs + 1 >= u128::from(CONTRAST) * (ours + 1) {
            Situation::Attacking
        } else if ours + 1 >= u128::from(CONTRAST) * (theirs + 1) {
            Situation::Defending
        } else {
            Situation::Neutral
        }
    }
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The first ply of a stretch in which both players stay near zero.
pub(crate) fn late_game_ply(rows: &[Row]) -> Option<usize> {
    let stays = |stretch: &&[Row]| stretch[1..].iter().all(|row| row.situation == Some(Situation::Sharp));
    rows.windows(STAYS).find(stays).map(|stretch| stretch[0].ply)
}

/// The ply from which, to the end, the winner has the lower of every two SCNs in a row.
pub(crate) fn ahead_ply(rows: &[Row], winner: Color, place: usize) -> Option<usize> {
    let is_ahead = |pair: &&[Row]| {
        let (ours, theirs) = if pair[0].player() == winner { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
        ours.player() != theirs.player() && ours.scn[place] < theirs.scn[place]
    };
    rows.windows(2).rev().take_while(is_ahead).last().map(|pair| pair[1].ply)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn situations_change_at_the_documented_limits() {
        for (ours, theirs, situation) in [
            ("0", "5", Situation::Sharp),
            ("0", "6", Situation::Attacking),
            ("1", "6", Situation::Neutral),
            ("39", "9", Situation::Defending),
            ("38", "9", Situation::Neutral),
            ("900", "inf", Situation::Attacking),
            ("inf", "inf", Situation::Neutral),
        ] {
            assert_eq!(Situation::of(ours.parse().unwrap(), theirs.parse().unwrap()), situation);
        }
    }
}
