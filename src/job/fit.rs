//! An evaluation, or the win model, learnt from games with results.

use super::Monitor;
use super::reading::each_game;
use crate::cancel::Cancelled;
use crate::game::{Game, Size, Variant};
use crate::record::{Counts, InputError, Inputs};
use crate::study::fit::{HeldOut, UNITS_PER_LOG_ODDS, fit_patterns, fit_win_model};
use crate::text::counted;

/// Fewer games than this give weights that are mostly noise.
const FEWEST: usize = 10;
pub(crate) const ENOUGH: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FitError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("--without {0}: {1}")]
    HeldOut(String, InputError),
    #[error("a fit needs at least {FEWEST} games with a winner, and there are {0}")]
    TooFew(usize),
    #[error("the games differ in their winning length; fit each length on its own")]
    MixedLengths,
    #[error("the win model needs {ENOUGH} different games of five in a row on 15x15")]
    TooFewForWinModel,
}

/// The decisive games to learn from.
pub(crate) struct Training {
    pub games: Vec<Game>,
    pub counts: Counts,
    /// The games that were left out for being among the tests.
    pub held_out: u64,
    pub seed: u64,
}

impl Training {
    /// Leaves out the games that are also in `tests`.
    pub fn gather(
        inputs: &Inputs,
        tests: &[Inputs],
        monitor: &Monitor<'_>,
    ) -> Result<Training, FitError> {
        inputs.check_complete()?;
        let mut known = HeldOut::default();
        for test in tests {
            let counts = each_game(test, monitor, |chosen| {
                known.add(&chosen.game);
                Ok::<(), Cancelled>(())
            })?;
            test.check(counts)
                .map_err(|cause| FitError::HeldOut(test.names().join(" "), cause))?;
        }
        let mut games = Vec::new();
        let mut held_out = 0;
        let counts = each_game(inputs, monitor, |chosen| {
            if known.holds(&chosen.game) {
                held_out += 1;
            } else if chosen.game.winner().is_some() {
                games.push(chosen.game);
            }
            Ok::<(), Cancelled>(())
        })?;
        if counts.absent.is_some() {
            inputs.check(counts)?;
        }
        Ok(Training {
            games,
            counts,
            held_out,
            seed: inputs.selection.filters.seed,
        })
    }

    pub fn undecided(&self) -> u64 {
        self.counts.games - self.held_out - self.games.len() as u64
    }

    /// The text of an evaluation file.
    pub fn evaluation(&self, name: &str) -> Result<String, FitError> {
        const LONGEST_NAME: usize = 60;
        let k = self.winning_length()?;
        let name: String = name
            .chars()
            .filter(|c| !c.is_control())
            .take(LONGEST_NAME)
            .collect();
        let definition = fit_patterns(
            &self.games,
            k,
            if name.is_empty() {
                "unnamed".into()
            } else {
                name
            },
        );
        let games = counted(self.games.len() as u64, "decisive game");
        Ok(format!(
            "# Fitted by gobang-scn on {games}. {UNITS_PER_LOG_ODDS} is one unit of log-odds.\n{}",
            definition.to_toml()
        ))
    }

    /// The text of the built-in model's file. `tell` hears of each step.
    pub fn win_model(
        mut self,
        monitor: &Monitor<'_>,
        tell: impl Fn(&str),
    ) -> Result<String, FitError> {
        let k = self.winning_length()?;
        self.games.retain(|game| game.size() == Size::STANDARD);
        if k != Variant::USUAL_K || self.games.len() < ENOUGH {
            return Err(FitError::TooFewForWinModel);
        }
        let model = fit_win_model(self.games, self.seed, &monitor.cancel, tell)?;
        let model = model.ok_or(FitError::TooFewForWinModel)?;
        Ok(serde_json::to_string(&model).expect("the model's keys are text") + "\n")
    }

    fn winning_length(&self) -> Result<u8, FitError> {
        if self.games.len() < FEWEST {
            return Err(FitError::TooFew(self.games.len()));
        }
        let k = self.games[0].variant.k;
        if self.games.iter().all(|game| game.variant.k == k) {
            Ok(k)
        } else {
            Err(FitError::MixedLengths)
        }
    }
}
