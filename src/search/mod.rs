//! M and SCN: the plain reference, and the tuned search that must equal it.

mod conspiracy;
mod effect;
mod engine;
mod fused;
mod lanes;
mod minimax;
mod node;
mod order;
#[cfg(test)]
pub(crate) mod reference;
mod root;
mod scn;
mod searcher;
#[cfg(test)]
mod tests;
mod transposition;
mod tree;
mod vector;

pub use scn::Scn;
pub(crate) use searcher::{Searcher, Tuning};
pub(crate) use transposition::TableUse;
pub use tree::Radius;
pub(crate) use tree::Tree;
pub(crate) use vector::InstructionSet;

use crate::game::Point;

/// The M of a position that the player to move wins within the search's depth.
pub const WIN: i32 = 1_000_000;

/// What a search finds, from the side of the root's player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub m: i32,
    /// A move that reaches `m`, unless there is no move.
    pub best_move: Option<Point>,
    /// One for each threshold, in the order given.
    pub scn: Vec<Scn>,
}
