//! `check`: what the inputs hold.

use unicode_width::UnicodeWidthStr;

use super::console::{self, tell};
use super::destination::Destination;
use crate::failure::Done;
use crate::flags::{InputPaths, Quiet, ReadFlags, Strict, worded};
use crate::job::Monitor;
use crate::job::check::{Inventory, Line, Listed, check, columns};
use crate::table::{Cell, Column, csv_line};
use crate::text::{counted, joined, without_controls};

#[derive(clap::Args)]
#[command(mut_args = worded("quiet", "Print only the problems and the summary"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// Print CSV, with the moves as written, in place of the table
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let inputs = args.read.open(&args.inputs.paths)?;
    let columns = columns();
    let mut output = Destination::terminal();
    if !args.quiet.is_on {
        output.write(&row(&columns, args.csv, |column| {
            Cell::Text(column.name.clone())
        }))?;
    }
    let inventory = check(&inputs, &Monitor::new(), |line| match line {
        Line::Game(_) if args.quiet.is_on => Ok(()),
        Line::Game(listed) => output.write(&row(&columns, args.csv, |column| column.cell(listed))),
        Line::Problem(problem) if args.csv => {
            tell(&problem.to_string());
            Ok(())
        }
        Line::Problem(problem) => output.write(&format!("{problem}\n")),
    })?;
    output.finish()?;
    if args.csv {
        tell(summary(&inventory).trim());
    } else {
        console::print(&summary(&inventory))?;
    }
    inputs.check(inventory.counts)?;
    args.strict.check(inventory.counts)
}

fn row(
    columns: &[(Column<Listed>, Option<usize>)],
    as_csv: bool,
    cell: impl Fn(&Column<Listed>) -> Cell,
) -> String {
    if as_csv {
        return csv_line(columns.iter().map(|(column, _)| cell(column).guarded()));
    }
    let mut line = String::new();
    for (column, width) in columns {
        if let Some(width) = width {
            let text = cell(column).to_string();
            line += &text;
            line += &" ".repeat(2 + width.saturating_sub(text.width()));
        }
    }
    format!("{}\n", line.trim_end())
}

fn summary(inventory: &Inventory) -> String {
    let counts = inventory.counts;
    let games = counted(counts.games, "game");
    let plies = counted(counts.plies, "ply");
    let mut text = format!("\nFound {games} ({plies}): {}.\n", counts.troubles());
    for (kind, &games) in &inventory.kinds {
        text += &format!("  {}: {}\n", counted(games, "game"), kind.join(", "));
    }
    if inventory.repeats > 0 {
        text += &format!(
            "  repeats of an earlier game, up to symmetry: {} (--unique leaves them out)\n",
            inventory.repeats
        );
    }
    let named = &inventory.first_side_files;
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
