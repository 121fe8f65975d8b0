//! Experiments on k in a row: players of known strength, self-play, learning and evolution.

mod bout;
mod evolution;
mod exact;
mod learning;
mod lookahead;
mod noughts;
mod openings;
mod outcomes;
mod player;
mod rules;
mod selfplay;
mod strategy;

pub(crate) use bout::Bout;
pub(crate) use evolution::{Generation, evolve};
pub(crate) use exact::{check_exact, exact};
pub(crate) use learning::{Lesson, Protocol};
pub(crate) use openings::{MoveRow, Openings};
pub(crate) use outcomes::Outcomes;
pub(crate) use player::{Choice, Conditions, Mind, Player};
pub(crate) use rules::Rules;
pub(crate) use selfplay::Pairing;
pub(crate) use strategy::Strategy;
