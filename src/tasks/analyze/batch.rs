//! One run of an analysis, from its survey of the inputs to its report.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::writing::BatchWriting;
use super::{AutoThresholds, Survey};
use crate::analysis::win_chance::has_win_chance;
use crate::analysis::{Analyzer, Resources, Settings};
use crate::game::{Rule, Variant};
use crate::output::figures::{FigureStyle, ImageFormat, game_panels};
use crate::output::results::{Folder, KeptParts, Results, Run, Shard, Start, Writer};
use crate::records::{Counts, Format, InputError, Inputs, Problem, Selection};
use crate::search::engine::can_play;
use crate::search::proof::can_solve;
use crate::support::layout::parts_within;
use crate::support::note::{LONG_RUN, Note};
use crate::tasks::report::{Pages, write_pages};
use crate::tasks::{Error, Monitor, Workload};

/// Analyses every chosen game into a results folder, as `gobang-scn analyze` does. It works on the
/// current rayon pool, in bounded memory, and the folder gets the results whole or not at all.
///
/// ```
/// use gobang_scn::{Batch, ImageFormat, Inputs, Monitor, Settings};
///
/// let folder = tempfile::tempdir()?;
/// let batch = Batch::new(Inputs::open(["fixtures"])?, Settings::default().with_depth(2)?)
///     .with_figures(Some(ImageFormat::Svg));
/// let results = batch.run(&folder, &Monitor::new())?.results()?;
/// assert_eq!(results.counts().games, 12);
/// assert_eq!(folder.path().join("plots").read_dir()?.count(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    pub(crate) inputs: Inputs,
    pub(super) settings: Settings,
    auto_thresholds: Option<AutoThresholds>,
    figures: Option<ImageFormat>,
    style: FigureStyle,
    has_pages: bool,
    shard: Option<Shard>,
    pub(crate) resumes: bool,
    /// Whether any problem is a shortfall.
    pub(crate) is_strict: bool,
    pub(super) megabytes: u32,
}

pub(super) enum Beginning {
    /// There was nothing to resume.
    Whole(Box<BatchReport>),
    Underway(Box<Underway>),
}

/// A batch that holds its folder, and has games left.
pub(super) struct Underway {
    pub writer: Writer,
    pub settings: Settings,
    had_results: bool,
}

impl Batch {
    /// How many problems a report holds.
    const FIRST_PROBLEMS: usize = 10;

    /// A batch that draws a PNG figure of each game.
    pub fn new(inputs: Inputs, settings: Settings) -> Batch {
        Batch {
            inputs: inputs.without_positions(),
            settings,
            auto_thresholds: None,
            figures: Some(ImageFormat::Png),
            style: FigureStyle::default(),
            has_pages: false,
            shard: None,
            resumes: false,
            is_strict: false,
            megabytes: Resources::DEFAULT_MEGABYTES,
        }
    }

    pub(crate) fn with_settings(self, settings: Settings) -> Batch {
        Batch { settings, ..self }
    }

    /// The kind of figure to draw for each game, if any.
    pub fn with_figures(self, figures: Option<ImageFormat>) -> Batch {
        Batch { figures, ..self }
    }

    /// The figures' size and panels.
    pub fn with_style(self, style: FigureStyle) -> Batch {
        Batch { style, ..self }
    }

    /// Whether to find thresholds that fit the games, and how to use them.
    pub fn with_auto_thresholds(self, auto_thresholds: Option<AutoThresholds>) -> Batch {
        Batch {
            auto_thresholds,
            ..self
        }
    }

    /// Whether to write pages for the browser too.
    pub fn with_pages(self, has_pages: bool) -> Batch {
        Batch { has_pages, ..self }
    }

    /// Analyses only one part of the games.
    pub fn with_shard(self, shard: Shard) -> Batch {
        Batch {
            shard: Some(shard),
            ..self
        }
    }

    /// Whether to go on from an interrupted run in the folder, which must be of the same inputs and
    /// settings.
    pub fn with_resume(self, resumes: bool) -> Batch {
        Batch { resumes, ..self }
    }

    /// Megabytes for the position cache and the transposition tables. It changes no result. The
    /// default is 128, and 0 turns both off.
    pub fn with_memory(self, megabytes: u32) -> Batch {
        Batch { megabytes, ..self }
    }

    /// Does the work. It replaces the tool's own earlier files in `folder`, and no others.
    pub fn run(
        &self,
        folder: impl AsRef<Path>,
        monitor: &Monitor<'_>,
    ) -> Result<BatchReport, Error> {
        let folder = Folder::open(folder.as_ref())?;
        let survey = self.survey(&[&self.settings], monitor)?;
        if self.auto_thresholds.is_some() {
            monitor.warn_of(survey.seconds(&self.settings, &monitor.cancel)?, LONG_RUN);
        }
        self.run_surveyed(folder, &survey, monitor)
    }

