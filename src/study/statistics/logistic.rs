//! Logistic regression with a ridge penalty, by Newton's method, and its cross-validation.

use rayon::prelude::*;

use super::Indicator;
use super::auc::Ranking;
use crate::analysis::win_chance::logistic;
use crate::search::exact::WIN;

pub(crate) struct Regression {
    /// What the penalty pulls each weight towards.
    pub prior: Vec<f64>,
    pub penalty: f64,
    /// The weights before this place are kept from falling below zero.
    pub never_negative: usize,
}

pub(super) fn dot(weights: &[f64], features: &[f64]) -> f64 {
    weights
        .iter()
        .zip(features)
        .map(|(weight, feature)| weight * feature)
        .sum()
}

impl Regression {
    /// `describe` writes a row's features and returns its label.
    pub fn fit<T: Sync>(
        &self,
        rows: &[T],
        describe: impl Fn(&T, &mut [f64]) -> bool + Sync,
    ) -> Vec<f64> {
        const STEPS: usize = 10;
        /// Chunks are added up in order, so the threads change no digit.
        const CHUNK: usize = 20_000;
        let count = self.prior.len();
        let mut weights = vec![0.0; self.prior.len()];
        for _ in 0..STEPS {
            let parts: Vec<Vec<f64>> = rows
                .par_chunks(CHUNK)
                .map(|rows| moments(rows, &weights, &describe))
                .collect();
            let total: Vec<f64> = (0..count * (count + 1))
                .map(|place| parts.iter().map(|part| part[place]).sum())
                .collect();
            let (curvature, slope) = total.split_at(count * count);
            weights = self.best_on_parabola(&weights, curvature, slope);
        }
        weights
    }

    /// Coordinate descent, which keeps to the bounds and needs no inverse.
    pub fn best_on_parabola(&self, start: &[f64], curvature: &[f64], slope: &[f64]) -> Vec<f64> {
        const MOST_SWEEPS: usize = 3000;
        const CONVERGED: f64 = 1e-13;
        let mut steps = vec![0.0; start.len()];
        for _ in 0..MOST_SWEEPS {
            let mut largest_change: f64 = 0.0;
            for (place, row) in curvature.chunks(start.len()).enumerate() {
                let before = steps[place];
                let pull = self.penalty * (self.prior[place] - start[place] - steps[place]);
                steps[place] +=
                    (slope[place] - dot(row, &steps) + pull) / (row[place] + self.penalty);
                if place < self.never_negative {
                    steps[place] = steps[place].max(-start[place]);
                }
                largest_change = largest_change.max((steps[place] - before).abs());
            }
            if largest_change < CONVERGED {
                break;
            }
        }
        start
            .iter()
            .zip(steps)
            .map(|(weight, step)| weight + step)
            .collect()
    }
}

/// The likelihood's curvature, row by row, and then its slope.
fn moments<T>(rows: &[T], weights: &[f64], describe: &impl Fn(&T, &mut [f64]) -> bool) -> Vec<f64> {
    let count = weights.len();
    let mut sums = vec![0.0; count * (count + 1)];
    let mut features = vec![0.0; count];
    for row in rows {
        let label = describe(row, &mut features);
        let chance = logistic(dot(weights, &features));
        for (place, &feature) in features
            .iter()
            .enumerate()
            .filter(|(_, feature)| **feature != 0.0)
        {
            let factor = feature * chance * (1.0 - chance);
            for (sum, other) in sums[place * count..][..count].iter_mut().zip(&features) {
                *sum += factor * other;
            }
            sums[count * count + place] += feature * (f64::from(label) - chance);
        }
    }
    sums
}

const FOLDS: u32 = 5;
/// A few dozen weights learn nothing more from further rows.
const MOST_FITTED: usize = 40_000;

/// Two scales let a model bend, so that the counts get no credit for M's own shape.
pub(super) fn of_value(value: f64) -> [f64; 3] {
    [
        value / (value.abs() + 20_000.0),
        value / (value.abs() + 4000.0),
        (value / f64::from(WIN)).trunc(),
    ]
}

pub(super) fn of_count(count: f64) -> f64 {
    libm::log1p(count.min(5000.0)) / 4.0
}

/// The counts also betray the colour and the stage, so every model is told those.
pub(super) fn of_stage(is_black: bool, ply: usize) -> [f64; 4] {
    let side = if is_black { 1.0 } else { -1.0 };
    let stage = libm::log(ply as f64 / 20.0);
    [1.0, side, stage, side * stage]
}

/// The places of the SCNs that models use, and those of the rises and falls. Of more than `most` of
/// one kind, it is an even spread.
pub(super) fn counts_used(indicators: &[Indicator], most: usize) -> [Vec<usize>; 2] {
    [Indicator::threshold, Indicator::margin].map(|kind| {
        let places = (0..indicators.len()).filter(|&place| kind(indicators[place]).is_some());
        let stride = places.clone().count().div_ceil(most).max(1);
        places.step_by(stride).collect()
    })
}

/// Rows to learn from and to score.
#[derive(Default)]
pub(super) struct Examples {
    /// Row after row.
    features: Vec<f64>,
    /// Each row's label and game.
    rows: Vec<(bool, u32)>,
}

impl Examples {
    /// Every row has as many features.
    pub fn add(&mut self, features: impl IntoIterator<Item = f64>, label: bool, game: u32) {
        self.features.extend(features);
        self.rows.push((label, game));
    }

    /// Each game is scored by a model that was fitted on other games.
    pub fn cross_validated(&self) -> Ranking {
        let Some(width) = self.features.len().checked_div(self.rows.len()) else {
            return Ranking::new(Vec::new());
        };
        let features = |row: usize| &self.features[row * width..][..width];
        let regression = Regression {
            prior: vec![0.0; width],
            penalty: 1.0,
            never_negative: 0,
        };
        let mut scored = Vec::new();
        for fold in 0..FOLDS {
            let (tested, others): (Vec<usize>, Vec<usize>) =
                (0..self.rows.len()).partition(|&row| self.rows[row].1 % FOLDS == fold);
            // An odd stride takes both players' rows.
            let stride = others.len().div_ceil(MOST_FITTED) | 1;
            let fitted: Vec<usize> = others.into_iter().step_by(stride).collect();
            let weights = regression.fit(&fitted, |&row, into| {
                into.copy_from_slice(features(row));
                self.rows[row].0
            });
            for row in tested {
                let (label, game) = self.rows[row];
                scored.push((dot(&weights, features(row)), label, game));
            }
        }
        Ranking::new(scored)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_gives_each_groups_log_odds_unless_a_bound_forbids_it() {
        let rows: Vec<(usize, bool)> = (0..400)
            .flat_map(|row| [(0, row % 4 > 0), (1, row % 5 == 0)])
            .collect();
        let fit = |never_negative| {
            Regression {
                prior: vec![0.0; 2],
                penalty: 1e-9,
                never_negative,
            }
            .fit(&rows, |&(group, label), features| {
                features.copy_from_slice(&[[1.0, 0.0], [0.0, 1.0]][group]);
                label
            })
        };
        assert!((fit(0)[0] - 3f64.ln()).abs() < 1e-6 && (fit(0)[1] + 4f64.ln()).abs() < 1e-6);
        assert_eq!(fit(2)[1], 0.0);
    }
}
