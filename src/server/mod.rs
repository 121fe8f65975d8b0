//! The app over HTTP, for this machine's browser alone.

mod guard;
mod listening;
mod routes;

pub(crate) use listening::Server;
