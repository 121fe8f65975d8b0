//! `fit`: an evaluation learnt from games with results.

use std::path::PathBuf;

use super::console::{tell, telling_monitor};
use super::destination::Destination;
use crate::failure::Done;
use crate::flags::{InputPaths, Quiet, ReadFlags, Threads, Without, worded};
use crate::job::fit::{ENOUGH, Training};
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_args = worded("quiet", "Print only what is skipped"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    without: Without,
    /// The evaluation's name in figures [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// Fit the built-in win model, for a new build of the tool
    #[arg(long, hide = true)]
    win_model: bool,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let quiet = args.quiet.is_on;
    let mut destination = Destination::open(Some(&args.output), args.force)?;
    let inputs = args.read.open(&args.inputs.paths)?;
    let tests = args.without.open(&args.read)?;
    let monitor = telling_monitor(true);
    let training = Training::gather(&inputs, &tests, &monitor)?;
    if !quiet {
        tell(&format!(
            "Read {}: {}. Left out: {} with no winner, {} by --without.",
            counted(training.counts.games, "game"),
            training.counts.troubles(),
            training.undecided(),
            training.held_out
        ));
    }
    let games = training.games.len();
    if args.win_model {
        destination
            .write(&training.win_model(&monitor, |step| tell(&format!("Fitting {step}")))?)?;
    } else {
        let stem = args
            .output
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        destination.write(&training.evaluation(args.name.as_deref().unwrap_or(&stem))?)?;
        if games < ENOUGH && !quiet {
            tell(&format!(
                "note: with fewer than {ENOUGH} games the weights are rough"
            ));
        }
    }
    destination.finish()?;
    if !quiet {
        let games = counted(games as u64, "decisive game");
        tell(&format!(
            "Fitted on {games}, and wrote {}",
            args.output.display()
        ));
    }
    Ok(())
}
