//! `analyze`: the main job.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::console::{self, counted, duration, tell};
use super::flags::{Plot, ReadFlags, SearchFlags, Source, ThreadFlags, check_variant};
use super::game_table::game_table;
use super::job::{self, Drawing, Job};
use super::progress::Progress;
use super::{Done, Failure, report, tally};
use crate::analysis::{Analyzer, Resources, Settings, Shard, Survey, seconds_per_ply};
use crate::game::Variant;
use crate::proof;
use crate::results::{Counts, Folder, Run, RunSettings, Saved, Start, Writer};

#[derive(clap::Args, Clone)]
pub(super) struct Args {
    /// Files, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    /// The results folder
    #[arg(short, long, default_value = "out", value_name = "DIR")]
    pub output: PathBuf,
    /// The kind of figure to draw for each game
    #[arg(long, default_value = "png")]
    pub plot: Plot,
    /// Also print the rows as JSON Lines
    #[arg(long)]
    pub json: bool,
    /// Also write pages for the browser, as report does
    #[arg(long, conflicts_with = "shard")]
    html: bool,
    /// Analyse only part I of N; merge joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub run: RunFlags,
}

/// What `analyze` shares with the commands that analyse on the way.
#[derive(clap::Args, Clone)]
pub(super) struct RunFlags {
    /// Search each ply for a forced win, and mark the moves that matter
    #[arg(long)]
    prove: bool,
    /// The solver's budget for each ply
    #[arg(long, default_value_t = proof::NODES_PER_PLY, value_name = "N", requires = "prove", value_parser = clap::value_parser!(u64).range(1..))]
    proof_nodes: u64,
    /// Finish a run that was interrupted
    #[arg(long)]
    resume: bool,
    /// Exit with status 1 after any problem
    #[arg(long)]
    strict: bool,
    /// Print no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub threads: ThreadFlags,
    /// Megabytes for the position cache and the transposition tables; 0 turns both off
    #[arg(long, default_value_t = Resources::DEFAULT_MEGABYTES, value_name = "MB", value_parser = clap::value_parser!(u32).range(..=1 << 20))]
    hash: u32,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub read: ReadFlags,
}

impl Args {
    pub fn without_figures(inputs: Vec<PathBuf>, output: PathBuf, run: RunFlags) -> Args {
        Args { inputs, output, plot: Plot::None, json: false, html: false, shard: None, run }
    }
}

impl RunFlags {
    /// Whether a flag is given that saved results cannot follow.
    pub fn needs_a_search(&self) -> bool {
        self.prove || self.search.shape_the_search() || self.read.rule.is_some()
    }
}

pub(super) fn run(args: &Args) -> Done {
    args.run.threads.start()?;
    let mut outcome = analyze(args)?;
    if let Some(folder) = outcome.folder.take_if(|_| args.html && outcome.counts.games > 0) {
        outcome.report.push(report::write(&Saved::open(&args.output)?, None, folder)?);
    }
    if outcome.counts.games == 1 && !args.json && !args.run.quiet {
        let saved = Saved::open(&args.output)?;
        saved
            .games()?
            .try_for_each(|analysed| console::print(&game_table(&analysed?, &saved.run.settings.thresholds)))?;
    }
    outcome.conclude(args)
}

/// A run whose results are in place, or that found no game.
pub(super) struct Outcome {
    source: Source,
    pub counts: Counts,
    /// Still locked, if anything was written.
    pub folder: Option<Folder>,
    report: Vec<String>,
    is_empty_shard: bool,
}

impl Outcome {
    /// Prints the summary and gives the exit status.
    pub fn conclude(self, args: &Args) -> Done {
        let verdict = if self.is_empty_shard {
            self.source.check_complete()
        } else {
            tally::verdict(&self.source, self.counts, args.run.strict)
        };
        if !args.run.quiet || verdict.is_err() {
            self.report.iter().for_each(|line| tell(line));
        }
        verdict
    }
}

