//! The learned evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each empty point adds up one row of weights for the shape of each player's stones on each of its
//! four lines, and clips the sums. Each line then adds up some of its points' sums, as far as their
//! shapes let them through, and clips those. The totals over the board go through two small layers
//! to the value. The first layer also gives the weights by which a point's own sums, and its
//! lines', become its rank as a move. All of it is in integers, so a mirrored position and another
//! processor get the same digits.

mod dense;
mod evaluator;
pub(crate) mod layout;
mod shapes;
mod side;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use evaluator::{Evaluator, UNIT};
pub(crate) use shapes::{EDGE_CLASSES, ShapeCache, Track, edge_class, tracks};
pub(crate) use weights::{Network, Role};
