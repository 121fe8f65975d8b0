//! Points, colours, the board and the rules.

mod board;
mod color;
mod diagram;
mod forbidden;
mod id;
mod illegal;
mod key;
mod line;
mod moves;
mod opening;
mod outcome;
mod played;
mod point;
mod point_set;
mod position;
mod rule;
mod size;
mod symmetry;
#[cfg(test)]
mod tests;
mod threat;
mod variant;
mod winning_row;

pub(crate) use board::{Board, DIRECTIONS, Seat};
pub(crate) use color::ByColor;
pub use color::Color;
pub use forbidden::Foul;
pub(crate) use forbidden::{Shape, foul};
pub use id::GameId;
pub use illegal::{IllegalMove, IllegalSetup};
pub(crate) use key::Key;
pub(crate) use line::{Line, REACH, View};
pub use moves::Move;
pub use opening::Opening;
pub use outcome::Outcome;
pub use played::Game;
pub(crate) use played::Header;
pub use point::Point;
pub(crate) use point_set::{PointSet, Points};
pub use position::Position;
pub use rule::Rule;
pub use size::Size;
pub use symmetry::Symmetry;
pub(crate) use threat::{Prospect, Threat};
pub use variant::Variant;
