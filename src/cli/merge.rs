//! `merge`: one results folder from its shards.

use std::path::PathBuf;

use super::console::{counted, tell};
use super::{Done, tally};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The results folders of all the parts, in any order
    #[arg(required = true, value_name = "PART")]
    parts: Vec<PathBuf>,
    /// The results folder
    #[arg(short, long, default_value = "out", value_name = "DIR")]
    output: PathBuf,
    /// Print no summary
    #[arg(short, long)]
    quiet: bool,
}

pub(super) fn run(args: &Args) -> Done {
    let counts = crate::results::merge(&args.parts, &args.output)?;
    if !args.quiet {
        let (parts, games, plies) =
            (counted(args.parts.len() as u64, "part"), counted(counts.games, "game"), counted(counts.plies, "ply"));
        tell(&format!(
            "Merged {parts}, {games} ({plies}): {}.\nResults are in {}",
            tally::troubles(counts),
            args.output.display()
        ));
    }
    Ok(())
}
