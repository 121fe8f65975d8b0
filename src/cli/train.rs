//! `train`: the engine's network, from records and its own games.

use std::path::PathBuf;

use super::console::{tell, telling_monitor};
use crate::failure::Done;
use crate::flags::{InputPaths, ReadFlags, Threads, Without};
use crate::job::fit::Training;
use crate::job::train::train;
use crate::training::Plan;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The folder for network.bin and each round's games; training goes on from what it holds
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    without: Without,
    /// Rounds to add
    #[arg(long, default_value_t = 1, value_name = "N")]
    rounds: u16,
    /// The games that the engine plays in a round
    #[arg(long, default_value_t = 30_000, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Its budget for each move
    #[arg(long, default_value_t = 2000, value_name = "N")]
    nodes: u32,
    /// The positions that a round draws to learn from
    #[arg(long, default_value_t = 10_000_000, value_name = "N")]
    positions: u32,
    /// The openings of a round's match, each played from both sides
    #[arg(long, default_value_t = 500, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let inputs = args.read.open(&args.inputs.paths)?;
    let monitor = telling_monitor(true);
    let training = Training::gather(&inputs, &args.without.open(&args.read)?, &monitor)?;
    let plan = Plan {
        games: args.games as usize,
        nodes: args.nodes.into(),
        positions: args.positions as usize,
        pairs: args.pairs as usize,
        seed: training.seed,
    };
    let rounds = args.rounds.into();
    Ok(train(
        training.games,
        &args.output,
        plan,
        rounds,
        &monitor.cancel,
        tell,
    )?)
}
