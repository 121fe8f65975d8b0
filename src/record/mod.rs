//! From files, folders and archives to games.

mod allowance;
mod archive;
mod counts;
mod encoding;
mod entry;
mod error;
mod file;
mod format;
mod formats;
mod found;
mod guess;
mod inputs;
pub(crate) mod limits;
mod move_fault;
mod options;
mod origin;
mod place;
mod raw;
mod reading;
mod replay;
mod selection;
mod sniff;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod warning;
pub(crate) mod write;

pub use counts::Counts;
use entry::{Content, Entry};
pub use error::{ReadCause, ReadError};
pub use file::read_bytes;
pub(crate) use file::read_text;
pub(crate) use format::Format;
pub use found::{ChosenGame, Found, Problem, ProblemCause};
pub use guess::Guess;
pub(crate) use inputs::first_stop;
pub use inputs::{InputError, Inputs};
pub use move_fault::MoveFault;
pub use options::ReadOptions;
use place::Place;
pub use raw::Record;
pub use selection::{GameRef, ResultFilter, Selection};
pub(crate) use source::digest_file;
pub use source::read_path;
pub use warning::{Severity, Warning, WarningCause};
