//! Fixed positions, so that a change to the search shows in its nodes and not in its checksum.

use std::time::{Duration, Instant};

use xxhash_rust::xxh3::Xxh3Default;

use crate::analysis::{AnalysisError, Analyzer, Resources};
use crate::game::Rule;
use crate::records::{Inputs, ReadOptions};
use crate::search::vector::InstructionSet;
use crate::support::text::{joined, or_blank};
use crate::tasks::options::{Searching, Threads, options};
use crate::tasks::origin::each_game;
use crate::tasks::{Error, Monitor};

pub use crate::search::exact::TableUse;

const GAMES: &str = include_str!("bench_games.txt");

options! {
    /// What to time.
    pub struct Options {
        /// The rule to search under [default: freestyle]
        #[arg(long)]
        pub rule: Option<Rule>,
        /// Where the transposition table is used
        #[arg(long, value_enum, default_value_t)]
        pub table: TableUse,
        /// The instructions to use: portable, avx2 or avx512 [default: the fastest that there is]
        #[arg(long, value_name = "SET")]
        pub instructions: Option<String>,
    }
    flatten { search: Searching }
}

/// What was measured.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The name of the instructions that were used.
    pub instructions: &'static str,
    /// How many were searched.
    pub positions: u64,
    /// How many that took. They repeat exactly.
    pub nodes: u64,
    /// How long it took.
    pub time: Duration,
    /// A hash of all the values.
    pub checksum: u64,
}

/// Searches on one thread, with no position cache.
pub fn run(options: &Options, monitor: &Monitor<'_>) -> Result<Report, Error> {
    Threads::ONE.install(|| measure(options, monitor))
}

fn measure(options: &Options, monitor: &Monitor<'_>) -> Result<Report, Error> {
    let settings = options.search.for_positions()?;
    let rule = options.rule.unwrap_or(Rule::Freestyle);
    let mut resources = Resources {
        cache_bytes: 0,
        ..Resources::default()
    };
    resources.tuning.table_use = options.table;
    if let Some(name) = &options.instructions {
        let sets = InstructionSet::available();
        let names = joined(sets.iter().map(|set| set.name()), ", ");
        let wanted = sets.into_iter().find(|set| set.name() == name);
        resources.tuning.instructions = wanted.ok_or_else(|| {
            Error::setting("instructions", format_args!("this processor has {names}"))
        })?;
    }
    let analyzer = Analyzer::with_resources(settings, resources);
    let inputs = Inputs::from_bytes("the benchmark", GAMES)
        .with_options(ReadOptions::default().with_rule(rule));
    let mut checksum = Xxh3Default::new();
    let start = Instant::now();
    let counts = each_game(&inputs, monitor, |chosen| {
        for row in analyzer.try_analyze(&chosen.game, &monitor.cancel)?.rows {
            let line = format!(
                "{} {} {} {} {}\n",
                row.static_value,
                row.m,
                or_blank(row.m_played),
                or_blank(row.best_move),
                joined(&row.scn, " ")
            );
            checksum.update(line.as_bytes());
        }
        Ok::<(), AnalysisError>(())
    })?;
    Ok(Report {
        instructions: resources.tuning.instructions.name(),
        positions: counts.plies,
        nodes: analyzer.positions.nodes(),
        time: start.elapsed(),
        checksum: checksum.digest(),
    })
}
