//! Writes games as clean UTF-8 records.

mod moves;
mod sgf;

pub(crate) use moves::{Distortion, move_list};
pub(crate) use sgf::{Annotation, Judgement, sgf};
