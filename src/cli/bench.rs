//! `bench`: fixed positions, so that a change to the search shows in its nodes and not in its checksum.

use std::time::Instant;

use clap::ValueEnum;
use xxhash_rust::xxh3::Xxh3Default;

use super::console::{self, duration};
use super::flags::SearchFlags;
use super::{Done, Failure};
use crate::analysis::{Analyzer, Resources};
use crate::game::{Rule, Size};
use crate::record::{ReadOptions, read_bytes};
use crate::search::{InstructionSet, TableUse};

const GAMES: &str = include_str!("bench_games.txt");

#[derive(clap::Args)]
pub(super) struct Args {
    /// The rule to search under
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Where the transposition table is used
    #[arg(long, default_value = "deep")]
    table: Table,
    /// The instructions to use: portable, avx2 or avx512 [default: the fastest that there is]
    #[arg(long, value_name = "SET", value_parser = instruction_set)]
    instructions: Option<InstructionSet>,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Nowhere
    Off,
    /// From the third ply to three plies from the horizon, as analyze does
    Deep,
    /// From the first ply down
    All,
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let sets = InstructionSet::available();
    let names: Vec<&str> = sets.iter().map(|set| set.name()).collect();
    sets.into_iter().find(|set| set.name() == name).ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

pub(super) fn run(args: &Args) -> Done {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let settings = args.search.settings()?;
    settings.tree.check_board(Size::STANDARD).map_err(Failure::usage)?;
    let mut resources = Resources { cache_bytes: 0, ..Resources::default() };
    resources.tuning.instructions = args.instructions.unwrap_or(resources.tuning.instructions);
    resources.tuning.table_use = match args.table {
        Table::Off => TableUse::Nowhere,
        Table::Deep => TableUse::WhereItPays,
        Table::All => TableUse::Everywhere,
    };
    let analyzer = Analyzer::with_resources(settings, resources);
    let (start, mut checksum) = (Instant::now(), Xxh3Default::new());
    for record in read_bytes("the benchmark", GAMES.as_bytes(), &ReadOptions::default().with_rule(args.rule)) {
        for row in analyzer.analyze(&record?.replay()?.0) {
            let scn: Vec<String> = row.scn.iter().map(ToString::to_string).collect();
            let [m_played, best_move] = [super::table::cell(row.m_played), super::table::cell(row.best_move)];
            checksum.update(
                format!("{} {} {m_played} {best_move} {}\n", row.static_value, row.m, scn.join(" ")).as_bytes(),
            );
        }
    }
    let (time, nodes) = (start.elapsed(), analyzer.examiner.nodes());
    console::print(&format!(
        "instructions  {}\npositions     {}\nnodes         {nodes}\ntime          {}\nnodes/second  {:.0}\nchecksum      {:016x}\n",
        resources.tuning.instructions.name(),
        analyzer.plies_done(),
        duration(time),
        nodes as f64 / time.as_secs_f64(),
        checksum.digest()
    ))
}
