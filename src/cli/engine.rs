//! `engine`: a player for programs that speak the Gomocup protocol.

use std::io;

use super::console;
use crate::failure::{Done, Failure};
use crate::gomocup::{Brain, BrainOptions, next_line};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Threads to think with
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Tell of so many best moves, each with its chance and its line
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=400))]
    lines: u16,
    /// A budget for each move, in place of the manager's time; the same budget gives the same moves
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "threads",
        value_parser = clap::value_parser!(u64).range(1..)
    )]
    nodes: Option<u64>,
}

pub(super) fn run(args: &Args) -> Done {
    let mut brain = Brain::new(BrainOptions {
        threads: args.threads.into(),
        lines: args.lines.into(),
        nodes: args.nodes,
    });
    let mut input = io::stdin().lock();
    while let Some(line) = next_line(&mut input).map_err(Failure::work)?
        && let Some(answer) = brain.hear(&line)
    {
        console::print(&answer)?;
    }
    Ok(())
}