    /// Refuses inputs that some of `settings` do not suit.
    pub(crate) fn survey(
        &self,
        settings: &[&Settings],
        monitor: &Monitor<'_>,
    ) -> Result<Survey, Error> {
        let survey = Survey::take(&self.inputs, &monitor.cancel)?;
        for &variant in &survey.variants {
            for settings in settings {
                settings.check(variant)?;
            }
        }
        if survey.counts.absent.is_some() {
            self.inputs.check(survey.counts)?;
        }
        Ok(survey)
    }

    pub(crate) fn run_surveyed(
        &self,
        folder: Folder,
        survey: &Survey,
        monitor: &Monitor<'_>,
    ) -> Result<BatchReport, Error> {
        let parts_home = parts_within(folder.path());
        match self.begin(folder, survey, monitor)? {
            Beginning::Whole(report) => Ok(*report),
            Beginning::Underway(underway) => {
                let mut parts = KeptParts::new(&parts_home, &underway.settings.method);
                if self.resumes {
                    parts.take_up(&monitor.cancel)?;
                }
                let report = self.complete(*underway, &mut parts, survey, monitor)?;
                parts.discard();
                Ok(report)
            }
        }
    }

    /// Settles the thresholds, and opens the tables.
    pub(super) fn begin(
        &self,
        folder: Folder,
        survey: &Survey,
        monitor: &Monitor<'_>,
    ) -> Result<Beginning, Error> {
        let path = &folder.path().to_owned();
        for source in &survey.sources_named_as_results {
            folder.check_input(source)?;
        }
        let settings = self.settings_for(monitor)?;
        if let Some(format) = self.figures {
            self.style.check(format, &game_panels(&settings.method))?;
        }
        let start = if self.resumes {
            Writer::resume
        } else {
            Writer::start
        };
        let run = self.record(&settings, survey);
        let had_results = Results::open(path).is_ok_and(|results| results.counts().games > 0);
        Ok(match start(folder, run, &|note| monitor.note(note))? {
            Start::Writing(writer) => Beginning::Underway(Box::new(Underway {
                writer: *writer,
                settings,
                had_results,
            })),
            Start::Finished(folder, counts) => {
                let report = self.report(path, BatchStatus::AlreadyWhole, counts, survey);
                Beginning::Whole(self.add_pages(report, folder, monitor)?.into())
            }
        })
    }

    /// Writes every game that is left, and publishes the results.
    pub(super) fn complete(
        &self,
        underway: Underway,
        parts: &mut KeptParts,
        survey: &Survey,
        monitor: &Monitor<'_>,
    ) -> Result<BatchReport, Error> {
        let Underway {
            mut writer,
            settings,
            had_results,
        } = underway;
        let path = &writer.path().to_owned();
        let analyzer =
            Analyzer::with_resources(settings.clone(), Resources::with_hash(self.megabytes));
        let shard = self.shard();
        let writing = BatchWriting {
            inputs: &self.inputs,
            survey,
            shard,
            analyzer: &analyzer,
            figures: self.figures,
            style: &self.style,
            monitor,
        };
        let plies_left = survey
            .plies(survey.places(shard))
            .saturating_sub(writer.counts().plies);
        let workload = Workload::plies(plies_left, &settings, &survey.samples);
        monitor
            .during(&workload, || writing.run(&mut writer, parts))
            .map_err(interrupted)?;

        let mut report = self.report(path, BatchStatus::Written, writer.counts(), survey);
        report.first_problems = writer.first_problems(Batch::FIRST_PROBLEMS)?;
        if survey.games() == 0 && had_results {
            writer.abandon()?;
            return Ok(BatchReport {
                status: BatchStatus::KeptEarlier,
                ..report
            });
        }
        let folder = writer
            .finish(&|note| monitor.note(note))
            .map_err(|error| interrupted(error.into()))?;
        report.notes = notes(&analyzer, &survey.variants);
        if parts.foreign_games() > 0 {
            report.notes.push(Note::OtherBuild(parts.foreign_games()));
        }
        self.add_pages(report, folder, monitor)
    }

