//! How leaves are scored.

use std::sync::Arc;

use super::definition::{Definition, Weights};
use super::patterns::{PatternWeights, RunWeights};
use crate::game::{ByColor, Color, Position, View};
use crate::support::invalid::{Invalid, InvalidValue};

/// Scores a position by the runs and patterns on its lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LineEvaluation {
    definition: Arc<Definition>,
    /// For the enemy and for MAX, in the order of [`Weights`].
    sides: Arc<[[SideWeights; 4]; 2]>,
}

/// The weights of one colour's stones, with any enemy weight applied.
#[derive(Clone, Debug, PartialEq)]
struct SideWeights {
    runs: [i32; 3],
    patterns: Arc<PatternWeights>,
}

impl LineEvaluation {
    const MOST_ENEMY_WEIGHT: u32 = 100;

    pub(crate) fn new(definition: Definition) -> Result<LineEvaluation, InvalidValue> {
        if !(0.0..=LineEvaluation::MOST_ENEMY_WEIGHT.into()).contains(&definition.enemy_weight) {
            return Err(Invalid::EnemyWeight {
                most: LineEvaluation::MOST_ENEMY_WEIGHT,
            }
            .into());
        }
        let sides: [[SideWeights; 4]; 2] = [definition.enemy_weight, 1.0].map(|factor| {
            std::array::from_fn(|place| {
                let weight = |weights: Weights| scale(weights.0[place], factor);
                let patterns: Vec<_> = definition
                    .patterns
                    .iter()
                    .map(|&(pattern, weights)| (pattern, weight(weights)))
                    .collect();
                SideWeights {
                    runs: definition.runs.map(weight),
                    patterns: PatternWeights::new(&patterns).into(),
                }
            })
        });
        // The largest board has no more runs and no more places for a pattern than this.
        let most = |side: &SideWeights| {
            540 * side
                .runs
                .iter()
                .map(|&run| i64::from(run).abs())
                .fold(0, i64::max)
                + 2200 * side.patterns.heaviest()
        };
        if sides
            .iter()
            .map(|places| places.iter().map(most).fold(0, i64::max))
            .sum::<i64>()
            >= 1 << 29
        {
            return Err(Invalid::WeightsTooHeavy.into());
        }
        Ok(LineEvaluation {
            definition: definition.into(),
            sides: sides.into(),
        })
    }

    pub(crate) fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The weights in force when `max` is the root's player and `turn` is to move.
    pub(crate) fn scorer(&self, k: u8, max: Color, turn: Color) -> Scorer {
        let line = |color: Color| {
            let side = &self.sides[usize::from(color == max)][Weights::place(color, color == turn)];
            (RunWeights::new(k, side.runs), side.patterns.clone())
        };
        Scorer {
            max,
            lines: ByColor::from_fn(line),
            sees_past_stones: self
                .definition
                .patterns
                .iter()
                .any(|(pattern, _)| pattern.has_enemy_inside()),
        }
    }

    /// A position's value for `max`.
    pub(crate) fn value(&self, position: &Position, max: Color) -> i32 {
        self.scorer(position.variant.k, max, position.turn)
            .total(position)
            .clamp(-LEAF_LIMIT, LEAF_LIMIT)
    }
}

/// An evaluation made definite for one search: a score for each colour's view of a line.
pub(crate) struct Scorer {
    max: Color,
    lines: ByColor<(RunWeights, Arc<PatternWeights>)>,
    sees_past_stones: bool,
}

impl Scorer {
    /// What a line is worth to the player who sees it.
    pub(super) fn line(&self, view: View, color: Color) -> i32 {
        let (runs, patterns) = &self.lines[color];
        runs.score(view) + patterns.score(view)
    }

    /// Whether a stone's worth can depend on what lies beyond an enemy stone.
    pub fn sees_past_stones(&self) -> bool {
        self.sees_past_stones
    }

    /// MAX's lines less MIN's, not yet kept within [`LEAF_LIMIT`].
    pub fn total(&self, position: &Position) -> i32 {
        let sum = |color: Color| {
            position
                .board
                .views(color)
                .map(|view| self.line(view, color))
                .sum::<i32>()
        };
        sum(self.max) - sum(!self.max)
    }
}

/// `round(factor * weight)`, with halves rounded away from zero.
fn scale(weight: i32, factor: f64) -> i32 {
    // A decimal factor is not exact in binary: 0.50025 * 2000 must still be a half.
    let millionths = (f64::from(weight) * factor * 1e6).round();
    (millionths / 1e6).round() as i32
}

/// A leaf's value never goes past this, so that it cannot pass for a win.
pub(crate) const LEAF_LIMIT: i32 = 999_999;
/// The greatest weight of one run or pattern.
pub(crate) const HEAVIEST: i32 = 100_000;
pub(crate) const MOST_THRESHOLDS: usize = 1000;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_are_rounded_away_from_zero() {
        assert_eq!(
            [scale(2000, 0.50025), scale(-3, 0.5), scale(7, 0.2)],
            [1001, -2, 1]
        );
    }
}
