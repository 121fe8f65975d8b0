//! Games from records or from saved results, for the jobs that take either.

use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3Default;

use super::reading::{each_game, first_game};
use super::{Error, Monitor};
use crate::analysis::{AnalyzedGame, Method};
use crate::cancel::Cancelled;
use crate::game::Game;
use crate::layout::{GAMES, PLIES, RUN};
use crate::record::{ChosenGame, Counts, InputError, Inputs, Selection, digest_file};
use crate::results::{FileError, Results};

#[derive(Clone)]
pub(crate) enum Origin {
    Records(Box<Inputs>),
    Saved(Vec<Results>, Box<Selection>),
}

/// A game as its origin has it.
pub(crate) enum Held {
    Record(Box<ChosenGame>),
    Saved(Box<AnalyzedGame>),
}

impl Held {
    pub fn game(&self) -> &Game {
        match self {
            Held::Record(chosen) => &chosen.game,
            Held::Saved(analyzed) => &analyzed.game,
        }
    }

    pub fn number(&self) -> u64 {
        match self {
            Held::Record(chosen) => chosen.number,
            Held::Saved(analyzed) => analyzed.number,
        }
    }

    /// The file that its record is in, and its place there.
    pub fn source(&self) -> (&Arc<str>, u64) {
        match self {
            Held::Record(chosen) => (&chosen.source, chosen.index),
            Held::Saved(analyzed) => (&analyzed.source, analyzed.index),
        }
    }
}

impl Origin {
    /// Gives `visit` each chosen game, and tells the monitor of every problem.
    pub fn each_game<E: From<Cancelled> + From<FileError>>(
        &self,
        monitor: &Monitor<'_>,
        mut visit: impl FnMut(Held) -> Result<(), E>,
    ) -> Result<Counts, E> {
        let (folders, selection) = match self {
            Origin::Records(inputs) => {
                return each_game(inputs, monitor, |chosen| visit(Held::Record(chosen)));
            }
            Origin::Saved(folders, selection) => (folders, selection),
        };
        let mut counts = Counts::default();
        for results in folders {
            results.each_chosen(selection, &monitor.cancel, |analyzed| {
                counts.games += 1;
                visit(Held::Saved(analyzed.into()))
            })?;
        }
        Ok(counts)
    }

    /// The first chosen game, or set-up position.
    pub fn first_game(self, monitor: &Monitor<'_>) -> Result<Held, Error> {
        if let Origin::Records(inputs) = self {
            return Ok(Held::Record(first_game(*inputs, monitor)?));
        }
        let mut first = None;
        let counts = self.each_game(monitor, |held| {
            first.get_or_insert(held);
            Ok::<(), Error>(())
        })?;
        Ok(first.ok_or(InputError::NoGame(counts))?)
    }

    /// Counts a record with only set-up stones as a game.
    pub fn with_positions(self) -> Origin {
        match self {
            Origin::Records(inputs) => Origin::Records(inputs.with_positions().into()),
            saved => saved,
        }
    }

    pub fn with_selection(self, selection: Selection) -> Origin {
        match self {
            Origin::Records(inputs) => Origin::Records(inputs.with_selection(selection).into()),
            Origin::Saved(folders, _) => Origin::Saved(folders, selection.into()),
        }
    }

    /// How the first saved results were computed.
    pub fn method(&self) -> Option<&Method> {
        match self {
            Origin::Records(_) => None,
            Origin::Saved(folders, _) => folders.first().map(Results::method),
        }
    }

    /// Fails if an input is missing, or if a reading with these `counts` gave no game.
    pub fn check(&self, counts: Counts) -> Result<(), InputError> {
        match self {
            Origin::Records(inputs) => inputs.check(counts),
            Origin::Saved(..) if counts.games == 0 => Err(InputError::NoGame(counts)),
            Origin::Saved(..) => Ok(()),
        }
    }

    /// A hash of all that decides which games some origins give.
    pub fn digest(origins: &[Origin]) -> u128 {
        let mut hash = Xxh3Default::new();
        for origin in origins {
            match origin {
                Origin::Records(inputs) => inputs.digest(&mut hash),
                Origin::Saved(folders, selection) => {
                    hash.update(format!("{selection:?}").as_bytes());
                    for results in folders {
                        for name in [RUN, GAMES, PLIES] {
                            digest_file(&results.path.join(name), &mut hash);
                        }
                    }
                }
            }
        }
        hash.digest128()
    }
}
