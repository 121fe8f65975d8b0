//! Tests of the command and the library, as users meet them.

mod analyze;
mod formats;
mod home;
mod long_runs;
mod pitfalls;
mod typed;
