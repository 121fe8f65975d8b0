//! How the network learns: from records, and from the engine's own games.

mod adam;
mod example;
pub(crate) mod fit;
mod fitting;
mod floats;
mod lesson;
mod model;
mod rounds;
mod self_play;
#[cfg(test)]
mod tests;

pub(crate) use adam::{Adam, random_weights, rate};
pub(crate) use lesson::{Lesson, is_kept_back, thin_out_tactics};
pub(crate) use rounds::{Plan, Trainer};
