//! `lab selfplay`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::flags::{BoardFlags, OutputFlags, described, players};
use crate::analysis::Settings;
use crate::cli::console::counted;
use crate::cli::flags::{ThreadFlags, check_variant, evaluation};
use crate::cli::progress::Progress;
use crate::cli::table::{cell, table};
use crate::cli::{Done, Failure};
use crate::game::{ByColor, Color, Rule};
use crate::lab::{Conditions, Outcomes, Pairing, Player, check_exact, exact};
use crate::record::write;
use crate::render::length_by_strength;
use crate::results::{At, Stage, Text};
use crate::search::Radius;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    board: BoardFlags,
    /// freestyle, standard or renju
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    /// Both players: random, semi-random:N, die-hard:N, minimax:N or a strategy file; N may be a range such as 0..9
    #[arg(long, default_value = "random")]
    player: String,
    /// The first player, in place of --player
    #[arg(long, value_name = "PLAYER")]
    black: Option<String>,
    /// The second player, in place of --player
    #[arg(long, value_name = "PLAYER")]
    white: Option<String>,
    /// Semi-random and die-hard players resign, and take a draw that they see is certain
    #[arg(long)]
    stop: bool,
    /// The games for each pair of players
    #[arg(long, default_value_t = 10_000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Follow every branch and give probabilities; for boards of up to 16 points
    #[arg(long, conflicts_with = "save")]
    exact: bool,
    /// Also write the games, as games.sgf
    #[arg(long)]
    save: bool,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1, value_name = "S")]
    seed: u64,
    /// The evaluation of minimax: paper, fitted, or a TOML file
    #[arg(long, default_value = "paper", value_name = "NAME|FILE")]
    eval: PathBuf,
    /// The radius of minimax [default: all on up to 25 points, else 1]
    #[arg(long, value_name = "N|all")]
    radius: Option<Radius>,
    /// The first plies, in which minimax moves at random [default: 1 on up to 25 points, else k less 1]
    #[arg(long, value_name = "N")]
    random_plies: Option<usize>,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let (variant, evaluation) = (args.board.variant(args.rule)?, evaluation(&args.eval)?);
    check_variant(&Settings::default().with_evaluation(evaluation.clone()), variant)?;
    let conditions =
        Conditions { variant, stops: args.stop, evaluation, radius: args.radius, random_plies: args.random_plies };
    let side = |flag: &str, own: &Option<String>| match own {
        Some(name) => players(flag, name, variant),
        None => players("--player", &args.player, variant),
    };
    let (black, white) = (side("--black", &args.black)?, side("--white", &args.white)?);
    if black.len() != white.len() && black.len().min(white.len()) > 1 {
        return Err(Failure::usage(
            "--black and --white: two ranges are paired level by level, so they must be equally long",
        ));
    }
    let pair = |place: usize| Pairing {
        players: ByColor::new(&black[place % black.len()], &white[place % white.len()]),
        conditions: &conditions,
    };
    let pairings: Vec<Pairing<'_>> = (0..black.len().max(white.len())).map(pair).collect();
    if args.exact {
        pairings.iter().try_for_each(check_exact).map_err(|fault| Failure::usage(format!("--exact: {fault}")))?;
    }
    let stage = args.output.stage()?;
    let outcomes: Vec<Outcomes> =
        if args.exact { pairings.par_iter().map(exact).collect() } else { sample(args, &pairings, &stage)? };

    let results = || pairings.iter().zip(&outcomes);
    stage.write_table("summary.csv", results().map(|(pairing, outcomes)| summary_row(args, pairing, outcomes)))?;
    stage
        .write_table("wins_by_ply.csv", results().flat_map(|(pairing, outcomes)| ply_rows(args, pairing, outcomes)))?;
    let varied = if white.len() > black.len() { Color::White } else { Color::Black };
    let levels: Vec<_> =
        results().filter_map(|(pairing, outcomes)| Some((pairing.players[varied].level()?, outcomes))).collect();
    let method =
        if args.exact { "exact".into() } else { format!("{} each, seed {}", counted(args.games, "game"), args.seed) };
    let note =
        format!("{} against {}{}; {method}.", kind(&black), kind(&white), if args.stop { ", with stop" } else { "" });
    if !levels.is_empty() {
        args.output.draw(
            &stage,
            "length",
            &length_by_strength(format!("Self-play: {}", described(variant)), note.clone(), &levels),
        )?;
    }
    let header = ["black", "white", "length", "sd", "black %", "draw %", "white %", "moves", "refinement"];
    let text = format!(
        "{}: {note}\n{}",
        described(variant),
        table(header, results().map(|(pairing, outcomes)| cells(pairing, outcomes)))
    );
    args.output.publish(stage, &["summary", "wins_by_ply", "length", "games.sgf"], &text)
}

