use super::Thresholds;
use crate::eval::Evaluation;
use crate::game::InvalidValue;
use crate::search::{Radius, Tree};

/// What is computed for each ply. The default is the paper's: depth 4, radius 1, and its
/// evaluation with the thresholds 2,000, 5,000 and 8,000.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) tree: Tree,
    pub(crate) evaluation: Evaluation,
    thresholds: Option<Thresholds>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { tree: Tree::default(), evaluation: Evaluation::paper(), thresholds: None }
    }
}

impl Settings {
    /// Searches so many plies deep, from 1 to 9. Two more plies cost some hundred times as much.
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
        self.thresholds.as_ref().map_or(self.evaluation.default_thresholds(), |thresholds| &thresholds.0)
    }
}
