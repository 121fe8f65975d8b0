//! `compare`: thresholds, indicators and runs, judged on evidence.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::builder::TypedValueParser;

use super::analyze;
use super::console::{self, tell, telling_monitor};
use super::failure::{Done, Failure};
use super::flags::{Choice, FigureFlags, InputPaths, Plot, RunFlags, one_of, worded};
use crate::job::{AutoThresholds, BatchStatus, CompareOptions, Comparison, Sweep};
use crate::layout::{COMPARE, holds_results, holds_sweep, runs_within};
use crate::record::Selection;
use crate::results::Results;
use crate::study::Grouping;
use crate::text::joined;

#[derive(clap::Args)]
#[command(mut_args = worded("inputs", "Records, or one or more results folders of the same games"))]
#[command(mut_args = worded(
    "game",
    "Only the games with these numbers or ids; one game gives the paper's Figure 2"
))]
#[command(mut_args = worded(
    "thresholds",
    "Numbers and ranges, such as -3000,0 or 1000..12000:1000, and auto for round values that span \
     the games' M [default: auto and the evaluation's, or all that saved results hold]"
))]
#[command(
    after_help = "On records, --depth, --radius, --eval and --enemy-weight take lists, such \
    as --depth 2,3,4. Every combination is then run in a folder of its own, and sweep.csv has the \
    outcome."
)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The folder for the tables and figures [default: compare, inside the first results folder or
    /// inside out]
    #[arg(short, long, value_name = "DIR", overrides_with = "output")]
    output: Option<PathBuf>,
    #[command(flatten)]
    plot: Plot,
    /// Also profile each player or opening
    #[arg(long, value_delimiter = ',', value_parser = groupings())]
    by: Vec<Grouping>,
    /// For runs at two depths: the change in M that is to be foretold [default: 3000]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    change: Option<i32>,

    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    figures: FigureFlags,
}

fn groupings() -> impl TypedValueParser<Value = Grouping> {
    one_of([
        Choice::new("player", Grouping::Player).help("Each name, with both colours together"),
        Choice::new("opening", Grouping::Opening)
            .help("Each renju opening, from Black's side and from White's"),
    ])
}

pub(super) fn run(args: &Args) -> Done {
    args.run.threads.start()?;
    let paths = &args.inputs.paths;
    let saved = paths.iter().filter(|path| holds_results(path)).count();
    let home = if saved > 0 {
        &paths[0]
    } else {
        Path::new("out")
    };
    let folder = args.output.clone().unwrap_or_else(|| home.join(COMPARE));
    if saved == 0 {
        if let Some(sweep) = paths.iter().find(|path| holds_sweep(path)) {
            return Err(Failure::Usage(format!(
                "{} holds a sweep; name the folders of its runs, such as {}",
                sweep.display(),
                joined(
                    runs_within(sweep).iter().take(2).map(|run| run.display()),
                    " "
                )
            )));
        }
        return analyze_and_compare(args, &folder);
    }
    if saved < paths.len() {
        return Err(Failure::usage(
            "give either records or results folders; analyze makes a results folder from records",
        ));
    }
    if args.run.need_a_search() {
        return Err(Failure::usage(
            "saved results are compared as they are; other settings for the search or the rule \
             need the records",
        ));
    }
    let runs: Vec<Results> = paths.iter().map(Results::open).collect::<Result<_, _>>()?;
    let mut options = options(args)?.with_selection(args.run.read.choose.selection()?);
    let search = &args.run.search;
    if let Some(thresholds) = search
        .thresholds
        .as_ref()
        .and_then(|wanted| wanted.given.as_ref())
    {
        options = options.with_thresholds(thresholds.0.iter().copied())?;
    }
    if let Some(margins) = &search.margins {
        options = options.with_margins(margins.0.iter().copied())?;
    }
    compare(args, &runs, &options, &folder)
}

/// What holds for saved results and for records alike.
fn options(args: &Args) -> Done<CompareOptions> {
    let mut options = CompareOptions::default()
        .with_profiles(args.by.iter().copied())
        .with_style(args.figures.style()?);
    if let Some(change) = args.change {
        options = options
            .with_change(change)
            .map_err(|fault| Failure::Usage(format!("--change: {fault}")))?;
    }
    if let Some(format) = args.plot.format {
        Comparison::check_style(&options, format)?;
    }
    Ok(options)
}

fn analyze_and_compare(args: &Args, folder: &Path) -> Done {
    let started = Instant::now();
    // The batch chooses the games, and the seed is still wanted for the resamples.
    let all = Selection::default().with_seed(args.run.read.choose.seed.value);
    let mut options = options(args)?.with_selection(all);
    let mut settings = Vec::new();
    for combination in args.run.search.combinations()? {
        let fingerprint = combination.settings.method.eval_fingerprint.clone();
        let file = combination.eval.to_string_lossy().into_owned();
        options.evaluation_files.insert(fingerprint, file);
        settings.push(args.run.review.apply(combination.settings)?);
    }
    let mut batch = args
        .run
        .batch(&args.inputs.paths, settings[0].clone())?
        .with_figures(None);
    if args.run.search.thresholds.is_none() {
        batch = batch.with_auto_thresholds(Some(AutoThresholds::Besides));
    }
    if settings.len() > 1 {
        return sweep(args, &Sweep::new(batch, settings), &options, folder);
    }
    let report = analyze::watched(&args.run, false, |monitor| batch.run(folder, monitor))?;
    let verdict = analyze::conclude(&report, folder, &args.run, started.elapsed());
    if report.counts.games > 0 {
        compare(args, &[Results::open(folder)?], &options, folder)?;
    }
    verdict
}

fn sweep(args: &Args, sweep: &Sweep, options: &CompareOptions, folder: &Path) -> Done {
    let started = Instant::now();
    let mut report = analyze::watched(&args.run, false, |monitor| {
        sweep.run(folder, options, args.plot.format, monitor)
    })?;
    // All runs read the same inputs, so one that did the work speaks for them.
    let written = report
        .batches
        .iter()
        .position(|batch| batch.status == BatchStatus::Written);
    let mut batch = report.batches.swap_remove(written.unwrap_or(0));
    batch.notes.clear();
    let verdict = analyze::conclude(&batch, folder, &args.run, started.elapsed());
    if let Some(summary) = &report.summary {
        print(args, summary, folder)?;
    }
    verdict
}

fn compare(args: &Args, runs: &[Results], options: &CompareOptions, folder: &Path) -> Done {
    let monitor = telling_monitor(false);
    let comparison = Comparison::of(runs, options, &monitor)?;
    print(
        args,
        &comparison.save(folder, args.plot.format, &monitor)?,
        folder,
    )
}

fn print(args: &Args, summary: &str, folder: &Path) -> Done {
    if !args.run.quiet.is_on {
        console::print(summary)?;
        tell(&format!("The comparison is in {}", folder.display()));
    }
    Ok(())
}