pub(super) fn analyze(args: &Args) -> Done<Outcome> {
    let (started, flags) = (Instant::now(), &args.run);
    let mut settings = flags.search.settings()?;
    settings.proof_nodes = flags.prove.then_some(flags.proof_nodes);
    let source = flags.read.open(&args.inputs)?;
    let folder = Folder::open(&args.output)?;
    let survey = Survey::take(&source.inputs, &source.options, &source.selection);
    survey.variants.iter().try_for_each(|&variant| check_variant(&settings, variant))?;
    let remarks = remarks(&settings, &survey.variants);

    let recorded = recorded(args, &settings);
    let (run, method) = (Run::new(recorded.clone(), args.shard, &survey), job::method(&recorded));
    if !flags.resume && !flags.quiet && Writer::can_resume(&folder) {
        tell("note: starting again, in place of an unfinished run that --resume would have continued");
    }
    let had_results = Saved::open(&args.output).is_ok_and(|saved| saved.run.counts.games > 0);
    let mut writer = match if flags.resume { Writer::resume(folder, run)? } else { Writer::start(folder, run)? } {
        Start::Writing(writer) => writer,
        Start::Finished(folder, counts) => {
            let report = vec![format!("Nothing to resume: the results in {} are whole.", args.output.display())];
            return Ok(Outcome {
                source,
                counts,
                folder: Some(folder),
                report,
                is_empty_shard: counts.games == 0 && survey.games() > 0,
            });
        }
    };

    let (analyzer, numbers) =
        (Analyzer::with_resources(settings, Resources::with_hash(flags.hash)), survey.numbers(args.shard));
    let progress = Progress {
        total: survey.plies(numbers.clone()).saturating_sub(writer.counts().plies),
        unit: "plies",
        quiet: flags.quiet,
        done: &|| analyzer.plies_done(),
        guess: &|| seconds_per_ply(analyzer.settings(), &survey.samples),
    };
    let drawing = args.plot.format().map(|format| Drawing { method: &method, format, last: survey.games() });
    let job = Job {
        source: &source,
        analyzer: &analyzer,
        settings: &recorded,
        drawing,
        shard: args.shard,
        numbers,
        all_games: survey.games(),
        prints_json: args.json,
    };
    progress.during(|| job.run(&mut writer)).map_err(with_way_on)?;

    let counts = writer.counts();
    let mut report: Vec<String> = writer.first_problems(tally::SHOWN)?.iter().map(ToString::to_string).collect();
    let folder = if survey.games() == 0 && had_results {
        report.push(format!("The earlier results in {} are left as they were.", args.output.display()));
        writer.abandon().map(|()| None)?
    } else {
        let folder = writer.finish().map_err(|fault| with_way_on(fault.into()))?;
        report.extend(remarks);
        report.extend(summary(counts, started, &args.output));
        Some(folder)
    };
    Ok(Outcome { source, counts, folder, report, is_empty_shard: counts.games == 0 && survey.games() > 0 })
}

/// Why some columns stay empty.
fn remarks(settings: &Settings, variants: &[Variant]) -> Vec<String> {
    let heads = settings.win_chance_heads();
    let lacks_chance = variants.iter().any(|variant| heads.iter().all(|head| head.0 != *variant));
    let cause = if heads.is_empty() {
        "it is calibrated only for the built-in evaluations at their default depth, radius and enemy weight"
    } else {
        "it is calibrated only for five in a row on 15x15, under freestyle, standard and renju"
    };
    let lacks_proofs = settings.proof_nodes.is_some() && !variants.iter().all(|&variant| proof::can_solve(variant));
    let remarks = [
        lacks_chance.then(|| format!("note: win_chance is left empty where it does not apply: {cause}")),
        lacks_proofs.then(|| format!("note: {}", proof::LIMIT)),
    ];
    remarks.into_iter().flatten().collect()
}

fn with_way_on(failure: Failure) -> Failure {
    match failure {
        Failure::Work(cause) => Failure::Work(format!(
            "{cause}\nAny earlier results are untouched. Once that is mended, add --resume to go on."
        )),
        other => other,
    }
}

fn recorded(args: &Args, settings: &Settings) -> RunSettings {
    let inputs: Vec<_> = args.inputs.iter().map(|path| path.to_string_lossy()).collect();
    let parts = [args.run.read.recorded(), json!(args.run.read.choose), json!({ "plot": args.plot, "inputs": inputs })];
    let definition = settings.evaluation.definition();
    RunSettings {
        depth: settings.tree.depth,
        radius: settings.tree.radius,
        thresholds: settings.thresholds().to_vec(),
        enemy_weight: definition.enemy_weight,
        eval: definition.name.clone(),
        eval_fingerprint: format!("{:016x}", xxh3_64(definition.to_toml().as_bytes())),
        situation_threshold: settings.thresholds()[settings.situation_place()],
        proof_nodes: settings.proof_nodes,
        others: parts.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect(),
    }
}

fn summary(counts: Counts, started: Instant, output: &Path) -> Vec<String> {
    let unshown = (counts.problems + counts.notes).saturating_sub(tally::SHOWN as u64);
    let (games, plies) = (counted(counts.games, "game"), counted(counts.plies, "ply"));
    let lines = [
        (unshown > 0).then(|| format!("... and {unshown} more in {}", output.join("problems.csv").display())),
        Some(format!("Analysed {games} ({plies}) in {}: {}.", duration(started.elapsed()), tally::troubles(counts))),
        Some(format!("Results are in {}", output.display())),
    ];
    lines.into_iter().flatten().collect()
}
