//! `explain`: what if, for one position.

use super::console::{self, telling_monitor};
use crate::analysis::{Analyzer, Branch, Method};
use crate::failure::{Done, Failure};
use crate::flags::{InputPaths, ReadFlags, SearchFlags, Threads, worded};
use crate::game::Point;
use crate::job::Origin;
use crate::job::explain::{Explained, columns, explain};
use crate::search::{Scn, Values, readable_m};
use crate::text::{aligned, joined, without_controls};

#[derive(clap::Args)]
#[command(mut_args = worded(
    "inputs",
    "Moves such as h8 i9 j8, or files, folders, archives, - for standard input, or a results folder"
))]
#[command(mut_args = worded(
    "game",
    "The game's id, or its number, for which a record with only set-up stones counts too [default: \
     1]"
))]
pub(super) struct Args {
    #[command(flatten)]
    inputs: InputPaths,

    /// The position before this ply [default: the one after the last move]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    ply: Option<u16>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    if args.read.choose.game.len() > 1 {
        return Err(Failure::usage("--game: explain takes one game"));
    }
    args.threads.start()?;
    // A wrong flag is told before any input is opened.
    args.search.settings()?;
    let origin = match args.read.typed(&args.inputs.paths)? {
        Some(typed) => {
            console::tell_assumed_rule(&args.read);
            Origin::Records(typed.into())
        }
        None => args.read.origin(&args.inputs.paths)?,
    };
    let monitor = telling_monitor(false);
    let analyzer = Analyzer::new(args.search.settings_like(origin.method(), &monitor)?);
    let ply = args.ply.map(usize::from);
    let explained = explain(origin, ply, &analyzer, &monitor)?;

    let method = analyzer.settings().method();
    let (source, index) = explained.chosen.source();
    let source = without_controls(source);
    let ending = if explained.ends_game {
        " This is the last ply: its move ends the game."
    } else {
        ""
    };
    let mover = explained.position.turn().title();
    console::print(&format!("From {source}, record {index}.{ending}\n"))?;
    console::print(&format!(
        "Ply {}, {mover} to move ({}, depth {}, radius {}). All values are from {mover}'s \
         side.\n\n{}",
        explained.ply,
        explained.chosen.game().rule(),
        method.depth(),
        method.radius(),
        readable(&explained, method)
    ))
}

fn readable(explained: &Explained, method: &Method) -> String {
    let explanation = &explained.explanation;
    let board = explained.position.diagram(&explanation.principal_line);
    let Some(best) = explanation.candidates.first().map(|best| best.point) else {
        return format!("{board}\nThere is no move, so M is 0.\n");
    };
    let candidates = explanation.candidates.iter().chain(&explained.stray);
    let lines = candidates.map(|branch| (branch, remark(explained, branch.point, best)));
    format!(
        "{board}\nM is {}. The SCN is {}.\n{}Principal line, numbered on the board: {}\n\n\
         Candidate moves. The position's M is the greatest of theirs, and its SCN the least.\n{}{}",
        readable_m(explanation.values.m),
        Scn::listed(&explanation.values.scn, method.thresholds()),
        readable_margins(&explanation.values, method.margins()),
        joined(&explanation.principal_line, " "),
        table("move", method, lines),
        readable_replies(&explanation.replies, best, method)
    )
}

fn readable_margins(values: &Values, margins: &[i32]) -> String {
    if margins.is_empty() {
        return String::new();
    }
    format!(
        "The rise is {}: the least of the candidates'.\nThe fall is {}: the sum of theirs. Every \
         row counts from this M.\n",
        Scn::listed(&values.rise, margins),
        Scn::listed(&values.fall, margins)
    )
}

fn readable_replies(replies: &[Branch], best: Point, method: &Method) -> String {
    if replies.is_empty() {
        return String::new();
    }
    let adds_something = |reply: &&Branch| {
        let mut counts = reply.scn.iter().chain(&reply.rise);
        counts.any(|&count| count != Scn::ZERO)
    };
    let lines: Vec<_> = replies
        .iter()
        .filter(adds_something)
        .map(|reply| (reply, ""))
        .collect();
    let mut text = format!(
        "\nReplies to {best}. Their SCNs add up to that move's; {} of the {} add nothing and are \
         not listed.\n",
        replies.len() - lines.len(),
        replies.len()
    );
    if !lines.is_empty() {
        text += &table("reply", method, lines.into_iter());
    }
    text
}

fn remark(explained: &Explained, point: Point, best: Point) -> &'static str {
    if explained.played != Some(point) {
        if point == best { "search's move" } else { "" }
    } else if point == best {
        "search's move, played"
    } else if explained.stray.is_none() {
        "played"
    } else if explained.position.foul(point).is_some() {
        "played; forbidden"
    } else {
        "played; outside the radius"
    }
}

/// Each branch comes with a remark.
fn table<'a>(
    first: &str,
    method: &Method,
    branches: impl Iterator<Item = (&'a Branch, &'a str)>,
) -> String {
    let columns = columns(first, method);
    let names = columns.iter().map(|column| column.name.as_str());
    let lines = branches.map(|(branch, remark)| {
        let cells = columns.iter().map(|column| column.shown(branch));
        cells.chain([remark.into()]).collect()
    });
    aligned(names.chain([""]), lines)
}
