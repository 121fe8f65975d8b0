//! What the served pages ask, and the answers. Every question carries its own line of moves, so
//! no answer depends on an earlier one.

mod advising;
mod error;
mod exploring;
mod opening;
mod players;
mod questions;
mod reading;
mod state;
#[cfg(test)]
mod typescript;
mod valuing;

pub(crate) use error::AppError;
pub(crate) use reading::ReadQuestion;
pub(crate) use state::App;
