//! What the served pages ask, and the answers. Every question carries its own line of moves, so
//! nothing is kept between two of them.

mod advising;
mod error;
mod exploring;
mod opening;
mod questions;
mod reading;
mod state;
#[cfg(test)]
mod typescript;
mod valuing;

pub(crate) use error::AppError;
pub(crate) use reading::ReadQuestion;
pub(crate) use state::App;
