//! M, the SCN, rise and fall: the plain reference, and the tuned search that must equal it.
//!
//! The hot functions are inlined by force, so that they get their caller's vector instructions.
//! Test builds leave that out, since it takes minutes to compile.

mod conspiracy;
mod effect;
mod fused;
mod minimax;
mod moves;
mod network_tree;
mod order;
#[cfg(test)]
pub(crate) mod reference;
mod root;
mod searcher;
mod state;
#[cfg(test)]
mod tests;
mod transposition;
mod tree;
mod values;

pub(crate) use searcher::{Searcher, Tuning};
pub use transposition::TableUse;
pub use tree::Radius;
pub(crate) use tree::Tree;
pub(crate) use values::Asked;
pub use values::readable_m;
pub use values::{Scn, Values, WIN};
