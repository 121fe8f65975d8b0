//! `merge`: one results folder from its shards.

use std::path::PathBuf;

use super::console::{tell, telling_monitor};
use crate::failure::Done;
use crate::flags::Quiet;
use crate::results::Results;
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The results folders of all the parts, in any order
    #[arg(required = true, value_name = "PART")]
    parts: Vec<PathBuf>,
    /// The results folder
    #[arg(short, long, default_value = "out", value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    quiet: Quiet,
}

pub(super) fn run(args: &Args) -> Done {
    let counts = Results::merge(
        &args.parts,
        &args.output,
        &telling_monitor(args.quiet.is_on),
    )?
    .counts();
    if !args.quiet.is_on {
        let parts = counted(args.parts.len() as u64, "part");
        let games = counted(counts.games, "game");
        let plies = counted(counts.plies, "ply");
        tell(&format!(
            "Merged {parts}, {games} ({plies}): {}.",
            counts.troubles()
        ));
        tell(&format!("Results are in {}", args.output.display()));
    }
    Ok(())
}
