//! How the network learns: from records, and from the engine's own games.

mod adam;
pub(crate) mod fit;
mod fitting;
mod lesson;
mod model;
mod rounds;
mod self_play;
#[cfg(test)]
mod tests;

pub(crate) use adam::{Adam, random_weights, rate};
pub(crate) use lesson::{Lesson, is_kept_back};
pub(crate) use rounds::{Plan, Trainer};
