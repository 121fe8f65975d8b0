//! The engine as a player for programs that speak the Gomocup protocol.

use std::io::{BufRead, Write};

use crate::search::gomocup::{Brain, BrainOptions, next_line};
use crate::tasks::Error;
use crate::tasks::options::{at_least_one, excludes, options, within};

options! {
    /// How the engine thinks.
    pub struct Options {
        /// Threads to think with [default: 1]
        #[arg(long, value_name = "N")]
        pub threads: Option<usize>,
        /// Tell of so many best moves, each with its chance and its line [default: 1]
        #[arg(long, value_name = "N")]
        pub lines: Option<usize>,
        /// A budget for each move, in place of the manager's time; the same budget gives the same
        /// moves
        #[arg(long, value_name = "N")]
        pub nodes: Option<u64>,
    }
}

/// Answers a manager's commands until `END`, or the end of the input.
///
/// ```
/// use gobang_scn::tasks::engine;
///
/// let mut answers = Vec::new();
/// engine::run(&engine::Options::default(), "START 15\nEND\n".as_bytes(), &mut answers)?;
/// assert_eq!(answers, b"OK\n");
/// # Ok::<(), gobang_scn::Error>(())
/// ```
pub fn run(
    options: &Options,
    mut commands: impl BufRead,
    mut answers: impl Write,
) -> Result<(), Error> {
    excludes(
        ("nodes", options.nodes.is_some()),
        ("threads", options.threads.is_some()),
    )?;
    let mut brain = Brain::new(BrainOptions {
        threads: within("threads", options.threads, 1..=256)?.unwrap_or(1),
        lines: within("lines", options.lines, 1..=400)?.unwrap_or(1),
        nodes: at_least_one("nodes", options.nodes)?,
    });
    while let Some(line) = next_line(&mut commands).map_err(Error::cannot)?
        && let Some(answer) = brain.hear(&line)
    {
        answers
            .write_all(answer.as_bytes())
            .map_err(Error::Output)?;
        answers.flush().map_err(Error::Output)?;
    }
    Ok(())
}
