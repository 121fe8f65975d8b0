//! Evaluations, as data and as the tables that the search reads.

mod runs;
mod tables;

pub(crate) use tables::Tables;

use crate::game::{ByColor, Color, InvalidValue, Position, View};
use runs::RunWeights;

/// A leaf's value never goes past this, so that it cannot pass for a win.
pub(crate) const LEAF_LIMIT: i32 = 999_999;

/// How a position is scored at the end of the search.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    enemy_weight: f64,
}

impl Evaluation {
    const MOST_ENEMY_WEIGHT: f64 = 100.0;

    /// The paper's evaluation: 2,000, 5,000 and 8,000 for runs of two, three and four that have
    /// room to become five, with the enemy's runs counted against at half weight.
    pub fn paper() -> Evaluation {
        Evaluation { enemy_weight: 0.5 }
    }

    /// The same evaluation with another factor, from 0 to 100, on the enemy's weights.
    pub fn with_enemy_weight(self, enemy_weight: f64) -> Result<Evaluation, InvalidValue> {
        if (0.0..=Evaluation::MOST_ENEMY_WEIGHT).contains(&enemy_weight) {
            Ok(Evaluation { enemy_weight })
        } else {
            Err(InvalidValue(format!("the enemy weight must be a number from 0 to {}", Evaluation::MOST_ENEMY_WEIGHT)))
        }
    }

    pub(crate) fn name(&self) -> &str {
        "paper"
    }

    pub(crate) fn enemy_weight(&self) -> f64 {
        self.enemy_weight
    }

    pub(crate) fn default_thresholds(&self) -> &[i32] {
        &[2000, 5000, 8000]
    }

    /// The weights in force when `max` is the root's player and `turn` is to move.
    pub(crate) fn scorer(&self, k: u8, max: Color, _turn: Color) -> Scorer {
        let weights = |color: Color| RunWeights::paper(k).scaled(if color == max { 1.0 } else { self.enemy_weight });
        Scorer { max, lines: ByColor::from_fn(weights) }
    }

    /// A position's value for `max`.
    pub(crate) fn value(&self, position: &Position, max: Color) -> i32 {
        self.scorer(position.variant.k, max, position.turn).total(position).clamp(-LEAF_LIMIT, LEAF_LIMIT)
    }
}

/// An evaluation made definite for one search: a score for each colour's view of a line.
pub(crate) struct Scorer {
    max: Color,
    lines: ByColor<RunWeights>,
}

impl Scorer {
    /// What a line is worth to the player who sees it.
    fn line(&self, view: View, color: Color) -> i32 {
        self.lines[color].score(view)
    }

    /// MAX's lines less MIN's, not yet kept within [`LEAF_LIMIT`].
    pub fn total(&self, position: &Position) -> i32 {
        let sum = |color: Color| position.board.views(color).map(|view| self.line(view, color)).sum::<i32>();
        sum(self.max) - sum(!self.max)
    }
}

/// `round(factor * weight)`, with halves rounded away from zero.
fn scale(weight: i32, factor: f64) -> i32 {
    // A decimal factor is not exact in binary: 0.50025 * 2000 must still be a half.
    let millionths = (f64::from(weight) * factor * 1e6).round();
    (millionths / 1e6).round() as i32
}
