//! `lab selfplay`.

use std::path::PathBuf;

use super::flags::{GameFlags, OutputFlags, players};
use crate::cli::console::{tell, tell_note};
use crate::cli::progress::Progress;
use crate::failure::Done;
use crate::flags::{Seed, Threads, evaluation};
use crate::job::lab::{Sampling, SelfPlay};
use crate::job::{Event, Monitor};
use crate::lab::{Conditions, Player};
use crate::random::USUAL_SEED;
use crate::search::Radius;

const USUAL_GAMES: u64 = 10_000;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Both players: random, semi-random:N, die-hard:N, minimax:N or a strategy file; N may be a
    /// range such as 0..9 [default: random]
    #[arg(long)]
    player: Option<String>,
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
    #[arg(
        long,
        default_value_t = USUAL_GAMES,
        value_name = "N",
        value_parser = clap::value_parser!(u64).range(1..=1_000_000_000)
    )]
    games: u64,
    /// Follow every branch and give probabilities; for boards of up to 16 points
    #[arg(long, conflicts_with = "save")]
    exact: bool,
    /// Also write the games, as games.sgf
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    seed: Seed,
    /// The evaluation of minimax: paper, fitted, or a TOML file
    #[arg(long, default_value = "paper", value_name = "NAME|FILE")]
    eval: PathBuf,
    /// The radius of minimax [default: all on up to 25 points, else 1]
    #[arg(long, value_name = "N|all")]
    radius: Option<Radius>,
    /// The first plies, in which minimax moves at random [default: 1 on up to 25 points, else k
    /// less 1]
    #[arg(long, value_name = "N")]
    random_plies: Option<usize>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputFlags,
}

pub(super) fn run(args: &Args) -> Done {
    args.threads.start()?;
    let variant = args.game.variant()?;
    let conditions = Conditions {
        variant,
        stops: args.stop,
        evaluation: evaluation(&args.eval)?,
        radius: args.radius,
        random_plies: args.random_plies,
    };
    let side = |flag: &str, own: &Option<String>| match own {
        Some(name) => players(flag, name, variant),
        None => players(
            "--player",
            args.player.as_deref().unwrap_or("random"),
            variant,
        ),
    };
    let sampling = Sampling {
        games: args.games,
        seed: args.seed.value,
        saves_games: args.save,
    };
    let self_play = SelfPlay {
        black: side("--black", &args.black)?,
        white: side("--white", &args.white)?,
        conditions,
        sampling: if args.exact { None } else { Some(sampling) },
    };
    let quiet = args.output.quiet.is_on;
    if !quiet {
        tell_of_idle_flags(args, &self_play);
    }
    let progress = Progress::new(quiet);
    let monitor = Monitor::new().with_listener(|event| match event {
        Event::Note(note) => tell_note(note, quiet),
        _ => progress.hear(event),
    });
    let findings = self_play.run(&args.output.output(&["length", "results"])?, &monitor)?;
    args.output.print(&findings)
}

/// Notes and not errors, since scripts pass the same flags to every kind of player.
fn tell_of_idle_flags(args: &Args, self_play: &SelfPlay) {
    let players = || self_play.black.iter().chain(&self_play.white);
    let lacks_minimax = !players().any(|player| matches!(player, Player::Minimax(_)));
    let none_can_stop =
        !players().any(|player| matches!(player, Player::SemiRandom(_) | Player::DieHard(_)));
    let both_are_named = args.black.is_some() && args.white.is_some();
    let for_minimax = "it applies to minimax players only";
    let for_samples = "--exact follows every branch and samples nothing";
    let flags = [
        (
            "--stop",
            args.stop && none_can_stop,
            "it applies to semi-random and die-hard players only",
        ),
        (
            "--eval",
            args.eval.as_os_str() != "paper" && lacks_minimax,
            for_minimax,
        ),
        (
            "--radius",
            args.radius.is_some() && lacks_minimax,
            for_minimax,
        ),
        (
            "--random-plies",
            args.random_plies.is_some() && lacks_minimax,
            for_minimax,
        ),
        (
            "--games",
            args.games != USUAL_GAMES && args.exact,
            for_samples,
        ),
        (
            "--seed",
            args.seed.value != USUAL_SEED && args.exact,
            for_samples,
        ),
        (
            "--player",
            args.player.is_some() && both_are_named,
            "--black and --white name both players",
        ),
    ];
    for (flag, is_idle, reason) in flags {
        if is_idle {
            tell(&format!("note: {flag} has no effect here: {reason}"));
        }
    }
}
