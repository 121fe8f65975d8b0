//! `solve`: forced wins in one position of each game.

use super::console::{self, tell, telling_monitor};
use crate::failure::{Done, Failure};
use crate::flags::{BudgetFlags, InputPaths, Quiet, ReadFlags, Strict, Threads, worded};
use crate::job::Origin;
use crate::job::solve::{Solved, columns, in_words, solve_all};
use crate::table::{csv_header, csv_row};
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_args = worded(
    "inputs",
    "Files, folders, archives, - for standard input, results folders, or moves such as h8 i9 j8"
))]
#[command(mut_args = worded("quiet", "Print only the CSV and the problems"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The position before this ply; shorter games are left out [default: the one after the last
    /// move]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    ply: Option<u16>,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let typed = args.read.typed(&args.inputs.paths)?;
    let is_typed = typed.is_some();
    let origin = match typed {
        Some(typed) => Origin::Records(typed.into()),
        None => args.read.origin(&args.inputs.paths)?,
    };
    let origin = origin.with_positions();
    if is_typed && !args.quiet.is_on {
        console::tell_assumed_rule(&args.read);
    }
    let ply = args.ply.map(usize::from);
    let budget = args.budget.budget();
    let columns = columns();
    console::print(&csv_header(&columns))?;
    let solving = solve_all(&origin, ply, budget, &telling_monitor(false), |solved| {
        console::print(&csv_row(&columns, solved))?;
        if is_typed && !args.quiet.is_on {
            console::print(&readable(solved))?;
        }
        Ok::<(), Failure>(())
    })?;
    let counts = solving.counts;
    if !args.quiet.is_on && !is_typed {
        tell(&format!(
            "Proved {} of {}: {}.",
            solving.proven,
            counted(counts.games - solving.too_short, "position"),
            counts.troubles()
        ));
    }
    origin.check(counts)?;
    if let Some(ply) = ply.filter(|_| solving.too_short > 0) {
        if solving.too_short == counts.games {
            return Err(Failure::Usage(format!(
                "--ply: no chosen game reaches ply {ply}"
            )));
        }
        tell(&format!(
            "note: left out for ending before ply {ply}: {}",
            counted(solving.too_short, "game")
        ));
    }
    args.strict.check(counts)
}

fn readable(
    Solved {
        position, proof, ..
    }: &Solved,
) -> String {
    let line = proof.as_ref().map_or(&[][..], |proof| &proof.line);
    format!(
        "\n{}\n{}\n",
        position.diagram(line),
        in_words(position, proof.as_ref())
    )
}
