//! `plot`: figures from saved results.

use std::path::PathBuf;

use clap::builder::TypedValueParser;

use super::console::{tell, telling_monitor};
use crate::failure::Done;
use crate::flags::{Choice, IMAGE_FORMATS, PlotFlags, one_of};
use crate::render::ImageFormat;
use crate::results::Results;
use crate::text::counted;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A results folder
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// The folder whose plots/ gets the figures [default: DIR]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The kind of figure
    #[arg(long, default_value = "png", value_parser = formats())]
    plot: ImageFormat,
    #[command(flatten)]
    flags: PlotFlags,
}

fn formats() -> impl TypedValueParser<Value = ImageFormat> {
    one_of(IMAGE_FORMATS.map(|(word, format)| Choice::new(word, format)))
}

pub(super) fn run(args: &Args) -> Done {
    args.flags.threads.start()?;
    let results = Results::open(&args.results)?;
    let options = args.flags.options()?.with_format(args.plot);
    let folder = args.output.as_ref().unwrap_or(&args.results);
    let plotted = results.plot(&options, folder, &telling_monitor(args.flags.quiet.is_on))?;
    if !args.flags.quiet.is_on {
        let mut line = format!(
            "Drew {} in {}",
            counted(plotted.figures, "figure"),
            plotted.folder.display()
        );
        if plotted.undecided > 0 {
            line += &format!("; {} had no winner", counted(plotted.undecided, "game"));
        }
        tell(&line);
    }
    Ok(())
}
