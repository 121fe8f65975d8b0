//! The built-in model of who will win: a network that reads the board, and for each evaluation and
//! rule a smaller one that weighs that against the search's findings.
//!
//! The board is summed in integers and `libm` gives the logarithms, so a mirrored game and another
//! processor get the same digits.

mod clues;
mod layer;
mod outlook;

use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(crate) use clues::Clues;
pub(crate) use layer::Layer;
pub(crate) use outlook::{BoardNetwork, CHANNELS, Crossing, ONE, POOLING, ROWS, crossings};
use serde::{Deserialize, Serialize};

use crate::game::Rule;
use crate::proof::Verdict;

pub(crate) const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

#[derive(Serialize, Deserialize)]
pub(crate) struct WinModel {
    pub board: BoardNetwork,
    /// By [`WinModel::head_name`].
    pub heads: BTreeMap<String, Layer>,
    /// The factor and the shift for the log-odds after a search for proofs: if it found none, and
    /// if it found a win.
    pub proofs: [[f32; 2]; 2],
}

impl WinModel {
    pub fn built_in() -> &'static WinModel {
        static MODEL: LazyLock<WinModel> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../evaluations/win-chance.json"))
                .expect("the built-in file is tested")
        });
        &MODEL
    }

    pub fn head_name(evaluation: &str, rule: Rule) -> String {
        format!("{evaluation} {rule}")
    }

    /// The log-odds once the solver has given its verdict.
    pub fn with_verdict(&self, odds: f32, verdict: Option<Verdict>) -> f32 {
        let [factor, shift] = self.proofs[usize::from(verdict.is_some())];
        factor * odds + if verdict == Some(Verdict::Loss) { -shift } else { shift }
    }
}

pub(crate) fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

/// As results show it: four decimals, and never certain.
pub(crate) fn probability(odds: f32) -> f64 {
    (logistic(odds.into()) * 1e4).round().clamp(1.0, 9999.0) / 1e4
}
