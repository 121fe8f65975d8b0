//! Carries a batch's games from the inputs to its tables, from the last checkpoint on.

use super::Survey;
use crate::analysis::{AnalyzedGame, Analyzer};
use crate::output::figures::{FigureStyle, ImageFormat, file_stem};
use crate::output::results::{Findings, KeptParts, Shard, Stage, Writer};
use crate::records::{Counts, Found, InputError, Inputs, Problem, Severity};
use crate::support::message::Spelling;
use crate::support::text::without_controls;
use crate::tasks::chunks::Chunks;
use crate::tasks::plot::figure_name;
use crate::tasks::{Error, Event, Monitor};

const GAMES_PER_THREAD: usize = 4;

pub(super) struct BatchWriting<'a> {
    pub inputs: &'a Inputs,
    pub survey: &'a Survey,
    pub shard: Shard,
    pub analyzer: &'a Analyzer,
    pub figures: Option<ImageFormat>,
    pub style: &'a FigureStyle,
    pub monitor: &'a Monitor<'a>,
}

impl BatchWriting<'_> {
    /// Writes what `writer` does not hold yet. Games that `parts` has are not searched again.
    pub fn run(&self, writer: &mut Writer, parts: &mut KeptParts) -> Result<(), Error> {
        let places = self.survey.places(self.shard);
        // Most of a review is one thread's work, so each thread needs a few games.
        let mut chunks = match self.analyzer.settings().method.review_nodes {
            Some(_) => Chunks::at_least(GAMES_PER_THREAD * rayon::current_num_threads()),
            None => Chunks::new(),
        };
        let mut written = writer.counts();
        let mut place = 0;
        let counts = self.inputs.try_read(&self.monitor.cancel, |found| {
            // What is no game goes with the game after it, or else with the last shard.
            let is_ours = places.contains(&place)
                || (place >= self.survey.games() && self.shard.part == self.shard.parts);
            place += u64::from(matches!(found, Found::Game(_)));
            let kept = match &found {
                Found::Game(chosen) if is_ours => parts.claim(&chosen.game),
                _ => None,
            };
            if is_ours && !take_off(&found, &mut written) && chunks.add((found, kept)) {
                self.work(&mut chunks, writer)?;
            }
            Ok::<(), Error>(())
        })?;
        if counts.games != self.survey.games() {
            return Err(InputError::Changed.into());
        }
        self.work(&mut chunks, writer)
    }

    fn work(
        &self,
        chunks: &mut Chunks<(Found, Option<Findings>)>,
        writer: &mut Writer,
    ) -> Result<(), Error> {
        let stage = writer.stage();
        let finished = chunks.work(|(found, kept)| Ok((self.analyze(&found, kept, stage)?, found)));
        let finished: Vec<(Option<AnalyzedGame>, Found)> =
            finished.into_iter().collect::<Result<_, Error>>()?;
        for (analyzed, found) in &finished {
            writer.add_find(found)?;
            if let Some(analyzed) = analyzed {
                for problem in engine_problems(analyzed) {
                    writer.add_problem(&problem)?;
                }
                writer.add_rows(analyzed)?;
            }
        }
        writer.checkpoint()?;
        for (analyzed, found) in &finished {
            for problem in found.problems() {
                self.monitor.tell(Event::Problem(&problem));
            }
            if let Some(analyzed) = analyzed {
                for problem in engine_problems(analyzed) {
                    self.monitor.tell(Event::Problem(&problem));
                }
                self.monitor.tell(Event::Game(analyzed));
            }
        }
        Ok(self.monitor.cancel.check()?)
    }

    fn analyze(
        &self,
        found: &Found,
        kept: Option<Findings>,
        stage: &Stage,
    ) -> Result<Option<AnalyzedGame>, Error> {
        let Found::Game(chosen) = found else {
            return Ok(None);
        };
        let after_ply = || self.monitor.tell(Event::Advanced(1));
        let unplaced = match kept {
            Some((rows, remarks)) => {
                self.monitor.tell(Event::Advanced(rows.len() as u64));
                self.analyzer.with_findings(&chosen.game, rows, remarks)
            }
            None => self
                .analyzer
                .analyzed(&chosen.game, &self.monitor.cancel, &after_ply)?,
        };
        let analyzed = AnalyzedGame {
            number: chosen.number,
            source: chosen.source.clone(),
            index: chosen.index,
            ..unplaced
        };
        if let Some(format) = self.figures {
            let figure = analyzed.figure().with_style(self.style.clone());
            let name = figure_name(&file_stem(&analyzed, self.survey.games()), format);
            stage.write(&name, &self.monitor.render(&figure, format)?)?;
        }
        Ok(Some(analyzed))
    }
}

fn engine_problems(analyzed: &AnalyzedGame) -> impl Iterator<Item = Problem> {
    analyzed.remarks.iter().map(|remark| Problem {
        source: without_controls(&analyzed.source),
        index: Some(analyzed.index),
        ply: Some(remark.ply),
        severity: if remark.is_fault {
            Severity::Warning
        } else {
            Severity::Note
        },
        message: without_controls(&Spelling::Flag.show(remark)),
        game: Some(analyzed.number),
        cause: None,
    })
}

/// Whether an earlier attempt wrote this find; if so, it is taken off `written`.
fn take_off(found: &Found, written: &mut Counts) -> bool {
    let count = match found {
        Found::Game(_) => &mut written.games,
        Found::Skipped(_) => &mut written.skipped,
        Found::SideFile(_) => &mut written.side_files,
        Found::LeftOut => &mut written.left_out,
    };
    let was_written = *count > 0;
    *count = count.saturating_sub(1);
    was_written
}
