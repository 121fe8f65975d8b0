//! `try-players`: fits and measures the opponent model.

use std::path::PathBuf;

use super::console::{self, telling_monitor};
use crate::failure::{Done, Failure};
use crate::flags::{InputPaths, ReadFlags, Threads};
use crate::job::Collection;
use crate::job::players_trial::try_the_model;
use crate::results::OutputFile;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The file for the model of all players, as evaluations/players.json has it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let file = args
        .output
        .as_ref()
        .map(|path| OutputFile::create(path, false))
        .transpose()?;
    let monitor = telling_monitor(true);
    let collection = Collection::read(&args.read.origins(&args.inputs.paths)?, &monitor)?;
    let choose = &args.read.choose;
    let tell = |finding: &str| _ = console::print(&format!("{finding}\n"));
    let model = try_the_model(
        &collection,
        &choose.aliases()?,
        choose.seed.value,
        &monitor,
        tell,
    )
    .map_err(Failure::work)?;
    if let Some(mut file) = file {
        file.write(format!("{}\n", serde_json::json!(model)))?;
        file.finish()?;
    }
    Ok(())
}
