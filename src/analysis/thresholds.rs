use std::str::FromStr;

use crate::game::InvalidValue;
use crate::search::WIN;

/// A checked list of distinct thresholds, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds(pub Vec<i32>);

impl Thresholds {
    const MOST: usize = crate::eval::MOST_THRESHOLDS;

    pub fn new(values: impl IntoIterator<Item = i32>) -> Result<Thresholds, InvalidValue> {
        let mut distinct = Vec::new();
        for value in values {
            if value <= -WIN || value > WIN {
                return Err(InvalidValue(format!("the threshold {value} is not from {} to {WIN}", 1 - WIN)));
            } else if !distinct.contains(&value) {
                distinct.push(value);
            }
            if distinct.len() > Thresholds::MOST {
                break;
            }
        }
        if (1..=Thresholds::MOST).contains(&distinct.len()) {
            Ok(Thresholds(distinct))
        } else {
            Err(InvalidValue(format!("give from 1 to {} thresholds", Thresholds::MOST)))
        }
    }
}

impl FromStr for Thresholds {
    type Err = InvalidValue;

    /// Numbers and inclusive ranges with a step, parted by commas.
    fn from_str(text: &str) -> Result<Thresholds, InvalidValue> {
        let range = |part: &str| {
            let number = |text: &str| text.trim().parse::<i32>().ok();
            let (first, last, step) = match part.split_once("..") {
                None => (number(part)?, number(part)?, 1),
                Some((first, rest)) => rest
                    .split_once(':')
                    .and_then(|(last, step)| Some((number(first)?, number(last)?, number(step)?)))?,
            };
            (first <= last && step > 0).then(|| (first..=last).step_by(step as usize))
        };
        let checked = |part: &str| {
            range(part).ok_or_else(|| {
                InvalidValue(format!(
                    "{part:?} is neither a whole number nor a rising range with a step, such as 1000..12000:1000"
                ))
            })
        };
        Thresholds::new(text.split(',').map(checked).collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_ranges_mix_and_repeats_are_dropped() {
        assert_eq!("8000,-3000,1000..3500:1000,2000".parse(), Ok(Thresholds(vec![8000, -3000, 1000, 2000, 3000])));
        for wrong in ["", "1.5", "5..1:1", "1..5", "1..5:0", "-1000000", "1000001", "0..1000000:1"] {
            assert!(wrong.parse::<Thresholds>().is_err(), "{wrong}");
        }
    }
}
