//! Trains the network in a folder that keeps the best one so far and each round's games, so that
//! the work can be stopped and taken up again.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cancel::{Cancel, Cancelled};
use crate::game::Game;
use crate::network::Network;
use crate::results::{At, FileCause, FileError, OutputFile};
use crate::text::counted;
use crate::training::{Lesson, Plan, Trainer, is_kept_back};

const NETWORK: &str = "network.bin";
/// The version of a round's file.
const FORMAT: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("no game of five in a row with a result is left to learn from")]
    NoRecords,
}

#[derive(Serialize, Deserialize)]
struct RoundFile {
    format: u64,
    lessons: Vec<Lesson>,
}

/// Adds so many rounds to those in `folder`. `tell` hears of each step.
pub(crate) fn train(
    games: Vec<Game>,
    folder: &Path,
    plan: Plan,
    rounds: u64,
    cancel: &Cancel,
    tell: impl Fn(&str),
) -> Result<(), TrainError> {
    let games = games.into_iter().filter(|game| !is_kept_back(game));
    let records: Vec<Lesson> = games
        .filter_map(|game| Lesson::from_record(&game))
        .collect();
    if records.is_empty() {
        return Err(TrainError::NoRecords);
    }
    let trainer = Trainer {
        plan,
        records: &records,
        cancel,
    };
    let network_path = folder.join(NETWORK);
    if !network_path.exists() {
        tell("Fitting the first network to the records");
        write(&network_path, &trainer.first_network()?.to_bytes())?;
    }
    let bytes = fs::read(&network_path).at(&network_path)?;
    let mut network = Network::from_bytes(&bytes)
        .map_err(FileCause::damaged)
        .at(&network_path)?;

    let mut lessons = Vec::new();
    let mut done = 0;
    while round_path(folder, done + 1).exists() {
        done += 1;
        lessons.extend(read_round(&round_path(folder, done))?);
    }
    for round in done + 1..=done + rounds {
        let played = RoundFile {
            format: FORMAT,
            lessons: trainer.play(&network, round)?,
        };
        let bytes = serde_json::to_vec(&played).expect("lessons are plain data");
        write(&round_path(folder, round), &bytes)?;
        lessons.extend(played.lessons);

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
            write(&network_path, &network.to_bytes())?;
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
