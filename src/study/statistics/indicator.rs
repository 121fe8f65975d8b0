//! The values of a row that are judged.

use std::fmt;

use crate::analysis::{Count, Method, Row};

/// What an infinite count is taken to be.
const INFINITY: f64 = 1e9;

/// It prints as its column's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Indicator {
    Count(Count),
    M,
    Static,
    WinChance,
}

impl Indicator {
    pub fn scn(threshold: i32) -> Indicator {
        Indicator::Count(Count::Scn(threshold))
    }

    pub(super) fn all(method: &Method) -> Vec<Indicator> {
        let counts = method.counts().into_iter().map(Indicator::Count);
        counts
            .chain([Indicator::M, Indicator::Static, Indicator::WinChance])
            .collect()
    }

    /// In the order of [`Indicator::all`]. A missing one is not a number.
    pub(super) fn values(row: &Row) -> impl Iterator<Item = f64> {
        let counts = row.scn.iter().chain(&row.rise).chain(&row.fall);
        counts
            .map(|count| count.finite().map_or(INFINITY, |count| count as f64))
            .chain([
                row.m.into(),
                row.static_value.into(),
                row.win_chance.unwrap_or(f64::NAN),
            ])
    }

    pub(super) fn place_among(self, all: &[Indicator]) -> usize {
        all.iter().take_while(|&&other| other != self).count()
    }

    pub fn name(self) -> &'static str {
        match self {
            Indicator::Count(count) => count.kind(),
            Indicator::M => "m",
            Indicator::Static => "static",
            Indicator::WinChance => "win_chance",
        }
    }

    /// As figures name it.
    pub fn title(self) -> String {
        match self {
            Indicator::Count(count) => count.title(),
            Indicator::M => "M".into(),
            Indicator::Static => "Static value".into(),
            Indicator::WinChance => "Win chance".into(),
        }
    }

    pub fn threshold(self) -> Option<i32> {
        match self {
            Indicator::Count(Count::Scn(threshold)) => Some(threshold),
            _ => None,
        }
    }

    pub fn margin(self) -> Option<i32> {
        match self {
            Indicator::Count(Count::Rise(margin) | Count::Fall(margin)) => Some(margin),
            _ => None,
        }
    }

    /// A score that ranks rows as their edge does. For a count that is a ratio, in which equal
    /// edges tie exactly; a difference of logarithms would part them by rounding.
    pub(super) fn score(self, value: f64, previous: f64) -> f64 {
        match self {
            Indicator::Count(Count::Scn(_) | Count::Rise(_)) => (1.0 + previous) / (1.0 + value),
            Indicator::Count(Count::Fall(_)) => (1.0 + value) / (1.0 + previous),
            Indicator::M | Indicator::Static => value - previous,
            Indicator::WinChance => value,
        }
    }
}

impl fmt::Display for Indicator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Indicator::Count(count) => count.fmt(f),
            _ => f.pad(self.name()),
        }
    }
}
