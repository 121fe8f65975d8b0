//! How the network learns: from records, and from the engine's own games.

mod descent;
mod example;
mod fitting;
mod lesson;
mod matches;
mod model;
mod openings;
mod rounds;
mod self_play;
#[cfg(test)]
mod tests;

pub(crate) use descent::{Descent, random_weights, rate};
pub(crate) use lesson::{Lesson, is_kept_back};
pub(crate) use rounds::{Plan, Trainer};
