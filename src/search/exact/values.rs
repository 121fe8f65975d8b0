//! What a search gives: M and the counts.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::game::Point;
use crate::support::invalid::{Invalid, InvalidValue};
use crate::support::table::{Cell, Kind, ToCell};
use crate::support::text::joined;

/// The M of a position that the player to move wins within the search's depth.
pub const WIN: i32 = 1_000_000;

/// What a search finds, from the side of the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Values {
    /// The minimax value.
    pub m: i32,
    /// A move that reaches `m`, unless there is no move.
    pub best_move: Option<Point>,
    /// One for each threshold, in the order given.
    pub scn: Vec<Scn>,
    /// For each margin, how many leaves would have to change for M to rise by that much.
    pub rise: Vec<Scn>,
    /// For each margin, how many leaves would have to change for M to fall by that much.
    pub fall: Vec<Scn>,
}

/// The counts that a search is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Asked<'a> {
    pub thresholds: &'a [i32],
    pub margins: &'a [i32],
    /// The M that the margins count from, where that is not the node's own.
    pub centre: Option<i32>,
}

impl<'a> Asked<'a> {
    pub fn new(thresholds: &'a [i32], margins: &'a [i32]) -> Asked<'a> {
        Asked {
            thresholds,
            margins,
            centre: None,
        }
    }

    /// The values that MAX is to reach: the thresholds, and then one for each rise.
    pub(super) fn heights(self, m: i32) -> Vec<i32> {
        let centre = self.centre.unwrap_or(m);
        let risen = self.margins.iter().map(|margin| centre + margin);
        self.thresholds.iter().copied().chain(risen).collect()
    }

    /// The values that MIN is to reach, from MIN's side: one for each fall.
    pub(super) fn depths(self, m: i32) -> Vec<i32> {
        let centre = self.centre.unwrap_or(m);
        self.margins.iter().map(|margin| margin - centre).collect()
    }

    /// Puts together the counts for [`Asked::heights`] and those for [`Asked::depths`].
    pub(super) fn answer(self, m: i32, mut scn: Vec<Scn>, fall: Vec<Scn>) -> Values {
        Values {
            m,
            best_move: None,
            rise: scn.split_off(self.thresholds.len()),
            scn,
            fall,
        }
    }
}

/// M as people read it: a number, `win` or `loss`.
pub fn readable_m(m: i32) -> String {
    match m {
        WIN => "win".into(),
        _ if m == -WIN => "loss".into(),
        _ => m.to_string(),
    }
}

/// A single conspiracy number: how many leaves would have to change for M to reach a threshold.
///
/// ```
/// use gobang_scn::Scn;
///
/// let scn: Scn = "18".parse()?;
/// assert!(Scn::ZERO < scn && scn < Scn::INFINITE);
/// assert_eq!(scn.finite(), Some(18));
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number | \"inf\""))]
pub struct Scn(pub(super) u64);

impl Scn {
    /// No change of leaves reaches the threshold. Written `inf`, and above every finite number.
    pub const INFINITE: Scn = Scn(u64::MAX);
    /// M reaches the threshold as it is.
    pub const ZERO: Scn = Scn(0);

    /// The number, unless it is infinite.
    pub fn finite(self) -> Option<u64> {
        if self == Scn::INFINITE {
            None
        } else {
            Some(self.0)
        }
    }

    /// "0 at 2000, 18 at 8000".
    pub(crate) fn listed(scns: &[Scn], thresholds: &[i32]) -> String {
        joined(
            scns.iter()
                .zip(thresholds)
                .map(|(scn, threshold)| format!("{scn} at {threshold}")),
            ", ",
        )
    }
}

impl fmt::Display for Scn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.finite() {
            Some(count) => count.fmt(f),
            None => f.pad("inf"),
        }
    }
}

impl FromStr for Scn {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Scn, InvalidValue> {
        match text {
            "inf" => Ok(Scn::INFINITE),
            _ => text
                .parse()
                .map(Scn)
                .map_err(|_| Invalid::Scn(text.into()).into()),
        }
    }
}

impl Serialize for Scn {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.finite() {
            Some(count) => serializer.serialize_u64(count),
            None => serializer.serialize_str("inf"),
        }
    }
}

impl ToCell for Scn {
    const KIND: Kind = Kind::Number;

    fn to_cell(&self) -> Cell {
        self.finite()
            .map_or(Cell::Number(f64::INFINITY), |count| count.to_cell())
    }
}
