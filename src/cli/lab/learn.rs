//! `lab learn`.

use std::path::PathBuf;

use super::flags::{BoardFlags, OutputFlags};
use crate::cli::console::{self, telling_monitor};
use crate::failure::{Done, Failure};
use crate::flags::Seed;
use crate::game::Rule;

use crate::job::lab::Learning;
use crate::lab::{Protocol, Rules, Strategy};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// The games before learning
    #[arg(
        long,
        default_value_t = 500,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=1_000_000)
    )]
    before: u64,
    /// The games in which it learns [default: 5000, or as many as fit in memory]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    games: Option<u64>,
    /// The games after learning
    #[arg(
        long,
        default_value_t = 500,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=1_000_000)
    )]
    after: u64,
    /// Also keep lost games, and do not repeat the move that lost
    #[arg(long)]
    avoid_losses: bool,
    /// Start from the rules that an earlier run saved
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print the rules, one game a line; with --rules, print that file's and learn nothing
    #[arg(long)]
    list: bool,
    /// Repeat with so many seeds in a row; the first trial's rules are saved
    #[arg(
        long,
        default_value_t = 1,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=1000)
    )]
    trials: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let variant = args.board.variant(Rule::Freestyle)?;
    let mut rules = Rules::new(variant);
    if let Some(path) = &args.rules {
        let strategy = Strategy::read(path, variant)
            .map_err(|fault| Failure::Usage(format!("--rules {fault}")))?;
        rules = strategy.into_rules()?;
        if args.list {
            return console::print(&rules.listed());
        }
    }
    let protocol = Protocol {
        before: args.before,
        learning: args
            .games
            .unwrap_or_else(|| Protocol::usual_games(variant, args.trials)),
        after: args.after,
        avoids_losses: args.avoid_losses,
    };
    let learning = Learning {
        rules,
        protocol,
        trials: args.trials,
        seed: args.seed.value,
        lists_rules: args.list,
    };
    let findings = learning.run(
        &args.output.output(&["learning"])?,
        &telling_monitor(args.output.quiet.is_on),
    )?;
    args.output.print(&findings)
}
