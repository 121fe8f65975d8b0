//! The lists of values at which leaves are counted: thresholds, and margins around M.

use std::fmt;

use super::{Method, Row};
use crate::search::exact::{Scn, WIN};
use crate::support::invalid::{Invalid, InvalidValue};
use crate::support::text::grouped;

/// A checked list of distinct thresholds, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thresholds(pub Vec<i32>);

impl Thresholds {
    const MOST: usize = crate::search::evaluation::MOST_THRESHOLDS;

    pub fn new(values: impl IntoIterator<Item = i32>) -> Result<Thresholds, InvalidValue> {
        let mut distinct = Vec::new();
        for value in values {
            if value <= -WIN || value > WIN {
                return Err(Invalid::Threshold {
                    value,
                    least: 1 - WIN,
                    most: WIN,
                }
                .into());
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
            Err(Invalid::ThresholdCount {
                most: Thresholds::MOST,
            }
            .into())
        }
    }
}

/// A checked list of distinct margins, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Margins(pub Vec<i32>);

impl Margins {
    const MOST: usize = 100;
    const WIDEST: i32 = 100_000;

    pub fn new(values: impl IntoIterator<Item = i32>) -> Result<Margins, InvalidValue> {
        let mut distinct = Vec::new();
        for value in values {
            Margins::check(value)?;
            if !distinct.contains(&value) {
                distinct.push(value);
            }
            if distinct.len() > Margins::MOST {
                return Err(Invalid::MarginCount {
                    most: Margins::MOST,
                }
                .into());
            }
        }
        Ok(Margins(distinct))
    }

    pub fn check(value: i32) -> Result<i32, InvalidValue> {
        let most = Margins::WIDEST;
        if (1..=most).contains(&value) {
            Ok(value)
        } else {
            Err(Invalid::Margin { value, most }.into())
        }
    }
}

/// One conspiracy number of a row, with its threshold or margin. It prints as its column's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Scn(i32),
    Rise(i32),
    Fall(i32),
}

impl Count {
    pub fn kind(self) -> &'static str {
        match self {
            Count::Scn(_) => "scn",
            Count::Rise(_) => "rise",
            Count::Fall(_) => "fall",
        }
    }

    /// As figures name it.
    pub fn title(self) -> String {
        match self {
            Count::Scn(threshold) => format!("SCN at T = {}", grouped(threshold)),
            Count::Rise(margin) => format!("Rise by {}", grouped(margin)),
            Count::Fall(margin) => format!("Fall by {}", grouped(margin)),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Count::Scn(value) | Count::Rise(value) | Count::Fall(value)) = self;
        f.pad(&format!("{}_{value}", self.kind()))
    }
}

impl Method {
    /// In the order of the columns.
    pub(crate) fn counts(&self) -> Vec<Count> {
        let scn = self.thresholds.iter().copied().map(Count::Scn);
        let rise = self.margins.iter().copied().map(Count::Rise);
        let fall = self.margins.iter().copied().map(Count::Fall);
        scn.chain(rise).chain(fall).collect()
    }
}

impl Row {
    /// The count at a place among [`Method::counts`].
    pub(crate) fn count(&self, place: usize) -> Scn {
        let mut all = self.scn.iter().chain(&self.rise).chain(&self.fall);
        *all.nth(place).expect("a row has its method's counts")
    }
}
