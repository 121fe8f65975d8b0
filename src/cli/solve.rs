//! `solve`: forced wins in one position of each game.

use std::time::Duration;

use super::console::{self, tell, telling_monitor};
use super::failure::{Done, Failure};
use super::flags::{InputPaths, Quiet, ReadFlags, Strict, Threads, seconds, worded};
use crate::job::Origin;
use crate::job::solve::{Solved, columns, solve_all};
use crate::proof::{Budget, Verdict};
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
    /// The budget for each position; the same budget gives the same answers
    #[arg(
        long,
        default_value_t = 4_000_000,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    nodes: u64,
    /// A time limit for each position, in place of a budget
    #[arg(
        long,
        value_name = "S",
        conflicts_with = "nodes",
        value_parser = seconds,
        allow_negative_numbers = true
    )]
    seconds: Option<Duration>,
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
        args.read.tell_assumed_rule();
    }
    let ply = args.ply.map(usize::from);
    let budget = args.seconds.map_or(Budget::nodes(args.nodes), Budget::time);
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
    let mover = position.turn().title();
    let other = (!position.turn()).title();
    let line = proof.as_ref().map_or(&[][..], |proof| &proof.line);
    let sentence = match proof.as_ref().map(|proof| proof.verdict) {
        None => format!("{mover} is to move. No forced win was found for either player."),
        Some(Verdict::Win) if line.is_empty() => {
            format!("The game is over: {other}'s last move is forbidden.")
        }
        Some(Verdict::Loss) if line.is_empty() => format!("The game is over: {other} has won."),
        Some(Verdict::Win) => format!(
            "{mover} is to move and wins. The numbers are the line; {mover} has the odd ones."
        ),
        Some(Verdict::Loss) => format!(
            "{mover} is to move and loses. The numbers are the longest defence that was met; \
             {mover} has the odd ones."
        ),
    };
    format!(
        "\n{}\n{sentence} Rule: {}.\n",
        position.diagram(line),
        position.variant.rule
    )
}
