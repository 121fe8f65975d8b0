//! Who can play.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::error::PlayerFault;
use super::{Minimax, PlayerError, Strategy};
use crate::game::Variant;
use crate::search::engine::{Strength, is_trained_for};
use crate::search::exact::Tree;

/// A board of up to so many points is small: `minimax` weighs every move, and may open anywhere.
pub(super) const SMALL: usize = 25;

#[derive(Clone)]
pub(crate) enum Player {
    Random,
    SemiRandom(u8),
    DieHard(u8),
    Minimax(Minimax),
    /// At one of the levels of [`Strength`], from 1.
    Engine(u8),
    /// The opponent model, which plays as people do.
    Model,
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
            Player::Minimax(own) => write!(f, "minimax:{}{}", own.depth, own.suffix),
            Player::Engine(level) => write!(f, "engine:{level}"),
            Player::Model => f.pad("model"),
            Player::Saved { name, .. } => f.pad(name),
        }
    }
}

impl Player {
    /// The players that a name such as `die-hard:2..5` or `minimax:4,by=scn`, or a strategy file's
    /// path, stands for.
    pub fn all_named(name: &str, variant: Variant) -> Result<Vec<Player>, PlayerError> {
        let fault = |cause: PlayerFault| PlayerError {
            name: name.into(),
            cause,
        };
        let parts: Vec<&str> = name.split(',').collect();
        let (kind, levels) = parts[0].split_once(':').unwrap_or((parts[0], ""));
        let (first, last) = levels.split_once("..").unwrap_or((levels, levels));
        let levels = || match (first.parse::<u8>(), last.parse::<u8>()) {
            (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
            _ => Err(fault(PlayerFault::Levels)),
        };
        let players: Vec<Player> = match kind {
            "minimax" => {
                let own = Minimax::with_options(&parts[1..]).map_err(fault)?;
                levels()?
                    .map(|depth| Player::Minimax(own.at_depth(depth)))
                    .collect()
            }
            "random" | "semi-random" | "die-hard" | "engine" | "model" if parts.len() > 1 => {
                return Err(fault(PlayerFault::Option));
            }
            "random" if first.is_empty() => vec![Player::Random],
            "model" if first.is_empty() => vec![Player::Model],
            "semi-random" => levels()?.map(Player::SemiRandom).collect(),
            "die-hard" => levels()?.map(Player::DieHard).collect(),
            "engine" => levels()?.map(Player::Engine).collect(),
            _ if Path::new(name).exists() => vec![Player::Saved {
                name: name.into(),
                strategy: Strategy::read(Path::new(name), variant)?.into(),
            }],
            _ => return Err(fault(PlayerFault::Unknown)),
        };
        for player in &players {
            player.check(variant).map_err(|cause| player.fault(cause))?;
        }
        Ok(players)
    }

    pub(super) fn fault(&self, cause: PlayerFault) -> PlayerError {
        PlayerError {
            name: self.to_string(),
            cause,
        }
    }

    /// The plies that it looks ahead.
    pub fn level(&self) -> Option<u8> {
        match self {
            Player::Random => Some(0),
            Player::SemiRandom(plies) | Player::DieHard(plies) => Some(*plies),
            Player::Minimax(own) => Some(own.depth),
            Player::Engine(_) | Player::Model | Player::Saved { .. } => None,
        }
    }

    /// Refuses a game that it does not know, and a level that would take minutes for one move.
    fn check(&self, variant: Variant) -> Result<(), PlayerFault> {
        let engine_levels = Strength::LEVELS.len();
        let allowed = match (self, variant.size.area()) {
            (Player::Random, _) => return Ok(()),
            (Player::Minimax(_), ..=SMALL) => 1..=Tree::DEEPEST,
            (Player::Minimax(_), _) => 1..=6,
            _ if !variant.rule.is_plain() => return Err(PlayerFault::Rule),
            (Player::Engine(_) | Player::Model, _) if !is_trained_for(variant) => {
                return Err(PlayerFault::NotFiveInARow);
            }
            (&Player::Engine(level), _) if !(1..=engine_levels).contains(&level.into()) => {
                return Err(PlayerFault::EngineLevel(engine_levels));
            }
            (_, ..=16) => 0..=16,
            (_, ..=SMALL) => 0..=9,
            (_, ..=64) => 0..=7,
            _ => 0..=5,
        };
        if self.level().is_none_or(|level| allowed.contains(&level)) {
            Ok(())
        } else {
            Err(PlayerFault::Horizon {
                size: variant.size,
                allowed,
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
