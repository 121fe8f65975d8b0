//! One run of an analysis, from its survey of the inputs to its report.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::writing::BatchWriting;
use super::{AutoThresholds, BatchReport, BatchStatus, Survey};
use crate::analysis::win_chance::has_win_chance;
use crate::analysis::{Analyzer, Resources, Settings};
use crate::game::{Rule, Variant};
use crate::output::figures::{FigureStyle, ImageFormat, game_panels};
use crate::output::results::{
    Folder, Kept, KeptParts, Lookout, Need, Results, Run, Shard, Writer, read_saved,
};
use crate::records::{Counts, Format, InputError, Inputs, Selection};
use crate::search::engine::is_trained_for;
use crate::search::proof::can_solve;
use crate::support::layout::{RUN, has_unfinished_batch, parts_within};
use crate::support::note::{LONG_RUN, Note};
use crate::tasks::report::write_pages;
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
    resumes: bool,
    /// Other results that may have rows for its games.
    pub(crate) neighbours: Vec<PathBuf>,
    /// Whether any problem is a shortfall.
    pub(crate) is_strict: bool,
    pub(super) megabytes: u32,
}

pub(super) enum Beginning {
    /// There is nothing to write.
    Whole(Box<BatchReport>),
    Underway(Box<Underway>),
}

/// A batch that holds its folder, and has games left.
pub(super) struct Underway {
    pub writer: Writer,
    pub settings: Settings,
    pub kept: Kept,
}

impl Batch {
    /// A batch that draws a PNG figure of each game.
    pub fn new(inputs: Inputs, settings: Settings) -> Batch {
        Batch {
            inputs: inputs.without_positions().with_saved_games(read_saved),
            settings,
            auto_thresholds: None,
            figures: Some(ImageFormat::Png),
            style: FigureStyle::default(),
            has_pages: false,
            shard: None,
            resumes: false,
            neighbours: Vec::new(),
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

    /// Whether to keep earlier rows even if another release made them, or they were edited. Those
    /// of this release are always kept.
    pub fn with_resume(self, resumes: bool) -> Batch {
        Batch { resumes, ..self }
    }

    /// Megabytes for the position cache and the transposition tables. It changes no result. The
    /// default is 128, and 0 turns both off.
    pub fn with_memory(self, megabytes: u32) -> Batch {
        Batch { megabytes, ..self }
    }

    /// Does the work, but for the rows that `folder` or an input has already. It replaces the tool's
    /// own earlier files there, and sets aside what the new ones lack.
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
        match self.begin(folder, survey, None, monitor)? {
            Beginning::Whole(report) => Ok(*report),
            Beginning::Underway(underway) => {
                let (report, parts) = self.complete(*underway, survey, monitor)?;
                parts.discard();
                Ok(report)
            }
        }
    }

    /// Settles the thresholds, gathers the rows that are known, and opens the tables. A cluster
    /// names the folder of its parts.
    pub(super) fn begin(
        &self,
        folder: Folder,
        survey: &Survey,
        cluster_parts: Option<&Path>,
        monitor: &Monitor<'_>,
    ) -> Result<Beginning, Error> {
        let path = &folder.path().to_owned();
        let tell = &|note| monitor.note(note);
        self.check_inputs(&folder, survey, monitor)?;
        let earlier = Results::open(path).ok();
        let is_empty_run = earlier
            .as_ref()
            .is_some_and(|held| held.counts().games == 0);
        let has_work = (folder.has_files() && !is_empty_run) || has_unfinished_batch(path);
        if has_work && (survey.games() == 0 || self.inputs.check_complete().is_err()) {
            let mut report = self.report(path, BatchStatus::KeptEarlier, survey.counts, survey);
            report.first_problems.clone_from(&survey.first_problems);
            return Ok(Beginning::Whole(report.into()));
        }
        let settings = self.settings_for(monitor)?;
        if let Some(format) = self.figures {
            self.style.check(format, &game_panels(&settings.method))?;
        }
        let run = self.record(&settings, survey);
        if let Some(whole) = earlier.filter(|held| self.resumes && held.run.is_outcome_of(&run)) {
            let report = self.report(path, BatchStatus::AlreadyWhole, whole.counts(), survey);
            return Ok(Beginning::Whole(
                self.add_pages(report, folder, monitor)?.into(),
            ));
        }
        folder.shelve_unfinished(tell)?;
        let own_parts = parts_within(path);
        let neighbours = self.neighbours.iter().map(PathBuf::as_path);
        let lookout = Lookout {
            folders: self.inputs.results_folders().chain(neighbours).collect(),
            parts: cluster_parts.unwrap_or(&own_parts),
            takes_foreign_results: self.resumes,
            takes_foreign_parts: self.resumes || cluster_parts.is_some(),
        };
        let wanted = survey.games_of(self.shard()).map(|game| game.0).collect();
        let cancel = &monitor.cancel;
        let kept =
            Kept::gather::<Error>(&folder, &lookout, &settings.method, wanted, cancel, tell)?;
        Ok(Beginning::Underway(Box::new(Underway {
            writer: Writer::start(folder, run, &settings)?,
            settings,
            kept,
        })))
    }

    /// Refuses inputs that the results would replace, and saved games that cannot all be read.
    fn check_inputs(
        &self,
        folder: &Folder,
        survey: &Survey,
        monitor: &Monitor<'_>,
    ) -> Result<(), Error> {
        for source in &survey.sources_named_as_results {
            folder.check_input(source)?;
        }
        let saved = self.inputs.results_folders();
        for path in saved.filter(|path| survey.counts.skipped > 0 && path.join(RUN).exists()) {
            let results = Results::open(path)?;
            results.problems()?;
            for analyzed in results.games()? {
                monitor.cancel.check()?;
                analyzed?;
            }
        }
        Ok(())
    }

    /// Writes every game, and publishes the results. The parts can go once those are safe.
    pub(super) fn complete(
        &self,
        underway: Underway,
        survey: &Survey,
        monitor: &Monitor<'_>,
    ) -> Result<(BatchReport, KeptParts), Error> {
        let Underway {
            mut writer,
            settings,
            mut kept,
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
        if kept.foreign_games() > 0 {
            writer.disown_rows();
        }
        let mut plies_left = 0;
        let mut kept_games = 0;
        for (game, plies) in survey.games_of(shard) {
            plies_left += plies * u64::from(kept.need(game) != Need::Nothing);
            kept_games += u64::from(kept.need(game) != Need::Much);
        }
        let workload = Workload::plies(plies_left, &settings, &survey.samples);
        monitor
            .during(&workload, || writing.run(&mut writer, &mut kept))
            .map_err(interrupted)?;

        let mut report = self.report(path, BatchStatus::Written, writer.counts(), survey);
        report.kept_games = kept_games;
        report.first_problems = writer.first_problems(Survey::FIRST_PROBLEMS)?;
        let folder = writer
            .finish(&|note| monitor.note(note))
            .map_err(|error| interrupted(error.into()))?;
        report.notes = notes(&analyzer, &survey.variants);
        if kept.foreign_games() > 0 {
            report.notes.push(Note::OtherBuild(kept.foreign_games()));
        }
        Ok((self.add_pages(report, folder, monitor)?, kept.into_parts()))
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
            kept_games: 0,
            rules: survey.rules.clone(),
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
        && !variants.iter().all(|&variant| is_trained_for(variant))
    {
        notes.push(Note::NoAdvice);
    }
    notes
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
