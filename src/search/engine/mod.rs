//! A player for freestyle, standard, renju and caro. Unlike the exact search, it estimates, and its moves
//! may change in any release.

mod moves;
mod picker;
mod player;
mod root;
mod score;
mod search;
mod sparring;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use player::{Player, is_trained_for};
pub(crate) use root::{Question, Thought, Variation};
pub(crate) use score::Score;
pub(crate) use sparring::{Strength, unconventional_openings};
