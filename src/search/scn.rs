use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::game::InvalidValue;

/// A single conspiracy number: how many leaves would have to change for M to reach a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Scn(pub(super) u64);

impl Scn {
    /// No change of leaves reaches the threshold. Written `inf`, and above every finite number.
    pub const INFINITE: Scn = Scn(u64::MAX);
    /// M reaches the threshold as it is.
    pub const ZERO: Scn = Scn(0);

    /// The number, unless it is infinite.
    pub fn finite(self) -> Option<u64> {
        (self != Scn::INFINITE).then_some(self.0)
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
            _ => text.parse().map(Scn).map_err(|_| InvalidValue(format!("{text:?} is neither a count nor inf"))),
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
