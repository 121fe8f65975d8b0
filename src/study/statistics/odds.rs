//! How often the player went on to win: in each situation, and at each win chance.

use super::{rounded, share};
use crate::analysis::{AnalyzedGame, Situation};
use crate::support::table::{Cells, cells};

/// A row of `situations.csv`.
pub(crate) struct SituationRow {
    pub situation: Situation,
    pub rows: u64,
    pub won: Option<f64>,
}

impl SituationRow {
    pub fn cells(&self) -> Cells {
        cells!["situation" => self.situation, "rows" => self.rows, "won" => self.won]
    }
}

#[derive(Clone, Copy, Default)]
struct WinCount {
    rows: u64,
    won: u64,
    expected: f64,
}

/// Over all rows of decisive games.
#[derive(Default)]
pub(crate) struct Odds {
    by_situation: [WinCount; Situation::ALL.len()],
    by_tenth: [WinCount; 10],
}

impl Odds {
    pub fn add(&mut self, AnalyzedGame { game, rows, .. }: &AnalyzedGame) {
        let Some(winner) = game.winner() else { return };
        for row in rows {
            let in_situation = row
                .situation
                .map(|situation| &mut self.by_situation[situation as usize]);
            let in_tenth = row
                .win_chance
                .map(|chance| &mut self.by_tenth[((chance * 10.0) as usize).min(9)]);
            for count in in_situation.into_iter().chain(in_tenth) {
                count.rows += 1;
                count.won += u64::from(row.player() == winner);
                count.expected += row.win_chance.unwrap_or(0.0);
            }
        }
    }

    pub fn situations(&self) -> impl Iterator<Item = SituationRow> {
        let row = |(situation, WinCount { rows, won, .. })| SituationRow {
            situation,
            rows,
            won: share(won, rows),
        };
        Situation::ALL.into_iter().zip(self.by_situation).map(row)
    }

    pub fn calibration(&self) -> impl Iterator<Item = Cells> {
        (0u8..).zip(self.by_tenth).map(
            |(
                tenth,
                WinCount {
                    rows,
                    won,
                    expected,
                },
            )| {
                cells![
                    "from" => f64::from(tenth) / 10.0,
                    "to" => f64::from(tenth + 1) / 10.0,
                    "rows" => rows,
                    "win_chance" => rounded(expected / rows as f64),
                    "won" => share(won, rows),
                ]
            },
        )
    }
}
