//! Writes games as clean UTF-8 records.

mod moves;
mod sgf;

pub(crate) use moves::move_list;
pub(crate) use sgf::{Judgement, SgfTree};
