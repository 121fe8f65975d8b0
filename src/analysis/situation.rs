//! The paper's reading of both players' SCN curves together.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::search::Scn;

/// The most that is near zero.
const NEAR_ZERO: u64 = 5;
/// How many times one SCN must be the other, each plus one, to be high against low.
const CONTRAST: u64 = 4;

/// How the SCN of the player to move stands against the opponent's a ply before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Situation {
    /// The player's SCN is far lower.
    Attacking,
    /// The player's SCN is far higher.
    Defending,
    /// Neither is far lower.
    Neutral,
    /// Both are near zero.
    Sharp,
}

impl Situation {
    pub(crate) const ALL: [Situation; 4] = [
        Situation::Attacking,
        Situation::Defending,
        Situation::Neutral,
        Situation::Sharp,
    ];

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn situations_change_at_the_documented_limits() {
        for (ours, theirs, situation) in [
            ("0", "5", Situation::Sharp),
            ("0", "6", Situation::Attacking),
            ("1", "6", Situation::Neutral),
            ("1", "7", Situation::Attacking),
            ("39", "9", Situation::Defending),
            ("38", "9", Situation::Neutral),
            ("900", "inf", Situation::Attacking),
            ("inf", "inf", Situation::Neutral),
        ] {
            assert_eq!(
                Situation::of(ours.parse().unwrap(), theirs.parse().unwrap()),
                situation
            );
        }
    }
}
