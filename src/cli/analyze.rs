//! `analyze`: the main job.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::console::{self, tell, tell_note};
use super::progress::Progress;
use super::report;
use crate::analysis::AnalyzedGame;
use crate::cancel::Cancel;
use crate::failure::{Done, Failure};
use crate::flags::{AnalyzeFlags, InputPaths, RunFlags};
use crate::game::{Color, Outcome};
use crate::job::{BatchReport, BatchStatus, Error, Event, Monitor};
use crate::layout::PROBLEMS;
use crate::results::Results;
use crate::text::{counted, duration};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The results folder
    #[arg(short, long, default_value = "out", value_name = "DIR")]
    output: PathBuf,
    /// Also print the rows as JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: AnalyzeFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let run = &args.flags.run;
    run.threads.start()?;
    let started = Instant::now();
    let batch = args.flags.batch(&args.inputs.paths)?;
    let report = watched(run, args.json, |monitor| batch.run(&args.output, monitor))?;
    if report.counts.games == 1 && !args.json && !run.quiet.is_on {
        for analyzed in Results::open(&args.output)?.games()? {
            console::print(&readable(&analyzed?))?;
        }
    }
    conclude(&report, &args.output, run, started.elapsed())
}

/// Does `work` with a progress bar.
pub(super) fn watched<T>(
    flags: &RunFlags,
    prints_json: bool,
    work: impl FnOnce(&Monitor<'_>) -> Result<T, Error>,
) -> Done<T> {
    let progress = Progress::new(flags.quiet.is_on);
    let cancel = Cancel::new();
    let output_fault = OnceLock::new();
    let listener = |event: Event<'_>| match event {
        Event::Note(note) => tell_note(note, flags.quiet.is_on),
        Event::Game(analyzed) if prints_json => {
            // The results folder is still wanted when the reader of the rows has seen enough.
            if let Err(Failure::Work(fault)) = console::print(&analyzed.to_json_lines()) {
                _ = output_fault.set(fault);
                cancel.cancel();
            }
        }
        _ => progress.hear(event),
    };
    let report = work(
        &Monitor::new()
            .with_cancel(cancel.clone())
            .with_listener(listener),
    );
    match output_fault.get() {
        Some(fault) => Err(Failure::Work(format!("{fault}\n{}", crate::job::WAY_ON))),
        None => Ok(report?),
    }
}

/// Prints the summary and gives the exit status.
pub(super) fn conclude(
    report: &BatchReport,
    home: &Path,
    flags: &RunFlags,
    time: Duration,
) -> Done {
    let verdict = flags.verdict(report);
    if !flags.quiet.is_on || verdict.is_err() {
        tell_summary(report, home, time);
    }
    verdict
}

fn tell_summary(report: &BatchReport, home: &Path, time: Duration) {
    let folder = home.display();
    let counts = report.counts;
    for problem in &report.first_problems {
        tell(&problem.to_string());
    }
    for note in &report.notes {
        tell(&format!("note: {note}"));
    }
    match report.status {
        BatchStatus::AlreadyWhole => tell(&format!(
            "Nothing to resume: the results in {folder} are whole."
        )),
        BatchStatus::KeptEarlier => tell(&format!(
            "The earlier results in {folder} are left as they were."
        )),
        BatchStatus::Written => {
            let unshown =
                (counts.problems + counts.notes).saturating_sub(report.first_problems.len() as u64);
            if unshown > 0 {
                tell(&format!(
                    "... and {unshown} more in {}",
                    report.folder.join(PROBLEMS).display()
                ));
            }
            let games = counted(counts.games, "game");
            let plies = counted(counts.plies, "ply");
            tell(&format!(
                "Analysed {games} ({plies}) in {}: {}.",
                duration(time),
                counts.troubles()
            ));
            tell(&format!("Results are in {folder}"));
        }
    }
    if let Some(pages) = &report.pages {
        report::tell_of(pages);
    }
}

fn readable(analyzed: &AnalyzedGame) -> String {
    let game = analyzed.game();
    let name = |color: Color| match game.player(color) {
        "" => color.title(),
        name => name,
    };
    format!(
        "{} vs {}, {} ({}). Values are for the player about to move.\n\n{}\n",
        name(Color::Black),
        name(Color::White),
        game.result().map_or("no result", Outcome::phrase),
        game.rule(),
        analyzed.readable_rows()
    )
}
