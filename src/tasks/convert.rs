//! Clean records from any input, or from saved results.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::game::Variant;
use crate::output::results::OutputFile;
use crate::records::write::move_list;
use crate::records::{Counts, Input, InputError, Problem, Severity};
use crate::support::message::setting;
use crate::support::text::without_controls;
use crate::tasks::options::options;
use crate::tasks::options::{Reading, needs};
use crate::tasks::{Error, Event, Held, Monitor};

/// A format to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// One tree for each game, with its names, result and rule
    #[default]
    Sgf,
    /// One game a line: the moves, then the result
    Moves,
}

options! {
    /// What to write, and where to.
    pub struct Options {
        /// The format to write
        #[arg(long)]
        pub to: Target,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        pub output: Option<PathBuf>,
        /// Replace the file if it exists
        #[arg(long)]
        pub force: bool,
        /// Fail after any problem
        #[arg(long)]
        pub strict: bool,
    }
    flatten { read: Reading }
}

/// What was written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// A game that the format would distort counts as skipped.
    pub counts: Counts,
    /// An input was missing, there was no game, or a strict run met a problem.
    pub shortfall: Option<InputError>,
}

/// Writes the chosen games to the `output` file or, if that is absent or `-`, to `stream`. Saved
/// values become SGF comments.
pub fn run(
    inputs: &[Input],
    options: &Options,
    monitor: &Monitor<'_>,
    stream: &mut dyn Write,
) -> Result<Report, Error> {
    needs(
        ("force", options.force),
        ("output", options.output.is_some()),
    )?;
    let mut file = OutputFile::unless_dash(options.output.as_deref(), options.force)?;
    let origin = options.read.origin(inputs)?;
    let mut unstated_variants = HashSet::new();
    let mut refused = 0;
    let mut counts = origin.each_game(monitor, |held| {
        let text = match (options.to, &held) {
            (Target::Sgf, Held::Record(chosen)) => chosen.game.to_sgf(),
            (Target::Sgf, Held::Saved(analyzed)) => analyzed.to_sgf(),
            (Target::Moves, _) => match move_list(held.game()) {
                Ok(line) => {
                    unstated_variants.insert(held.game().variant);
                    line
                }
                Err(distortion) => {
                    refused += 1;
                    monitor.tell(Event::Problem(&refusal(
                        &held,
                        format!("{distortion}; SGF can hold it"),
                    )));
                    return Ok(());
                }
            },
        };
        match &mut file {
            Some(file) => Ok(file.write(text)?),
            None => stream.write_all(text.as_bytes()).map_err(Error::Output),
        }
    })?;
    counts.games -= refused;
    counts.skipped += refused;
    counts.problems += refused;
    match file {
        Some(file) if counts.games > 0 => file.finish()?,
        _ => stream.flush().map_err(Error::Output)?,
    }
    tell_how_to_read_back(&unstated_variants, monitor);
    Ok(Report {
        counts,
        shortfall: origin
            .check(counts)
            .and(counts.check_strictly(options.strict))
            .err(),
    })
}

fn refusal(held: &Held, message: String) -> Problem {
    let (source, index) = held.source();
    Problem {
        source: without_controls(source),
        index: Some(index),
        ply: None,
        severity: Severity::Error,
        message,
        game: None,
        cause: None,
    }
}

fn tell_how_to_read_back(variants: &HashSet<Variant>, monitor: &Monitor<'_>) {
    match Vec::from_iter(variants)[..] {
        [] => {}
        [&only] if only == Variant::default() => {}
        [Variant { rule, size, k }] => monitor.remark(format_args!(
            "a move list has no rule or board; read this one with {} {rule} {} {size} {} {k}",
            setting("rule"),
            setting("size"),
            setting("k")
        )),
        _ => monitor.remark(format_args!(
            "these games differ in rule or board, which a move list cannot tell; {} sgf keeps both",
            setting("to")
        )),
    }
}
