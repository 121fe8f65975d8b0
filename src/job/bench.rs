//! Fixed positions, so that a change to the search shows in its nodes and not in its checksum.

use std::time::{Duration, Instant};

use xxhash_rust::xxh3::Xxh3Default;

use super::Monitor;
use super::reading::each_game;
use crate::analysis::{AnalysisError, Analyzer, Resources, Settings};
use crate::game::Rule;
use crate::record::{Inputs, ReadOptions};
use crate::search::TableUse;
use crate::text::{joined, or_blank};
use crate::vector::InstructionSet;

const GAMES: &str = include_str!("bench_games.txt");

pub(crate) struct Measurement {
    pub positions: u64,
    pub nodes: u64,
    pub time: Duration,
    pub checksum: u64,
}

/// Searches with no position cache. The nodes repeat exactly on a pool of one thread.
pub(crate) fn bench(
    settings: Settings,
    rule: Rule,
    instructions: InstructionSet,
    table_use: TableUse,
    monitor: &Monitor<'_>,
) -> Result<Measurement, AnalysisError> {
    let mut resources = Resources {
        cache_bytes: 0,
        ..Resources::default()
    };
    resources.tuning.instructions = instructions;
    resources.tuning.table_use = table_use;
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
    Ok(Measurement {
        positions: counts.plies,
        nodes: analyzer.positions.nodes(),
        time: start.elapsed(),
        checksum: checksum.digest(),
    })
}
