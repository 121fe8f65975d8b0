//! How often the player went on to win: in each situation, and at each win chance.

use serde::Serialize;

use super::{rounded, share};
use crate::analysis::{Analysed, Situation};

/// A row of `situations.csv`.
#[derive(Serialize)]
pub(crate) struct SituationRow {
    pub situation: Situation,
    pub rows: u64,
    pub won: Option<f64>,
}

/// A row of `calibration.csv`.
#[derive(Serialize)]
pub(crate) struct CalibrationRow {
    from: f64,
    to: f64,
    rows: u64,
    win_chance: Option<f64>,
    won: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct Outcomes {
    rows: u64,
    won: u64,
    expected: f64,
}

/// Over all rows of decisive games.
#[derive(Default)]
pub(crate) struct Odds {
    by_situation: [Outcomes; Situation::ALL.len()],
    by_tenth: [Outcomes; 10],
}

impl Odds {
    pub fn add(&mut self, Analysed { game, rows, .. }: &Analysed) {
        let Some(winner) = game.winner() else { return };
        for row in rows {
            let in_situation = row.situation.map(|situation| &mut self.by_situation[situation as usize]);
            let in_tenth = row.win_chance.map(|chance| &mut self.by_tenth[((chance * 10.0) as usize).min(9)]);
            for outcomes in in_situation.into_iter().chain(in_tenth) {
                outcomes.rows += 1;
                outcomes.won += u64::from(row.player() == winner);
                outcomes.expected += row.win_chance.unwrap_or(0.0);
            }
        }
    }

    pub fn situations(&self) -> impl Iterator<Item = SituationRow> {
        let row = |(situation, Outcomes { rows, won, .. })| SituationRow { situation, rows, won: share(won, rows) };
        Situation::ALL.into_iter().zip(self.by_situation).map(row)
    }

    pub fn calibration(&self) -> impl Iterator<Item = CalibrationRow> {
        (0u8..).zip(self.by_tenth).map(|(tenth, Outcomes { rows, won, expected })| CalibrationRow {
            from: f64::from(tenth) / 10.0,
            to: f64::from(tenth + 1) / 10.0,
            rows,
            win_chance: rounded(expected / rows as f64),
            won: share(won, rows),
        })
    }
}
