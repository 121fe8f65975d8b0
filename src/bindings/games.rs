//! Games one at a time, and as bytes for pickling.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Keywords;
use super::keywords::parse;
use crate::cancel::{Cancel, Cancelled};
use crate::failure::{Done, Failure};
use crate::flags::{ReadFlags, Threads};
use crate::game::Game;
use crate::job::{Event, Held, Monitor, Origin};
use crate::record::{Given, PackedGame, PlacedGame, Severity};

/// So many games are read before they are asked for.
const READ_AHEAD: usize = 256;
/// The version of a pickled game.
const FORMAT: u32 = 1;

/// What a reader comes upon.
pub enum Read {
    /// A game, with the warnings and notes on its record.
    Game(Arc<PlacedGame>, Vec<String>),
    /// Why a file or a game cannot be used.
    Skipped(String),
    /// The inputs are at their end, and perhaps fell short.
    End(Done),
}

/// Reads on a thread of its own, which ends when this is dropped.
pub struct Reader {
    receiver: Receiver<Read>,
    cancel: Cancel,
}

impl Reader {
    /// Records or results folders. Set-up stones with no moves count as a game.
    pub fn open(inputs: &[Given], keywords: &Keywords) -> Done<Reader> {
        let origins = parse::<ReadFlags>(keywords)?.origins(inputs)?;
        let origins: Vec<Origin> = origins.into_iter().map(Origin::with_positions).collect();
        for origin in &origins {
            if let Origin::Records(records) = origin {
                records.check_complete()?;
            }
        }
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let cancel = Cancel::new();
        let signal = cancel.clone();
        let read = move || {
            let outcome = origins
                .iter()
                .try_for_each(|origin| send_all(origin, &signal, &sender));
            _ = sender.send(Read::End(outcome));
        };
        thread::Builder::new()
            .stack_size(Threads::STACK)
            .spawn(read)
            .map_err(Failure::work)?;
        Ok(Reader { receiver, cancel })
    }

    /// `None` if nothing came in time.
    pub fn next_within(&self, patience: Duration) -> Option<Read> {
        match self.receiver.recv_timeout(patience) {
            Ok(read) => Some(read),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Read::End(Err(Failure::work("the reading broke off"))))
            }
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

fn send_all(origin: &Origin, cancel: &Cancel, sender: &SyncSender<Read>) -> Done {
    let monitor = Monitor::new()
        .with_cancel(cancel.clone())
        .with_listener(|event| {
            if let Event::Problem(problem) = event
                && problem.severity == Severity::Error
            {
                _ = sender.send(Read::Skipped(problem.to_string()));
            }
        });
    let counts = origin.each_game(&monitor, |held| -> Done {
        let (source, index) = held.source();
        let placed = PlacedGame {
            source: source.clone(),
            index,
            game: held.game().clone(),
        };
        let warnings = match &held {
            Held::Record(chosen) => chosen.warnings.iter().map(ToString::to_string).collect(),
            Held::Saved(_) => Vec::new(),
        };
        Ok(sender
            .send(Read::Game(placed.into(), warnings))
            .map_err(|_| Cancelled)?)
    })?;
    Ok(origin.check(counts)?)
}

#[derive(Serialize, Deserialize)]
struct Pickled {
    format: u32,
    game: PackedGame,
}

/// All of a game, as text that [`unpack`] reads in this release and every later one.
pub fn pack(game: &Game) -> String {
    let pickled = Pickled {
        format: FORMAT,
        game: PackedGame::of(game),
    };
    serde_json::json!(pickled).to_string()
}

/// See [`pack`].
pub fn unpack(text: &str) -> Done<Game> {
    match serde_json::from_str(text) {
        Ok(Pickled {
            format: FORMAT,
            game,
        }) => Ok(game.unpack()?),
        _ => Err(Failure::work(
            "the pickled game is damaged, or from a newer gobang-scn",
        )),
    }
}
