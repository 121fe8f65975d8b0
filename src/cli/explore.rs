//! `explore`: the moves that were played from a position.

use super::at::position_at;
use super::console::{self, tell, telling_monitor};
use crate::failure::Done;
use crate::flags::{CacheFlags, InputPaths, Quiet, ReadFlags, worded};
use crate::job::Origin;
use crate::job::explore::{columns, explore};
use crate::table::{csv_header, csv_row};
use crate::text::{counted, grouped};

#[derive(clap::Args)]
#[command(mut_args = worded(
    "inputs",
    "Files, folders, archives, - for standard input, or results folders"
))]
#[command(mut_args = worded("quiet", "Print only the CSV"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The moves that lead to the position, such as "h8 h9 i9", on a board of --size [default: the
    /// empty board]
    #[arg(long, value_name = "MOVES")]
    at: Option<String>,
    #[command(flatten)]
    cache: CacheFlags,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let position = position_at(args.at.as_deref(), &args.read.options()?)?;
    let origins = args.read.origins(&args.inputs.paths)?;
    let origins: Vec<Origin> = origins.into_iter().map(Origin::with_positions).collect();
    let explored = explore(
        &origins,
        &position,
        &args.cache.cache(),
        &telling_monitor(true),
    )?;

    let columns = columns();
    let mut text = csv_header(&columns);
    for tally in &explored.continuations {
        text += &csv_row(&columns, tally);
    }
    console::print(&text)?;
    if !args.quiet.is_on {
        let reached: u64 = explored.continuations.iter().map(|tally| tally.games).sum();
        let other_board = if reached == 0 {
            "; --size names another board"
        } else {
            ""
        };
        tell(&format!(
            "{} of {} reached this position on {}{other_board}. The inputs have {}.",
            grouped(reached),
            counted(explored.counts.games, "game"),
            position.variant.size.in_full(),
            explored.counts.troubles()
        ));
    }
    Ok(())
}
