//! `convert`: clean records from any input.

use std::collections::HashSet;
use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::console::{tell, telling_monitor};
use super::destination::Destination;
use crate::failure::Done;
use crate::flags::{Choice, InputPaths, Quiet, ReadFlags, Strict, one_of, worded};
use crate::game::{Rule, Size, Variant};
use crate::job::convert::{Converted, Target, convert};
use crate::text::counted;

#[derive(clap::Args)]
#[command(mut_args = worded(
    "inputs",
    "Files, folders, archives, - for standard input, or results folders, whose values become SGF \
     comments"
))]
#[command(mut_args = worded("quiet", "Print only the games that are left out"))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// The format to write
    #[arg(long, value_parser = targets())]
    to: Target,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    strict: Strict,
    #[command(flatten)]
    quiet: Quiet,
    #[command(flatten)]
    read: ReadFlags,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    one_of([
        Choice::new("sgf", Target::Sgf)
            .help("One tree for each game, with its names, result and rule"),
        Choice::new("moves", Target::Moves).help("One game a line: the moves, then the result"),
    ])
}

pub(super) fn run(args: &Args) -> Done {
    let mut destination = Destination::open(args.output.as_deref(), args.force)?;
    let origin = args.read.origin(&args.inputs.paths)?;
    let monitor = telling_monitor(args.quiet.is_on);
    let conversion = convert(&origin, args.to, &monitor, |converted| match converted {
        Converted::Text(text) => destination.write(text),
        Converted::Refused {
            source,
            index,
            cause,
        } => {
            tell(&format!(
                "skipped: {source} (its game {index}): {cause}; use --to sgf"
            ));
            Ok(())
        }
    })?;
    let counts = conversion.counts;
    if counts.games > 0 {
        destination.finish()?;
    }
    if !args.quiet.is_on {
        tell(&format!(
            "Wrote {}: {}.",
            counted(counts.games, "game"),
            counts.troubles()
        ));
        tell_how_to_read_back(&conversion.unstated_variants);
    }
    origin.check(counts)?;
    args.strict.check(counts)
}

fn tell_how_to_read_back(variants: &HashSet<Variant>) {
    if variants.len() > 1 {
        tell(
            "note: these games differ in rule or board, which a move list cannot tell; --to sgf \
             keeps both",
        );
    } else if let Some(&variant) = variants.iter().next()
        && variant != Variant::default()
    {
        tell(&format!(
            "note: a move list has no rule or board; read this one with{}",
            flags_for(variant)
        ));
    }
}

fn flags_for(variant: Variant) -> String {
    let mut flags = String::new();
    if variant.rule != Rule::Freestyle {
        flags += &format!(" --rule {}", variant.rule);
    }
    if variant.size != Size::STANDARD {
        flags += &format!(" --size {}", variant.size);
    }
    if variant.k != Variant::USUAL_K {
        flags += &format!(" --k {}", variant.k);
    }
    flags
}
