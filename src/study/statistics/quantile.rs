//! Quantiles, all by the nearest-rank rule, so that each is a value that occurred.

use std::collections::BTreeMap;

/// The first of some weighted values, in rising order, by which `share` of the weight is reached.
pub(crate) fn weighted_quantile<T>(
    sorted: impl Iterator<Item = (T, f64)> + Clone,
    share: f64,
) -> Option<T> {
    let wanted = share * sorted.clone().map(|one| one.1).sum::<f64>();
    let mut reached = 0.0;
    let mut last = None;
    for (value, weight) in sorted {
        last = Some(value);
        reached += weight;
        if reached >= wanted {
            break;
        }
    }
    last
}

/// Of values in any order, which `key` ranks. Of two middle values, the median is the lower.
pub(crate) fn quantile<T>(mut values: Vec<T>, key: fn(&T) -> f64, share: f64) -> Option<T> {
    values.sort_by(|one, other| key(one).total_cmp(&key(other)));
    let place = weighted_quantile((0..values.len()).map(|place| (place, 1.0)), share)?;
    Some(values.swap_remove(place))
}

/// How often each value occurred: exact quantiles in little memory.
#[derive(Clone)]
pub(crate) struct Tally<T>(BTreeMap<T, u64>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Tally(BTreeMap::new())
    }
}

impl<T: Ord + Copy> Tally<T> {
    pub fn add(&mut self, value: T) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn len(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn count(&self, value: T) -> u64 {
        self.0.get(&value).copied().unwrap_or(0)
    }

    /// The least value that so many quarters of all do not exceed.
    pub fn quartile(&self, quarters: u64) -> Option<T> {
        let weighted = self.0.iter().map(|(&value, &count)| (value, count as f64));
        weighted_quantile(weighted, quarters as f64 / 4.0)
    }

    pub fn median(&self) -> Option<T> {
        self.quartile(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_and_a_tally_have_the_same_quartiles() {
        let values = [9, 1, 7, 1, 4, 3, 8, 1];
        let mut tally = Tally::default();
        values.into_iter().for_each(|value| tally.add(value));
        for (quarters, wanted) in [(0, 1), (1, 1), (2, 3), (3, 7), (4, 9)] {
            let listed = quantile(values.into(), |&value| value.into(), quarters as f64 / 4.0);
            assert_eq!(
                (listed, tally.quartile(quarters)),
                (Some(wanted), Some(wanted))
            );
        }
        assert_eq!(Tally::<u8>::default().median(), None);
    }
}
