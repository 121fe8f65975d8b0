//! From files, folders and archives to games.

mod archive;
mod charset;
mod entry;
mod file;
mod format;
mod formats;
mod inputs;
mod limits;
mod options;
mod raw;
mod reading;
mod replay;
mod select;
mod sniff;
#[cfg(test)]
mod tests;
mod text;
pub(crate) mod write;

pub(crate) use entry::{Content, Entry, Severity};
pub use entry::{ReadError, Warning};
pub use file::read_bytes;
pub(crate) use file::read_text;
pub(crate) use format::Format;
pub(crate) use formats::moves::is_move_list;
pub use inputs::read_path;
pub(crate) use inputs::{Inputs, MissingInput, RESULTS_MARKER};
pub use options::ReadOptions;
pub use raw::Record;
pub(crate) use select::{Chosen, Found, Selection};
