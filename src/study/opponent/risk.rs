//! The chance that a person's move will be an error.

use serde::{Deserialize, Serialize};

use crate::analysis::review::{COSTLY, costs};
use crate::analysis::win_chance::logistic;
use crate::game::{Point, Position};
use crate::study::statistics::Regression;
use crate::support::cancel::{Cancel, Cancelled};

/// The likeliest moves, which the engine weighs.
pub(super) const WEIGHED: usize = 8;
/// For each of them.
const NODES: u64 = 10_000;

pub(super) struct Risk {
    /// Those of the likeliest moves, and then that of any `extra` one.
    pub costs: Vec<f64>,
    /// How much of the odds lies on errors.
    pub share: f64,
}

/// From a [`Risk::share`] to how often people do err. They look ahead, and the odds do not.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Calibration([f64; 2]);

fn inputs(share: f64) -> [f64; 2] {
    let share = share.clamp(0.003, 0.997);
    [1.0, libm::log(share / (1.0 - share))]
}

impl Calibration {
    /// From shares, each with whether the move was an error.
    pub fn fit(moves: &[(f64, bool)]) -> Calibration {
        let regression = Regression {
            prior: vec![0.0, 1.0],
            penalty: 1.0,
            never_negative: 0,
        };
        let weights = regression.fit(moves, |&(share, is_error), features| {
            features.copy_from_slice(&inputs(share));
            is_error
        });
        Calibration([weights[0], weights[1]])
    }

    pub fn chance(self, share: f64) -> f64 {
        logistic(
            self.0
                .iter()
                .zip(inputs(share))
                .map(|(weight, input)| weight * input)
                .sum(),
        )
    }
}

/// `odds` are of legal moves, the likeliest first.
pub(super) fn risk(
    position: &Position,
    odds: &[(Point, f64)],
    extra: Option<Point>,
    cancel: &Cancel,
) -> Result<Risk, Cancelled> {
    let likeliest = &odds[..odds.len().min(WEIGHED)];
    let points: Vec<Point> = likeliest.iter().map(|one| one.0).chain(extra).collect();
    let costs = costs(position, &points, NODES, cancel)?;
    let errors: Vec<f64> = costs[..likeliest.len()]
        .iter()
        .map(|&cost| f64::from(cost >= COSTLY))
        .collect();
    let weighed: f64 = likeliest
        .iter()
        .zip(&errors)
        .map(|(one, error)| one.1 * error)
        .sum();
    // The other moves are taken to be like the less likely half of those.
    let unlikely = &errors[errors.len() / 2..];
    let left = 1.0 - likeliest.iter().map(|one| one.1).sum::<f64>();
    let others = left * unlikely.iter().sum::<f64>() / unlikely.len().max(1) as f64;
    Ok(Risk {
        costs,
        share: (weighed + others).clamp(0.0, 1.0),
    })
}
