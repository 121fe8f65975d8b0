//! Flags that several subcommands share, and their checked forms.

mod at;
mod cache;
mod choices;
mod choose;
mod common;
mod figure;
mod read;
mod review;
mod run;
mod search;
mod without;

pub(super) use at::position_at;
pub(super) use cache::CacheFlags;
pub(super) use choices::{Choice, one_of};
pub(super) use choose::ChooseFlags;
pub(super) use common::{
    IMAGE_FORMATS, InputPaths, Plot, Quiet, Seed, Strict, Threads, seconds, worded,
};
pub(super) use figure::FigureFlags;
pub(super) use read::ReadFlags;
pub(super) use run::RunFlags;
pub(super) use search::{SearchFlags, evaluation};
pub(super) use without::Without;
