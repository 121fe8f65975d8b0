//! A weight for each feature, and how they are learnt: a conditional logit.

use serde::{Deserialize, Serialize};

use super::features::{Decision, NAMES, Options, Parts};
use crate::game::Point;
use crate::study::statistics::Regression;

const COUNT: usize = NAMES.len();

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Style([f64; COUNT]);

impl Style {
    /// The engine's own order, and nothing else.
    pub fn of_the_engine() -> Style {
        Style(std::array::from_fn(|place| f64::from(place == 0)))
    }

    fn shares(&self, options: &Options) -> Vec<f64> {
        let score = |features: &[f32; COUNT]| -> f64 {
            features
                .iter()
                .zip(self.0)
                .map(|(&feature, weight)| f64::from(feature) * weight)
                .sum()
        };
        let mut shares: Vec<f64> = options
            .features
            .iter()
            .map(|features| libm::exp(score(features)))
            .collect();
        let total: f64 = shares.iter().sum();
        for share in &mut shares {
            *share /= total;
        }
        shares
    }

    /// The probability of each move.
    pub fn odds(&self, options: &Options) -> Vec<(Point, f64)> {
        let shares = self.shares(options);
        let together = shares.get(options.points.len()).copied().unwrap_or(0.0);
        let rest = options
            .rest
            .iter()
            .map(|&(point, share)| (point, together * share));
        options
            .points
            .iter()
            .copied()
            .zip(shares)
            .chain(rest)
            .collect()
    }

    /// The weights that explain these decisions best, held to this style's as firmly as `firmness`
    /// says. Few decisions move them little. The weights of other `parts` stay as they are.
    pub fn adapted(&self, decisions: &[&Decision], parts: Parts, firmness: f64) -> Style {
        const MOST_STEPS: usize = 30;
        /// A longer step of Newton's can overshoot.
        const LONGEST_STEP: f64 = 1.0;
        const SETTLED: f64 = 0.01;
        let regression = Regression {
            prior: self.0.into(),
            penalty: firmness,
            never_negative: 0,
        };
        let mut style = self.clone();
        for _ in 0..MOST_STEPS {
            let (curvature, slope) = style.moments(decisions, parts);
            let best = regression.best_on_parabola(&style.0, curvature.as_flattened(), &slope);
            let steps: Vec<f64> = best
                .iter()
                .zip(style.0)
                .map(|(best, now)| best - now)
                .collect();
            let length = steps
                .iter()
                .fold(0.0, |longest, step| step.abs().max(longest));
            for (weight, step) in style.0.iter_mut().zip(steps) {
                *weight += step * (LONGEST_STEP / length).min(1.0);
            }
            if length < SETTLED {
                break;
            }
        }
        style
    }

    /// The likelihood's curvature and slope.
    fn moments(
        &self,
        decisions: &[&Decision],
        parts: Parts,
    ) -> ([[f64; COUNT]; COUNT], [f64; COUNT]) {
        let mask = parts.mask().map(f64::from);
        let mut curvature = [[0.0; COUNT]; COUNT];
        let mut slope = [0.0; COUNT];
        for decision in decisions {
            let shares = self.shares(&decision.options);
            let all = &decision.options.features;
            let mut mean = [0.0; COUNT];
            for (features, share) in all.iter().zip(&shares) {
                for place in 0..COUNT {
                    mean[place] += share * f64::from(features[place]);
                }
            }
            let chosen = decision.chosen();
            for (option, (features, share)) in all.iter().zip(shares).enumerate() {
                let gap: [f64; COUNT] = std::array::from_fn(|place| {
                    mask[place] * (f64::from(features[place]) - mean[place])
                });
                for row in 0..COUNT {
                    slope[row] += f64::from(option == chosen) * gap[row];
                    for column in 0..COUNT {
                        curvature[row][column] += share * gap[row] * gap[column];
                    }
                }
            }
        }
        (curvature, slope)
    }
}
