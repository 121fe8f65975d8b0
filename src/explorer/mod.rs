//! Which games reached a position, by any order of moves and in any of its mirror images, and what
//! was played from it.

mod book;
mod cache;
mod index;
mod tally;
mod visit;

pub(crate) use book::Book;
pub(crate) use cache::IndexCache;
pub(crate) use index::{Index, IndexDraft};
pub(crate) use tally::{Continuation, continuations};
pub(crate) use visit::{Sequel, Visit};
