use serde::Serialize;

use super::{Color, Outcome};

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
