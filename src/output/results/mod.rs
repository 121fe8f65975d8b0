//! Writing and reading the results folder, and the other files that the tool writes.

mod error;
mod folder;
mod games;
mod listing;
mod merge;
mod output_file;
mod parts;
mod plies;
mod problems;
mod run;
mod saved;
mod shard;
mod stale;
mod table_reader;
mod table_writer;
mod writer;

pub(crate) use error::At;
pub use error::{Difference, FileCause, FileError};
pub(crate) use folder::{Folder, Stage};
pub(crate) use merge::merge;
pub(crate) use output_file::OutputFile;
pub use parts::KeptParts;
pub(crate) use parts::{Findings, Part};
pub(crate) use run::Run;
pub use saved::Results;
pub use shard::Shard;
pub(crate) use writer::{Start, Writer};
