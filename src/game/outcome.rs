//! How a game ends, and how one player has fared in several.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Color;
use crate::support::table::cells_as_text;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Outcome {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Neither won.
    Draw,
}

impl Outcome {
    /// The winner, unless the game was drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Outcome::Black => Some(Color::Black),
            Outcome::White => Some(Color::White),
            Outcome::Draw => None,
        }
    }

    pub(crate) fn win_for(color: Color) -> Outcome {
        match color {
            Color::Black => Outcome::Black,
            Color::White => Outcome::White,
        }
    }

    /// The outcome as a phrase, such as "Black wins".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Outcome::Black => "Black wins",
            Outcome::White => "White wins",
            Outcome::Draw => "a draw",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(color) => color.fmt(f),
            None => f.pad("draw"),
        }
    }
}

/// How some games ended, for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Scoresheet {
    /// With those that have no result.
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Scoresheet {
    pub fn add(&mut self, result: Option<Outcome>, side: Color) {
        self.games += 1;
        match result.map(Outcome::winner) {
            Some(Some(winner)) if winner == side => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }

    /// The games that have a result.
    pub fn finished(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points in those, a draw counting half.
    pub fn score(self) -> Option<f64> {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        (self.finished() > 0).then(|| points / self.finished() as f64)
    }
}

cells_as_text!(Outcome);
