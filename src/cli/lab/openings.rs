//! `lab openings`.

use super::flags::OutputFlags;
use crate::cli::console::telling_monitor;
use crate::failure::Done;
use crate::flags::{InputPaths, ReadFlags};
use crate::game::Point;
use crate::invalid::InvalidValue;
use crate::job::lab::OpeningStudy;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    inputs: InputPaths,
    /// Results by the move after this start, such as b2 or h8,h9
    #[arg(long, value_name = "MOVES", value_parser = start)]
    after: Option<Start>,
    /// Count mirrored and rotated lines as one
    #[arg(long)]
    fold: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    read: ReadFlags,
}

#[derive(Clone)]
struct Start(Vec<Point>);

fn start(text: &str) -> Result<Start, InvalidValue> {
    Point::list(&text.replace(',', " ")).map(Start)
}

pub(super) fn run(args: &Args) -> Done {
    let study = OpeningStudy {
        inputs: args.read.open(&args.inputs.paths)?,
        start: args.after.clone().map(|start| start.0),
        folds: args.fold,
    };
    let monitor = telling_monitor(args.output.quiet.is_on);
    let findings = study.run(&args.output.output(&["board"])?, &monitor)?;
    args.output.print(&findings)
}
