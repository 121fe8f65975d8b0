use super::Thresholds;
use crate::chance::{self, Layer, WinModel};
use crate::eval::Evaluation;
use crate::game::{InvalidValue, Size, Variant};
use crate::search::{Radius, Tree};

/// What is computed for each ply. The default is the paper's: depth 4, radius 1, and its
/// evaluation with the thresholds 2,000, 5,000 and 8,000.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) tree: Tree,
    pub(crate) evaluation: Evaluation,
    thresholds: Option<Thresholds>,
    /// The solver's budget for each ply, if proofs are wanted.
    pub(crate) proof_nodes: Option<u64>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { tree: Tree::default(), evaluation: Evaluation::paper(), thresholds: None, proof_nodes: None }
    }
}

impl Settings {
    /// Searches so many plies deep, from 1 to 9. Two more plies cost some forty times as much.
    pub fn with_depth(self, depth: u8) -> Result<Settings, InvalidValue> {
        Ok(Settings { tree: Tree { depth: Tree::check_depth(depth)?, ..self.tree }, ..self })
    }

    /// Which empty points are moves in the tree.
    pub fn with_radius(self, radius: Radius) -> Settings {
        Settings { tree: Tree { radius, ..self.tree }, ..self }
    }

    /// How leaves are scored.
    pub fn with_evaluation(self, evaluation: Evaluation) -> Settings {
        Settings { evaluation, ..self }
    }

    /// Replaces the evaluation's own thresholds. Each is above -1,000,000 and at most 1,000,000.
    pub fn with_thresholds(self, thresholds: impl IntoIterator<Item = i32>) -> Result<Settings, InvalidValue> {
        Ok(Settings { thresholds: Some(Thresholds::new(thresholds)?), ..self })
    }

    /// The thresholds, in the order of [`Row::scn`](crate::Row::scn).
    pub fn thresholds(&self) -> &[i32] {
        self.thresholds.as_ref().map_or(&self.evaluation.definition().thresholds, |thresholds| &thresholds.0)
    }

    /// The place of the threshold at which situations are read: the evaluation's highest if it is
    /// searched, else the highest that is.
    pub(crate) fn situation_place(&self) -> usize {
        let own = self.evaluation.definition().thresholds.iter().max();
        let ranked =
            self.thresholds().iter().enumerate().max_by_key(|&(_, threshold)| (Some(threshold) == own, threshold));
        ranked.map_or(0, |(place, _)| place)
    }

    /// The variants that have a win chance under these settings, each with its network.
    pub(crate) fn win_chance_heads(&self) -> Vec<(Variant, &'static Layer)> {
        let is_built_in =
            || [Evaluation::paper, Evaluation::fitted].iter().any(|built_in| built_in() == self.evaluation);
        let head = |rule| {
            let head =
                WinModel::built_in().heads.get(&WinModel::head_name(&self.evaluation.definition().name, rule))?;
            Some((Variant { size: Size::STANDARD, rule, k: Variant::USUAL_K }, head))
        };
        if self.tree == Tree::default() && is_built_in() {
            chance::RULES.into_iter().filter_map(head).collect()
        } else {
            Vec::new()
        }
    }
}
