//! `lab`: experiments on k in a row.

mod evolve;
mod flags;
mod learn;
mod openings;
mod play;
mod selfplay;

use crate::failure::Done;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Let players of known strength play, and measure lengths and results
    Selfplay(selfplay::Args),
    /// Results by first move, by reply, or after a given start, in any records
    Openings(Box<openings::Args>),
    /// Peck's learning machine, which keeps the games that it wins
    Learn(learn::Args),
    /// Breed a strategy for noughts and crosses with a genetic algorithm
    Evolve(evolve::Args),
    /// Play in the terminal, with your M and SCN at each move
    Play(play::Args),
}

pub(super) fn run(command: &Command) -> Done {
    match command {
        Command::Selfplay(args) => selfplay::run(args),
        Command::Openings(args) => openings::run(args),
        Command::Learn(args) => learn::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Play(args) => play::run(args),
    }
}
