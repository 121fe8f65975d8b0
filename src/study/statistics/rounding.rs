//! Values as a reader would have them: in tables, and for thresholds.

use crate::search::exact::WIN;

/// A share or a score as the tables hold it. What is undefined is empty.
pub(crate) fn rounded(value: f64) -> Option<f64> {
    if value.is_finite() {
        Some((value * 1e6).round() / 1e6)
    } else {
        None
    }
}

pub(super) fn share(part: u64, whole: u64) -> Option<f64> {
    rounded(part as f64 / whole as f64)
}

/// The least of 1, 2, 5, 10 and so on, or of their tenths, that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}

/// About a dozen evenly spaced round thresholds that span `low` to `high`.
pub(crate) fn round_values(low: i32, high: i32) -> Vec<i32> {
    const MOST_STEPS: f64 = 14.0;
    let step = round_step((f64::from(high - low) / MOST_STEPS).max(1.0)).round() as i32;
    let multiples = low.div_euclid(step)..=(high + step - 1).div_euclid(step);
    multiples
        .map(|multiple| multiple * step)
        .filter(|value| (1 - WIN..=WIN).contains(value))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_values_reach_past_both_ends_and_stay_thresholds() {
        let thousands: Vec<i32> = (-1..=6).map(|step| 5000 * step).collect();
        assert_eq!(round_values(-2500, 26_000), thousands);
        assert_eq!(round_values(7, 7), [7]);
        assert_eq!(round_values(-999_999, 999_999)[0], -800_000);
    }
}
