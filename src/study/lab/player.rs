//! Who can play.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::error::PlayerFault;
use super::{PlayerError, Strategy};
use crate::game::Variant;
use crate::search::exact::Tree;

/// A board of up to so many points is small: `minimax` weighs every move, and may open anywhere.
pub(super) const SMALL: usize = 25;

#[derive(Clone)]
pub(crate) enum Player {
    Random,
    SemiRandom(u8),
    DieHard(u8),
    Minimax(u8),
    Saved {
        name: String,
        strategy: Arc<Strategy>,
    },
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Random => f.pad("random"),
            Player::SemiRandom(plies) => write!(f, "semi-random:{plies}"),
            Player::DieHard(plies) => write!(f, "die-hard:{plies}"),
            Player::Minimax(plies) => write!(f, "minimax:{plies}"),
            Player::Saved { name, .. } => f.pad(name),
        }
    }
}

impl Player {
    /// The players that a name such as `die-hard:2..5`, or a strategy file's path, stands for.
    pub fn all_named(name: &str, variant: Variant) -> Result<Vec<Player>, PlayerError> {
        let fault = |cause: PlayerFault| PlayerError {
            name: name.into(),
            cause,
        };
        let (kind, levels) = name.split_once(':').unwrap_or((name, ""));
        let kind: fn(u8) -> Player = match kind {
            "random" if levels.is_empty() => return Ok(vec![Player::Random]),
            "semi-random" => Player::SemiRandom,
            "die-hard" => Player::DieHard,
            "minimax" => Player::Minimax,
            _ if Path::new(name).exists() => {
                let strategy = Strategy::read(Path::new(name), variant)?;
                return Ok(vec![Player::Saved {
                    name: name.into(),
                    strategy: strategy.into(),
                }]);
            }
            _ => return Err(fault(PlayerFault::Unknown)),
        };
        let (first, last) = levels.split_once("..").unwrap_or((levels, levels));
        match (first.parse::<u8>(), last.parse::<u8>()) {
            (Ok(first), Ok(last)) if first <= last => (first..=last)
                .map(|level| kind(level).checked(variant))
                .collect(),
            _ => Err(fault(PlayerFault::Levels)),
        }
    }

    /// The plies that it looks ahead.
    pub fn level(&self) -> Option<u8> {
        match *self {
            Player::Random => Some(0),
            Player::SemiRandom(plies) | Player::DieHard(plies) | Player::Minimax(plies) => {
                Some(plies)
            }
            Player::Saved { .. } => None,
        }
    }

    /// Refuses a level that would take minutes for one move.
    fn checked(self, variant: Variant) -> Result<Player, PlayerError> {
        let allowed = match (&self, variant.size.area()) {
            (Player::Minimax(_), ..=SMALL) => 1..=Tree::DEEPEST,
            (Player::Minimax(_), _) => 1..=6,
            (_, ..=16) => 0..=16,
            (_, ..=SMALL) => 0..=9,
            (_, ..=64) => 0..=7,
            _ => 0..=5,
        };
        if self.level().is_none_or(|level| allowed.contains(&level)) {
            Ok(self)
        } else {
            Err(PlayerError {
                name: self.to_string(),
                cause: PlayerFault::Horizon {
                    size: variant.size,
                    allowed,
                },
            })
        }
    }

    /// Whether mirrored positions get mirrored choices.
    pub(super) fn is_symmetric(&self) -> bool {
        matches!(
            self,
            Player::Random | Player::SemiRandom(_) | Player::DieHard(_)
        )
    }

    /// Whether it matters in which order the stones came.
    pub(super) fn minds_order(&self) -> bool {
        matches!(self, Player::Saved { strategy, .. } if matches!(**strategy, Strategy::Rules(_)))
    }
}
