//! `lab learn`.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::flags::{BoardFlags, OutputFlags, described, strategy};
use crate::cli::console::{self, counted};
use crate::cli::table::table;
use crate::cli::{Done, Failure};
use crate::game::Rule;
use crate::lab::{Lesson, Protocol, Rules, Strategy};
use crate::render::learning_curve;

/// Nearly every game on a larger board is new, and all are kept.
const MOST_KEPT_PLIES: u64 = 20_000_000;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// The games before learning
    #[arg(long, default_value_t = 500, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    before: u64,
    /// The games in which it learns
    #[arg(long, default_value_t = 5000, value_name = "N", value_parser = clap::value_parser!(u64).range(..=1_000_000))]
    games: u64,
    /// The games after learning
    #[arg(long, default_value_t = 500, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    after: u64,
    /// Also keep lost games, and do not repeat the move that lost
    #[arg(long)]
    avoid_losses: bool,
    /// Start from the rules that an earlier run saved
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Print the rules, one game a line; with --rules, print that file's and learn nothing
    #[arg(long)]
    list: bool,
    /// Repeat with so many seeds in a row; the first trial's rules are saved
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1000))]
    trials: u64,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1, value_name = "S")]
    seed: u64,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    let variant = args.board.variant(Rule::Freestyle)?;
    let rules = match args.rules.as_ref().map(|path| strategy("--rules", path, variant)).transpose()? {
        Some(Strategy::Rules(rules)) if args.list => return console::print(&listed(&rules)),
        Some(Strategy::Rules(rules)) => *rules,
        Some(Strategy::Table(_)) => {
            return Err(Failure::usage("--rules: this file is from lab evolve, and holds no rules"));
        }
        None => Rules::new(variant),
    };
    let most = MOST_KEPT_PLIES / (variant.size.area() as u64).pow(2).div_ceil(8) / args.trials;
    if args.games > most {
        return Err(Failure::usage(format!(
            "--games: on this board and with these trials, the rules of at most {most} fit in memory"
        )));
    }
    let protocol =
        Protocol { before: args.before, learning: args.games, after: args.after, avoids_losses: args.avoid_losses };
    let (stage, seed) = (args.output.stage()?, |trial: usize| args.seed.wrapping_add(trial as u64));
    let lessons: Vec<Lesson> =
        (0..args.trials as usize).into_par_iter().map(|trial| protocol.run(rules.clone(), seed(trial))).collect();

    let rows = lessons.iter().enumerate().flat_map(|(trial, lesson)| {
        let learning = lesson.curve.iter().map(|stretch| ("learning", stretch));
        [("before", &lesson.before)].into_iter().chain(learning).chain([("after", &lesson.after)]).map(move |(phase, one)| {
            json!({"phase": phase, "seed": seed(trial), "games": one.games, "wins": one.wins, "draws": one.draws, "losses": one.losses, "rules": one.rules})
        })
    });
    stage.write_table("learning.csv", rows)?;
    stage.write("rules.json", Strategy::Rules(lessons[0].rules.clone().into()).to_json().as_bytes())?;
    let manner = if args.avoid_losses { ", avoiding losses" } else { "" };
    let note = format!("{}{manner}; {} from seed {}.", described(variant), counted(args.trials, "trial"), args.seed);
    args.output.draw(&stage, "learning", &learning_curve(&lessons, note.clone()))?;

    let rates = |lesson: &Lesson| [lesson.before.win_rate(), lesson.after.win_rate()].map(|rate| 100.0 * rate);
    let line = |name: String, [before, after]: [f64; 2], rules: String| {
        vec![name, format!("{before:.1}%"), format!("{after:.1}%"), format!("{:+.1}", after - before), rules]
    };
    let means =
        [0, 1].map(|phase| lessons.iter().map(|lesson| rates(lesson)[phase]).sum::<f64>() / lessons.len() as f64);
    let lines = lessons
        .iter()
        .enumerate()
        .map(|(trial, lesson)| line(seed(trial).to_string(), rates(lesson), lesson.after.rules.to_string()));
    let lines = lines.chain((lessons.len() > 1).then(|| line("mean".into(), means, String::new())));
    let rules = if args.list { listed(&lessons[0].rules) } else { String::new() };
    let text = format!("{rules}{note}\n{}", table(["seed", "wins before", "wins after", "gain", "rules"], lines));
    args.output.publish(stage, &["learning"], &text)
}

fn listed(rules: &Rules) -> String {
    let games = rules.won.iter().map(|moves| ("won ", moves)).chain(rules.lost.iter().map(|moves| ("lost", moves)));
    games.map(|(ending, moves)| format!("{ending} {}\n", rules.written(moves))).collect()
}
