//! `bench`: the search's speed and checksum on fixed positions.

use clap::builder::TypedValueParser;

use super::console;
use crate::failure::Done;
use crate::flags::{Choice, SearchFlags, Threads, one_of};
use crate::game::Rule;
use crate::job::Monitor;
use crate::job::bench::bench;
use crate::search::{TableUse, Tuning};
use crate::text::{duration, joined};
use crate::vector::InstructionSet;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rule to search under
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Where the transposition table is used
    #[arg(long, default_value = "deep", value_parser = table_uses())]
    table: TableUse,
    /// The instructions to use: portable, avx2 or avx512 [default: the fastest that there is]
    #[arg(long, value_name = "SET", value_parser = instruction_set)]
    instructions: Option<InstructionSet>,
    #[command(flatten)]
    search: SearchFlags,
}

fn table_uses() -> impl TypedValueParser<Value = TableUse> {
    one_of([
        Choice::new("off", TableUse::Nowhere).help("Nowhere"),
        Choice::new("deep", TableUse::WhereItPays)
            .help("From the third ply to three plies from the horizon, as analyze does"),
        Choice::new("all", TableUse::Everywhere).help("From the first ply down"),
    ])
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let sets = InstructionSet::available();
    match sets.iter().find(|set| set.name() == name) {
        Some(&set) => Ok(set),
        None => Err(format!(
            "this processor has {}",
            joined(sets.iter().map(|set| set.name()), ", ")
        )),
    }
}

pub(super) fn run(args: &Args) -> Done {
    Threads::ONE.start()?;
    let settings = args.search.settings()?;
    let instructions = args.instructions.unwrap_or(Tuning::default().instructions);
    let measured = bench(
        settings,
        args.rule,
        instructions,
        args.table,
        &Monitor::new(),
    )?;
    let speed = measured.nodes as f64 / measured.time.as_secs_f64();
    let lines = [
        ("instructions", instructions.name().to_owned()),
        ("positions", measured.positions.to_string()),
        ("nodes", measured.nodes.to_string()),
        ("time", duration(measured.time)),
        ("nodes/second", format!("{speed:.0}")),
        ("checksum", format!("{:016x}", measured.checksum)),
    ];
    for (name, value) in lines {
        console::print(&format!("{name:14}{value}\n"))?;
    }
    Ok(())
}
