//! M and the counts on the network's tree, which keeps few moves and sees tactics.
//!
//! `rules.rs` says what each node is. `nodes.rs` makes a node only when a search first needs it, and
//! keeps it for the other thresholds. `search.rs` prunes.

mod nodes;
mod rules;
mod search;
#[cfg(test)]
mod tests;

pub(super) use search::NetworkSearch;
