//! M, the SCN, rise and fall: the plain reference, and the tuned search that must equal it.

mod conspiracy;
mod effect;
mod exact;
mod fused;
mod minimax;
mod moves;
mod node;
mod order;
#[cfg(test)]
pub(crate) mod reference;
mod root;
mod scn;
mod searcher;
#[cfg(test)]
mod tests;
mod transposition;
mod tree;
mod tuning;
mod values;

pub use scn::Scn;
pub(crate) use searcher::Searcher;
pub(crate) use transposition::TableUse;
pub use tree::Radius;
pub(crate) use tree::Tree;
pub(crate) use tuning::Tuning;
pub(crate) use values::{Asked, readable_m};
pub use values::{Values, WIN};
