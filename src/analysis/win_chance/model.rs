//! The fitted heads, and how they give a chance.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::game::Rule;
use crate::search::engine::Score;
use crate::search::proof::Verdict;

pub(crate) const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

#[derive(Serialize, Deserialize)]
pub(crate) struct WinModel {
    /// By [`WinModel::head_name`].
    pub heads: BTreeMap<String, Layer>,
    /// The weights of [`WinModel::verdict_inputs`].
    pub proofs: [[f32; 2]; 2],
    /// The weights of [`WinModel::engine_inputs`].
    pub engine: [f32; 4],
}

impl WinModel {
    pub fn built_in() -> &'static WinModel {
        static MODEL: LazyLock<WinModel> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../evaluations/win-chance.json"))
                .expect("the built-in file is tested")
        });
        &MODEL
    }

    pub fn head_name(evaluation: &str, rule: Rule) -> String {
        format!("{evaluation} {rule}")
    }

    /// The log-odds and a shift, once for a search that proved nothing and once for a proof.
    pub fn verdict_inputs(odds: f32, verdict: Option<Verdict>) -> [f32; 4] {
        match verdict {
            None => [odds, 1.0, 0.0, 0.0],
            Some(Verdict::Win) => [0.0, 0.0, odds, 1.0],
            Some(Verdict::Loss) => [0.0, 0.0, odds, -1.0],
        }
    }

    /// The log-odds once the solver has given its verdict.
    pub fn with_verdict(&self, odds: f32, verdict: Option<Verdict>) -> f32 {
        let inputs = WinModel::verdict_inputs(odds, verdict);
        weighted_sum(self.proofs.as_flattened(), inputs)
    }

    /// The log-odds, the engine's own within two limits, and a shift. People turn a small advantage
    /// into a win less surely than a large one.
    pub fn engine_inputs(odds: f32, score: Score) -> [f32; 4] {
        let engine = score.log_odds() as f32;
        [odds, engine.clamp(-1.5, 1.5), engine.clamp(-5.0, 5.0), 1.0]
    }

    /// The log-odds where the solver proved nothing, and the engine has had its first look.
    pub fn with_engine(&self, odds: f32, score: Score) -> f32 {
        let inputs = WinModel::engine_inputs(odds, score);
        weighted_sum(&self.engine, inputs)
    }
}

fn weighted_sum(weights: &[f32], inputs: [f32; 4]) -> f32 {
    let pairs = weights.iter().zip(inputs);
    pairs.map(|(weight, input)| weight * input).sum()
}

pub(crate) fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

/// As results show it: four decimals, and never certain.
pub(crate) fn probability(odds: f32) -> f64 {
    (logistic(odds.into()) * 1e4).round().clamp(1.0, 9999.0) / 1e4
}

/// A network with one hidden layer of rectifiers, and one linear unit beside them.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layer {
    /// Rows of [`Layer::UNITS`] weights: one for each input, the biases, and the output's.
    pub weights: Vec<f32>,
}

impl Layer {
    pub const UNITS: usize = 16;

    /// What each unit gives. The first is the linear one.
    pub fn units(&self, inputs: &[f32]) -> [f32; Layer::UNITS] {
        let mut units = [0.0; Layer::UNITS];
        for (row, input) in self
            .weights
            .as_chunks::<{ Layer::UNITS }>()
            .0
            .iter()
            .zip(inputs.iter().chain(&[1.0]))
        {
            for (unit, weight) in units.iter_mut().zip(row) {
                *unit += weight * input;
            }
        }
        for unit in units[1..].iter_mut() {
            *unit = unit.max(0.0);
        }
        units
    }

    pub fn output_weights(&self) -> &[f32] {
        &self.weights[self.weights.len() - Layer::UNITS..]
    }

    pub fn output(&self, inputs: &[f32]) -> f32 {
        self.units(inputs)
            .iter()
            .zip(self.output_weights())
            .map(|(unit, weight)| unit * weight)
            .sum()
    }
}
