//! `solve`: forced wins in each game's last position.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::console::{self, counted, csv_line, tell};
use super::diagram::diagram;
use super::flags::{ReadFlags, ThreadFlags};
use super::{Done, tally};
use crate::analysis::Batch;
use crate::game::Game;
use crate::proof::{self, Budget, Goal, Proof, Verdict};
use crate::record::Chosen;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files, folders, archives, - for standard input, or moves such as h8 i9 j8
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The budget for each position; the same budget gives the same answers
    #[arg(long, default_value_t = 4_000_000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// A time limit for each position, in place of a budget
    #[arg(long, value_name = "S", conflicts_with = "nodes", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,
    /// Exit with status 1 after any problem
    #[arg(long)]
    strict: bool,
    /// Print only the CSV and the problems
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    read: ReadFlags,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0 and up to 1000000")
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let (mut source, is_typed) = args.read.open_typed(&args.inputs)?;
    source.selection.takes_positions = true;
    console::print("game,verdict,plies,line\n")?;
    let (mut batch, mut proven, mut has_unsolvable) = (Batch::new(), 0, false);
    let mut work = |batch: &mut Batch<Box<Chosen>>| {
        for (chosen, proof) in batch.work(|chosen| (chosen.clone(), solve(&chosen.game, args))) {
            proven += u64::from(proof.is_some());
            has_unsolvable |= !proof::can_solve(chosen.game.variant);
            console::print(&csv_line(match &proof {
                Some(proof) => (chosen.number, proof.verdict.to_string(), proof.line.len(), proof.written_line()),
                None => (chosen.number, "unknown".into(), 0, String::new()),
            })?)?;
            if is_typed && !args.quiet {
                console::print(&readable(&chosen.game, proof.as_ref()))?;
            }
        }
        Ok(())
    };
    let counts = tally::each_game(&source, false, |chosen| if batch.add(chosen) { work(&mut batch) } else { Ok(()) })?;
    work(&mut batch)?;
    if has_unsolvable {
        tell(&format!("note: {}", proof::LIMIT));
    }
    if !args.quiet && !is_typed {
        tell(&format!("Proved {proven} of {}: {}.", counted(counts.games, "position"), tally::troubles(counts)));
    }
    tally::verdict(&source, counts, args.strict)
}

fn solve(game: &Game, args: &Args) -> Option<Proof> {
    // A game that is over needs no line: its last move won, or was a foul.
    let is_foul = game.ends_in_foul();
    if game.ends_in_win() || is_foul {
        return Some(Proof { verdict: if is_foul { Verdict::Win } else { Verdict::Loss }, line: Vec::new() });
    }
    let budget = match args.seconds {
        Some(time) => Budget { nodes: u64::MAX, deadline: Some(Instant::now() + time) },
        None => Budget::nodes(args.nodes),
    };
    proof::solve(&game.final_position(), Goal::Either, budget)
}

fn readable(game: &Game, proof: Option<&Proof>) -> String {
    let position = game.final_position();
    let (mover, other) = (position.turn.title(), (!position.turn).title());
    let sentence = match proof.map(|proof| (proof.verdict, proof.line.len())) {
        None => format!("{mover} is to move. No forced win was found for either player."),
        Some((Verdict::Win, 0)) => format!("The game is over: {other}'s last move is forbidden."),
        Some((Verdict::Loss, 0)) => format!("The game is over: {other} has won."),
        Some((Verdict::Win, _)) => {
            format!("{mover} is to move and wins. The numbers are the line; {mover} has the odd ones.")
        }
        Some((Verdict::Loss, _)) => format!(
            "{mover} is to move and loses. The numbers are the longest defence that was met; {mover} has the odd ones."
        ),
    };
    format!("\n{}\n{sentence} Rule: {}.\n", diagram(&position, proof.map_or(&[], |proof| &proof.line)), game.rule())
}