fn kind(players: &[Player]) -> String {
    match players {
        [Player::Saved { .. }] => "a saved strategy".into(),
        [first, .., last] => format!("{first}..{}", cell(last.level())),
        _ => cell(players.first()),
    }
}

fn sample(args: &Args, pairings: &[Pairing<'_>], stage: &Stage) -> Done<Vec<Outcomes>> {
    let path = args.save.then(|| stage.claim("games.sgf")).transpose()?;
    let mut saved =
        path.as_ref().map(|path| File::create(path).map(|file| (BufWriter::new(file), path)).at(path)).transpose()?;
    let done = AtomicU64::new(0);
    let total = args.games * pairings.len() as u64;
    let progress =
        Progress { total, unit: "games", quiet: args.output.quiet, done: &|| done.load(Relaxed), guess: &|| 0.0 };
    let outcomes = progress.during(|| {
        let mut keep = |game| {
            saved.iter_mut().try_for_each(|(file, path)| file.write_all(write::sgf(&game, &[]).as_bytes()).at(path))
        };
        pairings.iter().map(|pairing| pairing.sample(args.games, args.seed, &done, &mut keep)).collect::<Result<_, _>>()
    })?;
    saved.iter_mut().try_for_each(|(file, path)| file.flush().at(path))?;
    Ok(outcomes)
}

/// Enough digits for the exact figures, and none of the sums' rounding.
fn decimal(value: f64) -> Value {
    json!((value * 1e10).round() / 1e10)
}

fn amount(args: &Args, value: f64) -> Value {
    if args.exact { decimal(value) } else { json!(value as u64) }
}

fn names(pairing: &Pairing<'_>) -> [Text; 2] {
    Color::ALL.map(|color| Text::from(&*pairing.players[color].to_string()))
}

fn summary_row(args: &Args, pairing: &Pairing<'_>, outcomes: &Outcomes) -> Value {
    let ([black, white], [black_wins, draws, white_wins]) =
        (names(pairing), outcomes.totals().map(|total| amount(args, total)));
    json!({
        "black": black, "white": white, "games": outcomes.games().round() as u64,
        "mean_length": decimal(outcomes.mean_length()), "sd_length": decimal(outcomes.sd_length()),
        "black_wins": black_wins, "draws": draws, "white_wins": white_wins,
        "mean_moves": decimal(outcomes.mean_moves()), "refinement": decimal(outcomes.refinement()),
    })
}

fn ply_rows(args: &Args, pairing: &Pairing<'_>, outcomes: &Outcomes) -> Vec<Value> {
    let [black, white] = names(pairing);
    let row = |(ply, ends): (usize, &[f64; 3])| {
        let [black_wins, draws, white_wins] = ends.map(|end| amount(args, end));
        json!({"black": black, "white": white, "ply": ply, "black_wins": black_wins, "draws": draws, "white_wins": white_wins})
    };
    outcomes.by_length.iter().enumerate().skip_while(|(_, ends)| **ends == [0.0; 3]).map(row).collect()
}

fn cells(pairing: &Pairing<'_>, outcomes: &Outcomes) -> Vec<String> {
    let shares = outcomes.totals().map(|total| 100.0 * total / outcomes.games());
    let figures =
        [outcomes.mean_length(), outcomes.sd_length()].into_iter().chain(shares).chain([outcomes.mean_moves()]);
    let shown = |(value, digits): (f64, usize)| cell(value.is_finite().then(|| format!("{value:.digits$}")));
    let figures = figures.map(|value| (value, 2)).chain([(outcomes.refinement(), 3)]).map(shown);
    names(pairing).map(|name| name.0).into_iter().chain(figures).collect()
}
