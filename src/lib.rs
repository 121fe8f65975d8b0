#![doc = include_str!("../docs/library.md")]
// The lab, fitting and some other jobs are reached through the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod analysis;
mod app;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bindings;
mod cancel;
mod chance;
#[cfg(feature = "cli")]
mod cli;
mod day;
mod engine;
mod eval;
mod explorer;
#[cfg(feature = "cli")]
mod failure;
#[cfg(feature = "cli")]
mod flags;
mod game;
mod gomocup;
mod invalid;
mod job;
mod lab;
mod layout;
mod network;
mod note;
mod opponent;
mod profile;
mod proof;
mod random;
mod record;
mod render;
mod results;
mod review;
mod search;
#[cfg(feature = "cli")]
mod server;
mod study;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod training;
mod vector;
mod view;

pub use analysis::{
    AnalysisError, AnalyzedGame, Analyzer, Branch, Explanation, Method, Mismatch, Row, Settings,
    Situation,
};
pub use cancel::{Cancel, Cancelled};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use eval::Evaluation;
pub use game::{
    Color, Foul, Game, GameId, IllegalMove, IllegalSetup, Move, Opening, Outcome, Point, Position,
    Rule, Size, Symmetry, Variant,
};
pub use invalid::{Invalid, InvalidValue};
pub use job::{
    AutoThresholds, Batch, BatchReport, BatchStatus, CompareOptions, Comparison, Error, Event,
    Monitor, Pages, Perspective, PlotOptions, Plotted, Sweep, SweepReport, Workload,
};
pub use note::Note;
pub use proof::{Budget, Proof, Verdict, can_solve, solve};
pub use record::{
    AliasError, Aliases, ChosenGame, Counts, Found, GameRef, Guess, InputError, Inputs, MoveFault,
    Problem, ProblemCause, ReadCause, ReadError, ReadOptions, Record, ResultFilter, Selection,
    Severity, UnknownPlayer, Warning, WarningCause, read_bytes, read_path,
};
pub use render::{Figure, FigureStyle, ImageFormat, RenderError};
pub use results::{Difference, FileCause, FileError, Results, Shard};
pub use review::{Advice, Mark};
pub use search::{Radius, Scn, Values, WIN};
pub use study::Grouping;
pub use table::{Cell, Table};
