//! The command line: one file for each subcommand. Only this module prints or exits.

mod analyze;
mod at;
mod bench;
mod check;
mod compare;
mod console;
mod convert;
mod destination;
mod engine;
mod explain;
mod explore;
mod fit;
mod lab;
mod merge;
mod players;
mod plot;
mod profile;
mod progress;
mod report;
mod serve;
mod solve;
mod train;
mod try_players;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::{Done, Failure};

/// Exact minimax values (M) and single conspiracy numbers (SCN) for Gomoku, GoBang and Renju
/// records
#[derive(Parser)]
#[command(name = "gobang-scn", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compute M and SCN for every ply, and draw each game
    #[command(alias = "analyse")]
    Analyze(analyze::Args),
    /// Study games in the browser: variations, live values, play and an explorer
    Serve(serve::Args),
    /// Draw figures from saved results, with no search
    Plot(plot::Args),
    /// List the games in the inputs, and their problems, with no search
    Check(check::Args),
    /// Write games as clean UTF-8 SGF or move lists
    Convert(convert::Args),
    /// Measure how well each threshold tells the winner, or set runs side by side
    Compare(compare::Args),
    /// List the players, with their spellings, games and scores
    Players(players::Args),
    /// Set a player against the field, or foretell that player's moves
    Profile(profile::Args),
    /// Learn an evaluation from games with results
    Fit(fit::Args),
    /// Prove a forced win or loss in each game's last position, or at one ply
    Solve(solve::Args),
    /// Show every candidate move of one position, and what makes up its SCN
    Explain(explain::Args),
    /// Count the moves that were played from a position, with their results
    Explore(explore::Args),
    /// Play through the Gomocup protocol, for Piskvork and match runners
    Engine(engine::Args),
    /// Write pages for the browser from saved results
    Report(report::Args),
    /// Join the parts that analyze --shard made
    Merge(merge::Args),
    /// Experiments on k in a row: self-play, openings, learning and evolution
    #[command(subcommand)]
    Lab(lab::Command),
    /// Time the search on fixed positions, and print a checksum of its results
    Bench(bench::Args),
    /// Train the built-in network, for a new build of the tool
    #[command(hide = true)]
    Train(train::Args),
    /// Fit and measure the built-in opponent model, for a new build of the tool
    #[command(hide = true)]
    TryPlayers(try_players::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process's arguments give.
pub fn main() -> ExitCode {
    ExitCode::from(run(arguments()))
}

/// Runs a command line, which starts with the program's name, and returns the exit status. It is
/// a process's whole work: it sets up the global pool, and exits after a wrong call.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let outcome = match Cli::parse_from(arguments).command {
        Command::Analyze(args) => analyze::run(&args),
        Command::Plot(args) => plot::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Engine(args) => engine::run(&args),
        Command::Train(args) => train::run(&args),
        Command::TryPlayers(args) => try_players::run(&args),
        Command::Players(args) => players::run(&args),
        Command::Profile(args) => profile::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Lab(command) => lab::run(&command),
        Command::Bench(args) => bench::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    let (message, status) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return 0,
        Err(Failure::Work(message) | Failure::File(_, message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    console::tell(&format!("error: {message}"));
    status
}

/// A Gomocup manager runs a program whose name starts with `pbrain-`, and gives it no command.
fn arguments() -> Vec<OsString> {
    // Windows leaves wildcards to the program.
    let mut arguments: Vec<OsString> = wild::args_os().collect();
    let name = arguments
        .first()
        .and_then(|path| Path::new(path).file_name());
    let is_brain =
        name.is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"));
    if is_brain && arguments.get(1).is_none_or(|first| first != "engine") {
        arguments.insert(1, "engine".into());
    }
    arguments
}

fn completions(shell: clap_complete::Shell) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gobang-scn", &mut script);
    console::print(&String::from_utf8_lossy(&script))
}
