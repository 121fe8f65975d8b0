//! `explain`: what if, for one position.

use std::path::PathBuf;

use super::console::{self, counted, tell};
use super::diagram::diagram;
use super::flags::{ReadFlags, SearchFlags, ThreadFlags, check_variant};
use super::table::{m_cell, scn_list, table};
use super::{Done, Failure, tally};
use crate::analysis::{Branch, Examiner, Explanation, Resources};
use crate::game::{Point, Position};
use crate::record::{Chosen, Found};
use crate::results::{Counts, Problem, Text};
use crate::search::Scn;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Moves such as h8 i9 j8, or files, folders, archives, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The game's number. Unlike in analyze, a record with only set-up stones counts too
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: u64,
    /// The position before this ply [default: the one after the last move]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    ply: Option<u16>,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let (settings, chosen) = (args.search.settings()?, chosen_game(args)?);
    let (game, is_over) = (&chosen.game, chosen.game.ends_in_win() || chosen.game.ends_in_foul());
    check_variant(&settings, game.variant)?;
    let last = game.moves.len() + usize::from(!is_over);
    let ply = args.ply.map_or(last, usize::from);
    if ply > last {
        return Err(Failure::usage(format!("--ply must be from 1 to {last} in this game")));
    }
    let (position, played) = (game.position_after(ply - 1), game.moves.get(ply - 1).and_then(|step| step.point));
    let examiner = Examiner::new(settings, Resources::default());
    let (tree, mover) = (examiner.settings.tree, position.turn.title());
    let ending = if is_over && ply == last { " This is the last ply: its move ends the game." } else { "" };
    let source = Text::from(&*chosen.source).0;
    console::print(&format!("From {source}, record {}.{ending}\n", chosen.index))?;
    console::print(&format!(
        "Ply {ply}, {mover} to move ({}, depth {}, radius {}). All values are from {mover}'s side.\n\n{}",
        game.rule(),
        tree.depth,
        tree.radius,
        readable(&examiner, &position, played)
    ))
}

fn chosen_game(args: &Args) -> Done<Box<Chosen>> {
    let (mut source, _) = args.read.open_typed(&args.inputs)?;
    source.selection.takes_positions = true;
    source.selection.limit = Some(source.selection.limit.map_or(args.game, |limit| limit.min(args.game)));
    let (mut counts, mut game) = (Counts::default(), None);
    source.read(|found| {
        let problems = Problem::all_of(&found, &mut counts);
        match found {
            Found::Game(chosen) if chosen.number != args.game => return Ok(()),
            Found::Game(chosen) => game = Some(chosen),
            _ => {}
        }
        problems.iter().for_each(|problem| tell(&problem.to_string()));
        Ok(())
    })?;
    tally::verdict(&source, counts, false)?;
    game.ok_or_else(|| {
        Failure::Work(format!("there is no game {}: the inputs hold {}", args.game, counted(counts.games, "game")))
    })
}

fn readable(examiner: &Examiner, position: &Position, played: Option<Point>) -> String {
    let Explanation { mut candidates, replies, principal_line } = examiner.explain(position);
    let Some((best, m)) = candidates.first().map(|best| (best.point, best.m)) else {
        return format!("{}\nThere is no move, so M is 0.\n", diagram(position, &[]));
    };
    let thresholds = examiner.settings.thresholds();
    let least = |place: usize| candidates.iter().map(|branch| branch.scn[place]).min().unwrap_or(Scn::INFINITE);
    let scns = scn_list((0..thresholds.len()).map(least), thresholds);
    let stray = played.filter(|&played| candidates.iter().all(|branch| branch.point != played));
    let is_foul = stray.is_some_and(|stray| position.foul(stray).is_some());
    candidates.extend(stray.map(|stray| examiner.branch(position, &[], stray, thresholds)));

    let header = |first: &str| {
        [first.to_owned(), "m".into()]
            .into_iter()
            .chain(thresholds.iter().map(|one| format!("scn_{one}")))
            .chain([String::new()])
    };
    let cells = |branch: &Branch, remark: &str| {
        let values = branch.scn.iter().map(ToString::to_string);
        [branch.point.to_string(), m_cell(branch.m)]
            .into_iter()
            .chain(values)
            .chain([remark.into()])
            .collect::<Vec<_>>()
    };
    let remark = |point: Point| match (point == best, Some(point) == played) {
        (true, true) => "best, played",
        (true, false) => "best",
        (false, true) if is_foul => "played; forbidden",
        (false, true) if stray.is_some() => "played; outside the radius",
        (false, true) => "played",
        (false, false) => "",
    };
    let line: Vec<String> = principal_line.iter().map(ToString::to_string).collect();
    let mut text = format!(
        "{}\nM is {}. The SCN is {}.\nPrincipal line, numbered on the board: {}\n\n\
         Candidate moves. The position's M is the greatest of theirs, and its SCN the least.\n{}",
        diagram(position, &principal_line),
        m_cell(m),
        scns,
        line.join(" "),
        table(header("move"), candidates.iter().map(|branch| cells(branch, remark(branch.point))))
    );
    let counting: Vec<&Branch> = replies.iter().filter(|reply| reply.scn.iter().any(|&scn| scn != Scn::ZERO)).collect();
    if !replies.is_empty() {
        let zeros = replies.len() - counting.len();
        text += &format!(
            "\nReplies to {best}. Their SCNs add up to that move's; {zeros} of the {} add nothing and are not listed.\n",
            replies.len()
        );
    }
    if !counting.is_empty() {
        text += &table(header("reply"), counting.into_iter().map(|reply| cells(reply, "")));
    }
    text
}
