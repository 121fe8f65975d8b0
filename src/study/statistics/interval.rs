//! 95% intervals for figures over games. The rows of one game are not independent, so a game is
//! what counts as one.

use serde::Serialize;

use super::quantile::weighted_quantile;
use crate::game::Scoresheet;

const Z: f64 = 1.96;

/// A figure, its interval, and the games that it rests on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Measured {
    pub value: f64,
    /// `None` where the games are too few for one.
    pub interval: Option<[f64; 2]>,
    pub games: usize,
}

/// What one game adds to a mean: a sum over so many rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Portion {
    pub sum: f64,
    pub rows: f64,
}

/// The mean over all rows, and its variance.
pub(crate) fn pooled(portions: &[Portion]) -> (f64, f64) {
    let rows: f64 = portions.iter().map(|portion| portion.rows).sum();
    let mean = portions.iter().map(|portion| portion.sum).sum::<f64>() / rows;
    let squares: f64 = portions
        .iter()
        .map(|portion| (portion.sum - mean * portion.rows).powi(2))
        .sum();
    let games = portions.len() as f64;
    (
        mean,
        squares / (rows * rows) * games / (games - 1.0).max(1.0),
    )
}

/// Wilson's interval, which stays sound for few trials and at the ends.
pub(crate) fn wilson(share: f64, trials: f64) -> [f64; 2] {
    let prior = Z * Z / trials;
    let centre = (share + prior / 2.0) / (1.0 + prior);
    let reach =
        Z * (share * (1.0 - share) / trials + prior / (4.0 * trials)).sqrt() / (1.0 + prior);
    [
        (centre - reach).clamp(0.0, share),
        (centre + reach).clamp(share, 1.0),
    ]
}

impl Measured {
    /// For many games.
    pub fn mean(portions: &[Portion]) -> Measured {
        let (value, variance) = pooled(portions);
        Measured {
            value,
            interval: Some([-Z, Z].map(|z| value + z * variance.sqrt())),
            games: portions.len(),
        }
    }

    /// A mean of values from 0 to 1. Wilson's interval gets the effective sample size, which
    /// allows for the likeness of one game's rows.
    pub fn share(portions: &[Portion]) -> Measured {
        /// With fewer games the spread is not to be trusted, and each is one trial.
        const FEW: usize = 10;
        let (value, variance) = pooled(portions);
        let value = value.clamp(0.0, 1.0);
        let games = portions.len() as f64;
        let rows: f64 = portions.iter().map(|portion| portion.rows).sum();
        let trials = if portions.len() < FEW || variance < 1e-12 {
            games
        } else {
            (value * (1.0 - value) / variance).min(rows.max(games))
        };
        Measured {
            value,
            interval: Some(wilson(value, trials)),
            games: portions.len(),
        }
    }

    /// A share of independent trials, at least one.
    pub fn proportion(value: f64, trials: usize) -> Measured {
        Measured {
            value,
            interval: Some(wilson(value, trials as f64)),
            games: trials,
        }
    }

    /// The score in the games that have a result.
    pub fn score(results: Scoresheet) -> Option<Measured> {
        Some(Measured::proportion(
            results.score()?,
            results.finished() as usize,
        ))
    }

    /// The median of one value a game, each with its weight. There is at least one.
    pub fn median(mut values: Vec<(f64, f64)>) -> Measured {
        /// The least and the greatest of fewer hold the median less than 95 times in 100.
        const FEWEST: usize = 6;
        values.sort_by(|one, other| one.0.total_cmp(&other.0));
        let total: f64 = values.iter().map(|one| one.1).sum();
        let effective = total * total / values.iter().map(|one| one.1 * one.1).sum::<f64>();
        let quantile =
            |share: f64| weighted_quantile(values.iter().copied(), share).unwrap_or(f64::NAN);
        let reach = Z / 2.0 / effective.sqrt() + 0.5 / effective;
        Measured {
            value: quantile(0.5),
            interval: (values.len() >= FEWEST).then(|| [0.5 - reach, 0.5 + reach].map(quantile)),
            games: values.len(),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::support::random::stream;

    #[test]
    fn intervals_hold_the_truth_about_95_times_in_100() {
        let mut random = stream(1, 0);
        let mut held = [0; 2];
        for _ in 0..1000 {
            // Each game has its own rate, so its rows go together.
            let rates: Vec<f64> = (0..25).map(|_| random.random()).collect();
            let portion = |&rate: &f64| Portion {
                sum: (0..10).filter(|_| random.random_bool(rate)).count() as f64,
                rows: 10.0,
            };
            let share = Measured::share(&rates.iter().map(portion).collect::<Vec<_>>());
            let median = Measured::median(rates.iter().map(|&rate| (rate, 1.0)).collect());
            for (count, measured) in held.iter_mut().zip([share, median]) {
                let [low, high] = measured.interval.unwrap();
                *count += u32::from((low..=high).contains(&0.5));
            }
        }
        assert!(
            held.iter().all(|count| (925..=992).contains(count)),
            "{held:?}"
        );
    }
}
