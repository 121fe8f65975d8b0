//! `convert`: clean records from any input.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::ValueEnum;

use super::annotations::annotation;
use super::console::{counted, tell};
use super::destination::Destination;
use super::flags::ReadFlags;
use super::saved_games::each_saved_game;
use super::{Done, Failure, tally};
use crate::analysis::Analysed;
use crate::game::{Game, Rule, Size, Variant};
use crate::record::write::{self, Annotation};
use crate::results::{Counts, Saved};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders, archives, - for standard input, or results folders, whose values become SGF comments
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The format to write
    #[arg(long)]
    to: Target,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Exit with status 1 after any problem
    #[arg(long)]
    strict: bool,
    /// Print only the games that are left out
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Target {
    /// One tree for each game, with its names, result and rule
    Sgf,
    /// One game a line: the moves, then the result
    Moves,
}

pub(super) fn run(args: &Args) -> Done {
    let (mut distorted, mut flags_to_read_back) = (0, BTreeSet::new());
    let mut destination = Destination::open(args.output.as_deref(), args.force)?;
    let mut write = |game: &Game, annotations: &[Annotation], source: &str, index: u64| match args.to {
        Target::Sgf => destination.write(&write::sgf(game, annotations)),
        Target::Moves => match write::move_list(game) {
            Ok(line) => {
                flags_to_read_back.insert(flags_for(game.variant));
                destination.write(&line)
            }
            Err(cause) => {
                distorted += 1;
                tell(&format!("skipped: {source} (its game {index}): {cause}; use --to sgf"));
                Ok(())
            }
        },
    };
    let (mut counts, mut source) = (Counts::default(), args.read.open(&[])?);
    if args.inputs.iter().any(|path| Saved::is_at(path)) {
        if args.read.rule.is_some() {
            return Err(Failure::usage("--rule: saved results keep the rule that they were analysed under"));
        }
        for saved in args.inputs.iter().map(|path| Saved::open(path)).collect::<Result<Vec<_>, _>>()? {
            each_saved_game(&saved, Some(&args.read.choose), |Analysed { game, rows, source, index, .. }| {
                counts.games += 1;
                let annotations: Vec<_> =
                    rows.iter().map(|row| annotation(row, &saved.run.settings.thresholds)).collect();
                write(&game, &annotations, &source, index)
            })?;
        }
    } else {
        source = args.read.open(&args.inputs)?;
        counts =
            tally::each_game(&source, args.quiet, |chosen| write(&chosen.game, &[], &chosen.source, chosen.index))?;
    }
    (counts.games, counts.skipped, counts.problems) =
        (counts.games - distorted, counts.skipped + distorted, counts.problems + distorted);
    if counts.games > 0 {
        destination.finish()?;
    }
    if !args.quiet {
        tell(&format!("Wrote {}: {}.", counted(counts.games, "game"), tally::troubles(counts)));
        match &flags_to_read_back.into_iter().collect::<Vec<_>>()[..] {
            [flags] if !flags.is_empty() => {
                tell(&format!("note: a move list has no rule or board; read this one with{flags}"))
            }
            [_, _, ..] => {
                tell("note: these games differ in rule or board, which a move list cannot tell; --to sgf keeps both")
            }
            _ => {}
        }
    }
    tally::verdict(&source, counts, args.strict)
}

fn flags_for(Variant { size, rule, k }: Variant) -> String {
    let flags = [
        (rule != Rule::Freestyle).then(|| format!(" --rule {rule}")),
        (size != Size::STANDARD).then(|| format!(" --size {size}")),
        (k != Variant::USUAL_K).then(|| format!(" --k {k}")),
    ];
    flags.into_iter().flatten().collect()
}
