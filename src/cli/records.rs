//! `check` and `convert`, which only read records.

use std::io::{self, BufWriter, Write};

use unicode_width::UnicodeWidthStr;

use super::console::{Problems, Quiet, tell};
use super::{Done, InputPaths, verdict, worded};
use crate::support::text::{counted, joined, without_controls};
use crate::tasks::check::{self, Line, Listed};
use crate::tasks::convert;
use crate::{Column, Error, Monitor, Spelling, csv_header, csv_row};

/// The least widths of the first columns, which are all that a terminal shows. They are fixed,
/// since lines are printed as the games are read.
const WIDTHS: [usize; 12] = [6, 7, 12, 9, 4, 5, 6, 7, 18, 18, 5, 0];

#[derive(clap::Args)]
#[command(mut_args = worded("quiet", "Print only the problems and the summary"))]
pub(super) struct Check {
    #[command(flatten)]
    inputs: InputPaths,
    /// Print CSV, with the moves as written, in place of the table
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    options: check::Options,
}

impl Check {
    pub fn run(&self) -> Done {
        let columns = check::columns();
        let mut header = match (self.quiet.is_on, self.csv) {
            (true, _) => String::new(),
            (false, true) => csv_header(&columns),
            (false, false) => padded(&columns, |column| column.name.clone()),
        };
        let mut output = BufWriter::new(io::stdout().lock());
        // The header waits until the call has proved sound.
        let mut write = |text: &str| {
            write!(output, "{}{text}", std::mem::take(&mut header)).map_err(Error::Output)
        };
        let report =
            check::run(
                &self.inputs.get(),
                &self.options,
                &Monitor::new(),
                |line| match line {
                    Line::Game(_) if self.quiet.is_on => Ok(()),
                    Line::Game(listed) if self.csv => write(&csv_row(&columns, listed)),
                    Line::Game(listed) => write(&padded(&columns, |column| column.shown(listed))),
                    Line::Problem(problem) if self.csv => {
                        tell!("{problem}");
                        Ok(())
                    }
                    Line::Problem(problem) => write(&(Spelling::Flag.show(problem) + "\n")),
                },
            )?;
        let summary = summary(&report);
        write(if self.csv { "" } else { &summary })?;
        output.flush().map_err(Error::Output)?;
        if self.csv {
            tell!("{}", summary.trim());
        }
        verdict(report.shortfall)
    }
}

fn padded(columns: &[Column<Listed>], text: impl Fn(&Column<Listed>) -> String) -> String {
    let mut line = String::new();
    for (column, width) in columns.iter().zip(WIDTHS) {
        let text = text(column);
        line += &text;
        line += &" ".repeat(2 + width.saturating_sub(text.width()));
    }
    format!("{}\n", line.trim_end())
}

fn summary(report: &check::Report) -> String {
    let counts = report.counts;
    let games = counted(counts.games, "game");
    let plies = counted(counts.plies, "ply");
    let mut text = format!("\nFound {games} ({plies}): {}.\n", counts.troubles());
    for (kind, &games) in &report.kinds {
        text += &format!("  {}: {}\n", counted(games, "game"), kind.join(", "));
    }
    if report.repeats > 0 {
        text += &format!(
            "  repeats of an earlier game, up to symmetry: {} (--unique leaves them out)\n",
            report.repeats
        );
    }
    let named = &report.first_side_files;
    if !named.is_empty() {
        let more = if counts.side_files > named.len() as u64 {
            ", ..."
        } else {
            ""
        };
        text += &format!(
            "  side files: {}{more}\n",
            without_controls(&joined(named, ", "))
        );
    }
    text
}

#[derive(clap::Args)]
#[command(mut_args = worded(
    "inputs",
    "Files, folders, archives, - for standard input, or results folders, whose values become SGF \
     comments"
))]
#[command(mut_args = worded("quiet", "Print only the games that are left out"))]
pub(super) struct Convert {
    #[command(flatten)]
    inputs: InputPaths,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    options: convert::Options,
}

impl Convert {
    pub fn run(&self) -> Done {
        let monitor = self.quiet.monitor(Problems::All);
        let mut output = BufWriter::new(io::stdout().lock());
        let report = convert::run(&self.inputs.get(), &self.options, &monitor, &mut output)?;
        let counts = report.counts;
        self.quiet.tell(format_args!(
            "Wrote {}: {}.",
            counted(counts.games, "game"),
            counts.troubles()
        ));
        verdict(report.shortfall)
    }
}
