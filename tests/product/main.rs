//! Tests of the command and the library, as users meet them.

mod analyze;
mod compare;
mod formats;
mod home;
mod lab;
mod long_runs;
mod pitfalls;
mod review;
mod stored;
mod typed;