    pub(super) fn shard(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// The settings, with the thresholds that fit the games where those are wanted.
    fn settings_for(&self, monitor: &Monitor<'_>) -> Result<Settings, Error> {
        let Some(auto) = self.auto_thresholds else {
            return Ok(self.settings.clone());
        };
        let resources = Resources::with_hash(self.megabytes);
        auto.apply(&self.settings, &self.inputs, resources, monitor)
    }

    fn record(&self, settings: &Settings, survey: &Survey) -> Run {
        Run::new(
            settings.method.clone(),
            other_settings(&self.inputs, self.figures, &self.style),
            self.shard,
            survey.fingerprint.clone(),
            survey.games(),
        )
    }

    fn report(
        &self,
        folder: &Path,
        status: BatchStatus,
        counts: Counts,
        survey: &Survey,
    ) -> BatchReport {
        // With more shards than games, some are empty through no fault of the inputs.
        let verdict = if survey.games() > 0 {
            self.inputs.check_complete()
        } else {
            self.inputs.check(counts)
        };
        BatchReport {
            folder: folder.to_owned(),
            status,
            counts,
            first_problems: Vec::new(),
            notes: Vec::new(),
            pages: None,
            shortfall: verdict
                .and(counts.check_strictly(self.is_strict && counts.games > 0))
                .err(),
        }
    }

    fn add_pages(
        &self,
        mut report: BatchReport,
        folder: Folder,
        monitor: &Monitor<'_>,
    ) -> Result<BatchReport, Error> {
        if self.has_pages && report.counts.games > 0 {
            let results = Results::open(&report.folder)?;
            match write_pages(&results, &Selection::default(), folder, monitor) {
                // The results are in place by now, and the report must say so.
                Err(Error::Cancelled(_)) => {}
                pages => report.pages = Some(pages?),
            }
        }
        Ok(report)
    }
}

fn interrupted(error: Error) -> Error {
    match error {
        Error::Cancelled(_) | Error::Input(InputError::Changed) => error,
        _ => Error::Interrupted(Box::new(error)),
    }
}

/// Why some columns stay empty.
fn notes(analyzer: &Analyzer, variants: &[Variant]) -> Vec<Note> {
    let mut notes = Vec::new();
    if !variants.iter().all(|&variant| has_win_chance(variant)) {
        notes.push(Note::NoWinChanceForVariant);
    }
    if analyzer.settings().method.proof_nodes.is_some()
        && !variants.iter().all(|&variant| can_solve(variant))
    {
        notes.push(Note::NoProofs);
    }
    if analyzer.settings().method.review_nodes.is_some()
        && !variants.iter().all(|&variant| can_play(variant))
    {
        notes.push(Note::NoAdvice);
    }
    notes
}

/// What a [`Batch`](crate::Batch) did.
#[derive(Clone, Debug)]
#[must_use = "the inputs may have fallen short, which `results` tells"]
#[non_exhaustive]
pub struct BatchReport {
    /// The results folder.
    pub folder: PathBuf,
    /// What became of it.
    pub status: BatchStatus,
    /// What the inputs held, earlier attempts included.
    pub counts: Counts,
    /// The first few of `problems.csv`, notes last.
    pub first_problems: Vec<Problem>,
    /// Why some columns stay empty.
    pub notes: Vec<Note>,
    /// The pages, if they were asked for, there is a game, and they were not cancelled.
    pub pages: Option<Pages>,
    /// An input was missing, there was no game, or a strict run met a problem. All that could be
    /// analysed was.
    pub shortfall: Option<InputError>,
}

/// What a batch did with its folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchStatus {
    /// The results were written.
    Written,
    /// There was nothing to resume: the folder held the whole of this run.
    AlreadyWhole,
    /// There was no game, so the folder's earlier results were left as they were.
    KeptEarlier,
}

impl BatchReport {
    /// The results, provided that no input was missing and there was a game.
    pub fn results(&self) -> Result<Results, Error> {
        match &self.shortfall {
            Some(shortfall) => Err(shortfall.clone().into()),
            None => Ok(Results::open(&self.folder)?),
        }
    }
}

pub(super) fn other_settings(
    inputs: &Inputs,
    figures: Option<ImageFormat>,
    style: &FigureStyle,
) -> Map<String, Value> {
    let options = &inputs.options;
    let selection = &inputs.selection;
    let reading = json!({
        "rule": options.rule.map_or("auto", Rule::name),
        "size": options.size,
        "k": options.k,
        "input_format": options.format.map(Format::name),
        "encoding": options.encoding.map(|encoding| encoding.name()),
        "variations": options.variations,
    });
    let mut settings = Map::new();
    for part in [reading, json!(selection.filters)] {
        settings.extend(part.as_object().cloned().unwrap_or_default());
    }
    if !selection.games.is_empty() {
        settings.insert("game".into(), json!(selection.games));
    }
    settings.insert(
        Run::PLOT.into(),
        json!(figures.map_or("none".into(), |format| format.to_string())),
    );
    if figures.is_some() {
        settings.extend(json!(style).as_object().cloned().unwrap_or_default());
    }
    settings.insert("inputs".into(), json!(inputs.names()));
    settings
}
