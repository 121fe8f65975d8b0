//! Points, colours, the board and the rules. This module imports no other.

mod board;
mod color;
mod forbidden;
mod line;
mod opening;
mod outcome;
mod played;
mod point;
mod point_set;
mod position;
mod rule;
mod size;
mod symmetry;
mod threat;
mod variant;

pub(crate) use board::{Board, DIRECTIONS, Seat};
pub(crate) use color::ByColor;
pub use color::Color;
pub(crate) use forbidden::{Foul, Shape, foul};
pub(crate) use line::{Line, REACH, View};
pub(crate) use opening::Opening;
pub use outcome::Outcome;
pub(crate) use played::Header;
pub use played::{Game, Move};
pub use point::Point;
pub(crate) use point_set::{PointSet, Points};
pub(crate) use position::Position;
pub use rule::Rule;
pub use size::Size;
pub(crate) use symmetry::Symmetry;
pub(crate) use threat::{Prospect, Threat};
pub(crate) use variant::Variant;

/// Text that is not a value of the wanted type. The message says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InvalidValue(pub(crate) String);

/// Stores a type in files the way that it is printed and parsed.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_text;
