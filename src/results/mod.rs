//! Writing and reading the results folder, and the other files that the tool writes.

mod by_column;
mod checkpoint;
mod copy;
mod edits;
mod error;
mod folder;
mod games;
mod kept_parts;
mod listing;
mod merge;
mod output_file;
mod part;
mod plies;
mod problems;
mod resaved;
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
pub use kept_parts::KeptParts;
pub(crate) use merge::merge;
pub(crate) use output_file::OutputFile;
pub(crate) use part::{Findings, Part};
pub(crate) use plies::point_or_pass;
pub(crate) use run::Run;
pub use saved::Results;
pub use shard::Shard;
pub(crate) use writer::{Start, Writer};
