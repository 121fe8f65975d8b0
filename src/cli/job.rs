//! Carries a batch of games from the inputs to a results folder.

use std::ops::Range;

use super::{Done, Failure, console};
use crate::analysis::{Analysed, Analyzer, Batch, Shard};
use crate::record::Found;
use crate::render::{GameFigure, ImageFormat, Method, file_stem, render};
use crate::results::{Counts, PLOTS, RunSettings, Stage, Writer, json_row};

use super::flags::Source;

pub(super) fn method(settings: &RunSettings) -> Method {
    let RunSettings { depth, radius, enemy_weight, situation_threshold, .. } = *settings;
    Method {
        depth,
        radius,
        evaluation: settings.eval.clone(),
        enemy_weight,
        thresholds: settings.thresholds.clone(),
        situation_threshold,
        has_proofs: settings.proof_nodes.is_some(),
    }
}

/// Draws the usual figure of a game onto a stage.
pub(super) struct Drawing<'a> {
    pub method: &'a Method,
    pub format: ImageFormat,
    /// The greatest game number, which sets the width of the numbers in file names.
    pub last: u64,
}

impl Drawing<'_> {
    pub fn draw(&self, analysed: &Analysed, stage: &Stage) -> Done {
        let bytes = render(&GameFigure { analysed, method: self.method }, self.format)?;
        Ok(stage.write(&format!("{PLOTS}/{}.{}", file_stem(analysed, self.last), self.format), &bytes)?)
    }
}

pub(super) struct Job<'a> {
    pub source: &'a Source,
    pub analyzer: &'a Analyzer,
    pub settings: &'a RunSettings,
    pub drawing: Option<Drawing<'a>>,
    pub shard: Option<Shard>,
    /// The numbers of this run's games, and how many the inputs hold.
    pub numbers: Range<u64>,
    pub all_games: u64,
    pub prints_json: bool,
}

impl Job<'_> {
    /// Writes what `writer` does not hold yet.
    pub fn run(&self, writer: &mut Writer) -> Done {
        let (mut batch, mut written, mut games_seen) = (Batch::new(), writer.counts(), 0);
        self.source.read(|found| {
            // What is no game goes with the game after it, or else with the last shard.
            let is_ours = self.numbers.contains(&(games_seen + 1))
                || (games_seen >= self.all_games && self.shard.is_none_or(|shard| shard.part == shard.parts));
            games_seen += u64::from(matches!(found, Found::Game(_)));
            if is_ours && !take_off(&found, &mut written) && batch.add(found) {
                self.work(&mut batch, writer)
            } else {
                Ok(())
            }
        })?;
        if games_seen != self.all_games {
            return Err(Failure::Work("the inputs changed during the run; start it again".into()));
        }
        self.work(&mut batch, writer)
    }

    fn work(&self, batch: &mut Batch<Found>, writer: &mut Writer) -> Done {
        let stage = writer.stage();
        let finished = batch.work(|found| self.analyse(&found, stage).map(|analysed| (found, analysed)));
        let mut json = String::new();
        for outcome in finished {
            let (found, analysed) = outcome?;
            writer.add_find(&found)?;
            let Some(analysed) = analysed else { continue };
            writer.add_rows(&analysed)?;
            if self.prints_json {
                json.extend(
                    analysed.rows.iter().map(|row| format!("{}\n", json_row(analysed.number, row, self.settings))),
                );
            }
        }
        writer.checkpoint()?;
        match console::print(&json) {
            // The results folder is still wanted when the reader of the rows has seen enough.
            Err(Failure::ClosedPipe) => Ok(()),
            printed => printed,
        }
    }

    fn analyse(&self, found: &Found, stage: &Stage) -> Done<Option<Analysed>> {
        let Found::Game(chosen) = found else { return Ok(None) };
        let rows = self.analyzer.analyze(&chosen.game);
        let analysed = Analysed {
            number: chosen.number,
            source: chosen.source.clone(),
            index: chosen.index,
            game: chosen.game.clone(),
            rows,
        };
        self.drawing.iter().try_for_each(|drawing| drawing.draw(&analysed, stage))?;
        Ok(Some(analysed))
    }
}

/// Whether an earlier sitting wrote this find; if so, it is taken off `written`.
fn take_off(found: &Found, written: &mut Counts) -> bool {
    let count = match found {
        Found::Game(_) => &mut written.games,
        Found::Skipped { .. } => &mut written.skipped,
        Found::SideFile(_) => &mut written.side_files,
        Found::LeftOut => &mut written.left_out,
    };
    let was_written = *count > 0;
    *count = count.saturating_sub(1);
    was_written
}
