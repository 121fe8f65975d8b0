use serde::{Deserialize, Serialize};

use crate::search::{Asked, Radius, Tree};

/// How some values were computed: all of the [`Settings`](crate::Settings) but the evaluation's
/// weights. This is what results and figures keep.
///
/// ```
/// use gobang_scn::Settings;
///
/// let settings = Settings::default().with_depth(2)?;
/// assert_eq!(settings.method().depth(), 2);
/// assert_eq!(settings.method().evaluation_name(), "paper");
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
// The names and the order of the fields are those of `run.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub(crate) depth: u8,
    pub(crate) radius: Radius,
    pub(crate) thresholds: Vec<i32>,
    pub(crate) enemy_weight: f64,
    pub(crate) eval: String,
    /// A hash of the evaluation's weights.
    pub(crate) eval_fingerprint: String,
    pub(crate) situation_threshold: i32,
    pub(crate) proof_nodes: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) margins: Vec<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) review_nodes: Option<u64>,
    /// The outside engine that gave the advice. It is a record, and is never run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) engine: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) engine_seconds: Option<f64>,
}

impl Method {
    /// The search in words, with its evaluation under this name.
    pub(crate) fn description(&self, evaluation: &str) -> String {
        format!(
            "depth {}, radius {}, {evaluation} evaluation, enemy weight {}",
            self.depth, self.radius, self.enemy_weight
        )
    }

    /// The plies that the search looks ahead.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// Which empty points are moves in the tree.
    pub fn radius(&self) -> Radius {
        self.radius
    }

    /// The thresholds, in the order of [`Row::scn`](crate::Row::scn).
    pub fn thresholds(&self) -> &[i32] {
        &self.thresholds
    }

    /// The margins, in the order of [`Row::rise`](crate::Row::rise) and
    /// [`Row::fall`](crate::Row::fall).
    pub fn margins(&self) -> &[i32] {
        &self.margins
    }

    /// The factor on the enemy's weights.
    pub fn enemy_weight(&self) -> f64 {
        self.enemy_weight
    }

    /// `paper`, `fitted`, or the name in an evaluation file.
    pub fn evaluation_name(&self) -> &str {
        &self.eval
    }

    /// The threshold at which situations are read: the evaluation's highest if it is searched,
    /// else the highest that is.
    pub fn situation_threshold(&self) -> i32 {
        self.situation_threshold
    }

    /// The solver's budget for each ply, if proofs were sought.
    pub fn proof_nodes(&self) -> Option<u64> {
        self.proof_nodes
    }

    /// The engine's budget for its first look at each ply, if the games were reviewed.
    pub fn review_nodes(&self) -> Option<u64> {
        self.review_nodes
    }

    pub(crate) fn tree(&self) -> Tree {
        Tree {
            depth: self.depth,
            radius: self.radius,
        }
    }

    /// Whether both give the same M and SCNs.
    pub(crate) fn searches_like(&self, other: &Method) -> bool {
        self.tree() == other.tree()
            && self.eval_fingerprint == other.eval_fingerprint
            && self.thresholds == other.thresholds
    }

    pub(crate) fn asked(&self) -> Asked<'_> {
        Asked::new(&self.thresholds, &self.margins)
    }

    pub(crate) fn place_of(&self, threshold: i32) -> Option<usize> {
        self.thresholds.iter().position(|&held| held == threshold)
    }

    pub(crate) fn situation_place(&self) -> usize {
        self.place_of(self.situation_threshold).unwrap_or(0)
    }
}
