//! What the Python package calls. It is built with that package, and is no stable interface.
//!
//! Settings come as keywords, and go through the command's own flags, so that both have the same
//! names, defaults, checks and messages. The work is that of `job`.

mod analysis;
mod games;
mod guard;
mod keywords;
mod picture;
mod position;
mod saved;
mod study;
mod watch;

pub use analysis::{Cluster, analyze, answer};
pub use games::{Read, Reader, pack, unpack};
pub use guard::guarded;
pub use keywords::{Keywords, Value, keyword_names};
pub use picture::Picture;
pub use position::{Explained, Solved, explain, game_of, moves_in, play, solve, variant};
pub use saved::Saved;
pub use study::Study;
pub use watch::{Progress, Watch};

pub use crate::cli::run as run_command;
pub use crate::failure::{Done, Failure};
pub use crate::job::spread::Requests;
pub use crate::record::{Given, PlacedGame};
pub use crate::results::KeptParts;
pub use crate::table::{Columnar, Series};

/// The stack that a thread needs for these calls.
pub const STACK: usize = crate::flags::Threads::STACK;

/// A hash of the sources and the weights, which tells two builds of one version apart.
pub const BUILD: &str = crate::layout::BUILD;
