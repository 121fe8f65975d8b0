//! The learned evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each empty point adds up one row of weights for the shape of each player's stones on each of its
//! four lines, and clips the sums. The total over the board goes through two small layers to the
//! value. The first layer also gives the weights by which a point's own sums become its rank as a
//! move. All of it is in integers, so a mirrored position and another processor get the same
//! digits.

mod evaluator;
mod shapes;
#[cfg(test)]
mod tests;
pub(crate) mod weights;

pub(crate) use evaluator::{Evaluator, UNIT};
pub(crate) use shapes::{ShapeCache, Track, tracks};
pub(crate) use weights::{Network, Role};
