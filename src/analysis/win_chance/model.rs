//! The fitted weights, and how they give a chance.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::glance::{Glance, Inputs};
use crate::game::Variant;
use crate::search::engine::{Score, is_trained_for};
use crate::search::proof::Verdict;

/// The network knows other boards too, but the model is fitted on the usual one.
pub(crate) fn has_win_chance(variant: Variant) -> bool {
    is_trained_for(variant) && variant.size == Variant::default().size
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WinModel {
    /// The weights of [`Glance::inputs`], under any rule that has none of its own.
    pub glance: Inputs,
    /// By a rule's name. Those who play under it may turn an advantage into a win more surely.
    pub by_rule: BTreeMap<String, Inputs>,
    /// The weights of [`WinModel::verdict_inputs`].
    pub proofs: [f32; 4],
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

    /// The log-odds that the player to move wins.
    pub fn odds(&self, glance: Glance) -> f32 {
        let own = self.by_rule.get(glance.rule.name());
        weighted_sum(own.unwrap_or(&self.glance), glance.inputs())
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
        weighted_sum(&self.proofs, inputs)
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

fn weighted_sum<const N: usize>(weights: &[f32; N], inputs: [f32; N]) -> f32 {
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

/// The chance, moved just past even if it contradicts what is known of the position.
pub(crate) fn agreeing(chance: f64, known: Option<Verdict>) -> f64 {
    match known {
        Some(Verdict::Win) => chance.max(0.51),
        Some(Verdict::Loss) => chance.min(0.49),
        None => chance,
    }
}
