//! The settings that a user gives, and their checked forms. The command takes them as flags, and
//! the Python package as keywords.

mod analyze;
mod budget;
mod cache;
mod choices;
mod choose;
mod common;
mod compare;
mod figure;
mod plot;
mod profile;
mod read;
mod review;
mod run;
mod search;
mod without;

pub(crate) use analyze::AnalyzeFlags;
pub(crate) use budget::BudgetFlags;
pub(crate) use cache::CacheFlags;
pub(crate) use choices::{Choice, one_of};
pub(crate) use choose::ChooseFlags;
pub(crate) use common::{
    IMAGE_FORMATS, InputPaths, Plot, Quiet, Seed, Strict, Threads, seconds, worded,
};
pub(crate) use compare::{CompareFlags, Compared};
pub(crate) use figure::FigureFlags;
pub(crate) use plot::PlotFlags;
pub(crate) use profile::ProfileFlags;
pub(crate) use read::ReadFlags;
pub(crate) use run::RunFlags;
pub(crate) use search::{SearchFlags, evaluation};
pub(crate) use without::Without;
