//! Which games reached a position, by any order of moves and in any of its mirror images, and what
//! was played from it.

mod index;
mod visit;

pub(crate) use index::{Index, IndexCache, IndexDraft};
pub(crate) use visit::{Book, Visit, continuations};
pub use visit::{Continuation, Sequel};
