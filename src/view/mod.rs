//! Games and their values, as the pages get them. `web/pages/types.d.ts` is made from these types.

mod entry;
mod line;
mod scene;
mod sheet;

pub(crate) use entry::{Entry, GameList};
pub(crate) use line::{Line, LineFault, Turn};
pub(crate) use scene::{Scene, scenes};
pub(crate) use sheet::{GamePage, Home, PlyValues, Review, Search, Sheet};
