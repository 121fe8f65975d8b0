//! Trains the network in a folder that keeps the best one so far and each round's games, so that
//! the work can be stopped and taken up again.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::output::results::{At, FileCause, FileError, OutputFile};
use crate::records::Input;
use crate::search::network::Network;
use crate::study::training::{Lesson, Plan, Trainer, is_kept_back, thin_out_tactics};
use crate::support::cancel::Cancel;
use crate::support::note::Note;
use crate::support::text::counted;
use crate::tasks::fit::Training;
use crate::tasks::options::options;
use crate::tasks::options::{Reading, Threads, at_least_one};
use crate::tasks::{Error, Monitor};

const NETWORK: &str = "network.bin";
/// The version of a round's file.
const FORMAT: u64 = 1;

options! {
    /// What to train on, and for how long.
    pub struct Options {
        /// The folder for network.bin and each round's games; training goes on from what it holds
        #[arg(short, long, value_name = "DIR")]
        pub output: PathBuf,
        /// Leave out the games that are also in this input, such as a test set; may be repeated
        #[arg(long, value_name = "INPUT")]
        pub without: Vec<PathBuf>,
        /// Rounds to add [default: 1]
        #[arg(long, value_name = "N")]
        pub rounds: Option<u16>,
        /// The games that the engine plays in a round [default: 30000]
        #[arg(long, value_name = "N")]
        pub games: Option<usize>,
        /// Its budget for each move [default: 2000]
        #[arg(long, value_name = "N")]
        pub nodes: Option<u64>,
        /// The positions that a round draws to learn from [default: 10000000]
        #[arg(long, value_name = "N")]
        pub positions: Option<usize>,
        /// The openings of a round's match, each played from both sides [default: 500]
        #[arg(long, value_name = "N")]
        pub pairs: Option<usize>,
    }
    flatten { threads: Threads, read: Reading }
}

/// Adds rounds of training to those in the folder. The monitor hears of each step.
pub fn run(inputs: &[Input], options: &Options, monitor: &Monitor<'_>) -> Result<(), Error> {
    let plan = Plan {
        games: at_least_one("games", options.games)?.unwrap_or(30_000),
        nodes: options.nodes.unwrap_or(2000),
        positions: options.positions.unwrap_or(10_000_000),
        pairs: at_least_one("pairs", options.pairs)?.unwrap_or(500),
        seed: options.read.choose.seed(),
    };
    let games = Training::gather(inputs, &options.without, &options.read, monitor)?.games;
    let rounds = options.rounds.unwrap_or(1).into();
    let tell = |step: &str| monitor.note(Note::Progress(step.into()));
    options
        .threads
        .install(|| train(games, &options.output, plan, rounds, &monitor.cancel, tell))
}

#[derive(Serialize, Deserialize)]
struct RoundFile {
    format: u64,
    lessons: Vec<Lesson>,
}

fn train(
    games: Vec<Game>,
    folder: &Path,
    plan: Plan,
    rounds: u64,
    cancel: &Cancel,
    tell: impl Fn(&str),
) -> Result<(), Error> {
    let games = games.into_iter().filter(|game| !is_kept_back(game));
    let records: Vec<Lesson> = games
        .filter_map(|game| Lesson::from_record(&game))
        .collect();
    if records.is_empty() {
        return Err(Error::cannot(
            "no game of five in a row with a result is left to learn from",
        ));
    }
    let trainer = Trainer {
        plan,
        records: &records,
        cancel,
    };
    let network_path = folder.join(NETWORK);
    if !network_path.exists() {
        tell("Fitting the first network to the records");
        write(&network_path, trainer.first_network()?.file())?;
    }
    let bytes = fs::read(&network_path).at(&network_path)?;
    let mut network = Network::from_file(bytes)
        .map_err(FileCause::damaged)
        .at(&network_path)?;

    let mut lessons = Vec::new();
    let mut done = 0;
    while round_path(folder, done + 1).exists() {
        done += 1;
        lessons.extend(thin_out_tactics(read_round(&round_path(folder, done))?));
    }
    for round in done + 1..=done + rounds {
        let played = RoundFile {
            format: FORMAT,
            lessons: trainer.play(&network, round)?,
        };
        let bytes = serde_json::to_vec(&played).expect("lessons are plain data");
        write(&round_path(folder, round), &bytes)?;
        lessons.extend(thin_out_tactics(played.lessons));

        let challenger = trainer.challenge(&network, &lessons, round)?;
        let is_better = challenger.score > 0.5;
        tell(&format!(
            "Round {round}: fitted on {} of its own, the new network scores {:.1}% and is {}",
            counted(
                lessons.iter().map(Lesson::positions).sum::<usize>() as u64,
                "position"
            ),
            100.0 * challenger.score,
            if is_better { "kept" } else { "dropped" }
        ));
        if is_better {
            network = challenger.network;
            write(&network_path, network.file())?;
        }
    }
    Ok(())
}

fn round_path(folder: &Path, round: u64) -> PathBuf {
    folder.join(format!("round-{round}.json"))
}

fn read_round(path: &Path) -> Result<Vec<Lesson>, FileError> {
    let bytes = fs::read(path).at(path)?;
    let file: RoundFile = serde_json::from_slice(&bytes)
        .map_err(FileCause::damaged)
        .at(path)?;
    if file.format != FORMAT || !file.lessons.iter().all(Lesson::is_sound) {
        return Err(FileCause::damaged(format!("it is not a round of format {FORMAT}")).at(path));
    }
    Ok(file.lessons)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let mut file = OutputFile::create(path, true)?;
    file.write(bytes)?;
    file.finish()
}
