#![doc = include_str!("../README.md")]

mod analysis;
mod chance;
mod cli;
mod eval;
mod game;
mod lab;
mod proof;
mod random;
mod record;
mod render;
mod results;
mod search;
mod study;
#[cfg(test)]
mod testing;

pub use analysis::{Analyzer, Row, Settings};
#[doc(hidden)]
pub use cli::main as cli_main;
pub use eval::Evaluation;
pub use game::{Color, Game, InvalidValue, Move, Outcome, Point, Rule, Size};
pub use record::{ReadError, ReadOptions, Record, Warning, read_bytes, read_path};
pub use search::{Radius, Scn, WIN};
