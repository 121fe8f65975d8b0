//! `compare`: thresholds, indicators and runs, judged on evidence.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::analyze;
use super::console::{self, tell, telling_monitor};
use crate::failure::Done;
use crate::flags::{CompareFlags, Compared, InputPaths, worded};
use crate::job::{Batch, BatchStatus, CompareOptions, Comparison, Sweep};
use crate::layout::COMPARE;
use crate::results::Results;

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
    flags: CompareFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let flags = &args.flags;
    flags.run.threads.start()?;
    let folder = |home: &Path| args.output.clone().unwrap_or_else(|| home.join(COMPARE));
    let (compared, options) = flags.plan(&args.inputs.paths)?;
    match compared {
        Compared::Saved(runs) => compare(flags, &runs, &options, &folder(runs[0].path())),
        Compared::Records(batch, settings) => {
            let folder = folder(Path::new("out"));
            if settings.len() > 1 {
                sweep(flags, &Sweep::new(*batch, settings), &options, &folder)
            } else {
                analyze_and_compare(flags, &batch, &options, &folder)
            }
        }
    }
}

fn analyze_and_compare(
    flags: &CompareFlags,
    batch: &Batch,
    options: &CompareOptions,
    folder: &Path,
) -> Done {
    let started = Instant::now();
    let report = analyze::watched(&flags.run, false, |monitor| batch.run(folder, monitor))?;
    let verdict = analyze::conclude(&report, folder, &flags.run, started.elapsed());
    if report.counts.games > 0 {
        compare(flags, &[Results::open(folder)?], options, folder)?;
    }
    verdict
}

fn sweep(flags: &CompareFlags, sweep: &Sweep, options: &CompareOptions, folder: &Path) -> Done {
    let started = Instant::now();
    let mut report = analyze::watched(&flags.run, false, |monitor| {
        sweep.run(folder, options, flags.plot.format, monitor)
    })?;
    // All runs read the same inputs, so one that did the work speaks for them.
    let written = report
        .batches
        .iter()
        .position(|batch| batch.status == BatchStatus::Written);
    let mut batch = report.batches.swap_remove(written.unwrap_or(0));
    batch.notes.clear();
    let verdict = analyze::conclude(&batch, folder, &flags.run, started.elapsed());
    if let Some(summary) = &report.summary {
        print(flags, summary, folder)?;
    }
    verdict
}

fn compare(
    flags: &CompareFlags,
    runs: &[Results],
    options: &CompareOptions,
    folder: &Path,
) -> Done {
    let monitor = telling_monitor(false);
    let comparison = Comparison::of(runs, options, &monitor)?;
    print(
        flags,
        &comparison.save(folder, flags.plot.format, &monitor)?,
        folder,
    )
}

fn print(flags: &CompareFlags, summary: &str, folder: &Path) -> Done {
    if !flags.run.quiet.is_on {
        console::print(summary)?;
        tell(&format!("The comparison is in {}", folder.display()));
    }
    Ok(())
}
