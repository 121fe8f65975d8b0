use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::invalid::{Invalid, InvalidValue};
use crate::text::joined;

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
