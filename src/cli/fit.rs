//! `fit`: an evaluation learnt from games with results.

use std::path::PathBuf;

use super::console::{counted, tell};
use super::destination::Destination;
use super::flags::{ReadFlags, ThreadFlags};
use super::{Done, Failure, tally};
use crate::game::{Game, Size, Variant};
use crate::record::Selection;
use crate::study::fit::{HeldOut, UNITS_PER_LOG_ODDS, fit_patterns, fit_win_model};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Leave out the games that are also in this input, such as a test set; may be repeated
    #[arg(long, value_name = "INPUT")]
    without: Vec<PathBuf>,
    /// The evaluation's name in figures [default: the file's]
    #[arg(long)]
    name: Option<String>,
    /// Fit the built-in win model, for a new build of the tool
    #[arg(long, hide = true)]
    win_model: bool,
    /// Print only what is skipped
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    read: ReadFlags,
}

/// Fewer games than this give weights that are mostly noise.
const FEWEST: usize = 10;
const ENOUGH: usize = 1000;

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let mut destination = Destination::open(Some(&args.output), args.force)?;
    let mut games = decisive_games(args)?;
    let k = games[0].variant.k;
    if games.iter().any(|game| game.variant.k != k) {
        return Err(Failure::Work("the games differ in their winning length; fit each length on its own".into()));
    }
    let count = counted(games.len() as u64, "decisive game");
    if args.win_model {
        games.retain(|game| game.size() == Size::STANDARD && k == Variant::USUAL_K);
        if games.len() < ENOUGH {
            return Err(Failure::Work(format!("the win model needs {ENOUGH} games of five in a row on 15x15")));
        }
        let model = fit_win_model(games, args.read.choose.seed, |step| tell(&format!("Fitting {step}")));
        destination.write(&format!("{}\n", serde_json::to_string(&model)?))?;
    } else {
        let name = args.name.clone().or_else(|| Some(args.output.file_stem()?.to_string_lossy().into_owned()));
        let name: String = name.unwrap_or_default().chars().filter(|c| !c.is_control()).take(60).collect();
        let definition = fit_patterns(&games, k, if name.is_empty() { "unnamed".into() } else { name });
        let origin = format!("# Fitted by gobang-scn on {count}. {UNITS_PER_LOG_ODDS} is one unit of log-odds.");
        destination.write(&format!("{origin}\n{}", definition.to_toml()))?;
        if games.len() < ENOUGH && !args.quiet {
            tell(&format!("note: with fewer than {ENOUGH} games the weights are rough"));
        }
    }
    destination.finish()?;
    if !args.quiet {
        tell(&format!("Fitted on {count}, and wrote {}", args.output.display()));
    }
    Ok(())
}

fn decisive_games(args: &Args) -> Done<Vec<Game>> {
    let (source, mut held_out) = (args.read.open(&args.inputs)?, HeldOut::default());
    source.check_complete()?;
    for path in &args.without {
        let mut tests = args.read.open(std::slice::from_ref(path))?;
        tests.selection = Selection::default();
        let counts = tally::each_game(&tests, true, |chosen| {
            held_out.add(&chosen.game);
            Ok(())
        })?;
        tally::verdict(&tests, counts, false).map_err(|failure| match failure {
            Failure::Work(cause) => Failure::Work(format!("--without {}: {cause}", path.display())),
            other => other,
        })?;
    }
    let (mut games, mut shared) = (Vec::new(), 0);
    let counts = tally::each_game(&source, true, |chosen| {
        if held_out.holds(&chosen.game) {
            shared += 1;
        } else if chosen.game.winner().is_some() {
            games.push(chosen.game);
        }
        Ok(())
    })?;
    if !args.quiet {
        let undecided = counts.games - shared - games.len() as u64;
        let (read, troubles) = (counted(counts.games, "game"), tally::troubles(counts));
        tell(&format!("Read {read}: {troubles}. Left out: {undecided} with no winner, {shared} by --without."));
    }
    if games.len() < FEWEST {
        return Err(Failure::Work(format!(
            "a fit needs at least {FEWEST} games with a winner, and there are {}",
            games.len()
        )));
    }
    Ok(games)
}
