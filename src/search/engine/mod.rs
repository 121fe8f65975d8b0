//! A player for freestyle, standard and renju. Unlike the exact search, it estimates, and its moves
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

pub(crate) use player::{Player, Question, can_play};
pub(crate) use root::Variation;
pub(crate) use score::Score;
pub(crate) use sparring::{Strength, unconventional_openings};
