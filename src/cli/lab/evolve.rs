//! `lab evolve`.

use super::flags::OutputFlags;
use crate::cli::console::telling_monitor;
use crate::failure::Done;
use crate::flags::{Seed, Threads};
use crate::job::lab::Evolution;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The strategies in each generation
    #[arg(
        long,
        default_value_t = 100,
        value_name = "N",
        value_parser = clap::value_parser!(u16).range(2..=10_000)
    )]
    population: u16,
    /// Stop after so many, if no champion is unbeatable before
    #[arg(
        long,
        default_value_t = 5000,
        value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=1_000_000)
    )]
    generations: u32,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let evolution = Evolution {
        population: args.population.into(),
        generations: args.generations,
        seed: args.seed.value,
    };
    let findings = evolution.run(
        &args.output.output(&["fitness", "lines"])?,
        &telling_monitor(args.output.quiet.is_on),
    )?;
    args.output.print(&findings)
}
