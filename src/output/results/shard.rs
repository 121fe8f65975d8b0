use std::fmt;
use std::str::FromStr;

use crate::support::invalid::{Invalid, InvalidValue, serde_as_text};

/// One of the parts that a [`Batch`](crate::Batch) is cut into, written `2/8`. The parts are runs
/// of games with about as many plies each; [`Results::merge`](crate::Results::merge) joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) part: u32,
    pub(crate) parts: u32,
}

impl Shard {
    pub(crate) const WHOLE: Shard = Shard { part: 1, parts: 1 };
    const MOST: u32 = 100_000;

    /// Part `part` of `parts`, counted from 1.
    pub fn new(part: u32, parts: u32) -> Result<Shard, InvalidValue> {
        if (1..=parts).contains(&part) && parts <= Shard::MOST {
            Ok(Shard { part, parts })
        } else {
            Err(Shard::invalid())
        }
    }

    fn invalid() -> InvalidValue {
        Invalid::Shard { most: Shard::MOST }.into()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl FromStr for Shard {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Shard, InvalidValue> {
        match text
            .split_once('/')
            .map(|(part, parts)| (part.parse(), parts.parse()))
        {
            Some((Ok(part), Ok(parts))) => Shard::new(part, parts),
            _ => Err(Shard::invalid()),
        }
    }
}

serde_as_text!(Shard);
