//! Writing and reading the results folder.

mod cell;
mod error;
mod folder;
mod games;
mod merge;
mod plies;
mod problems;
mod run;
mod saved;
mod writer;

pub(crate) use cell::{Text, plain_cell};
pub(crate) use error::{At, ResultsError};
pub(crate) use folder::{Folder, SIGNATURE, Stage};
pub(crate) use merge::merge;
pub(crate) use plies::json_row;
pub(crate) use problems::Problem;
pub(crate) use run::{Counts, Run, RunSettings};
pub(crate) use saved::Saved;
pub(crate) use writer::{Start, Writer, is_study};

const PLIES: &str = "plies.csv";
const GAMES: &str = "games.csv";
const PROBLEMS: &str = "problems.csv";
const RUN: &str = "run.json";
pub(crate) const PLOTS: &str = "plots";
pub(crate) const REPORT: &str = "report";
