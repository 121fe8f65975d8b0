//! Replays what the inputs hold, and chooses among the games.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Content, Entry, Format, Inputs, ReadOptions, Warning};
use crate::game::{Color, Game, Opening, Outcome};

/// Which games are wanted. The tests apply first, then `unique`, then `sample`, then `limit`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Parts of names, in any case. One must match either player.
    pub players: Vec<String>,
    pub results: Vec<Option<Outcome>>,
    pub openings: Vec<Opening>,
    pub min_plies: Option<usize>,
    pub max_plies: Option<usize>,
    pub unique: bool,
    pub sample: Option<usize>,
    pub seed: u64,
    pub limit: Option<u64>,
    /// Whether set-up stones with no moves count as a game.
    pub takes_positions: bool,
}

/// A game that was chosen.
#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    /// Counts the chosen games from 1.
    pub number: u64,
    pub source: Arc<str>,
    pub index: u64,
    pub format: Option<Format>,
    pub encoding: Option<&'static str>,
    pub game: Game,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug)]
pub(crate) enum Found {
    Game(Box<Chosen>),
    Skipped {
        source: Arc<str>,
        index: Option<u64>,
        cause: String,
    },
    SideFile(Arc<str>),
    /// A sound game that the selection leaves out.
    LeftOut,
}

impl Selection {
    /// Reads the inputs (twice, for a sample) and gives `visit` all that is found, in order.
    pub fn read(&self, inputs: &Inputs, options: &ReadOptions, mut visit: impl FnMut(Found) -> ControlFlow<()>) {
        let eligible = self.sample.map(|_| {
            let (mut sieve, mut count) = (self.sieve(None), 0);
            inputs.read(options, &mut |entry| {
                count += usize::from(matches!(self.replay(entry), Found::Game(chosen) if sieve.passes(&chosen.game)));
                ControlFlow::Continue(())
            });
            count
        });
        let (mut sieve, mut number) = (self.sieve(eligible), 0);
        inputs.read(options, &mut |entry| match self.replay(entry) {
            Found::Game(chosen) if !sieve.passes(&chosen.game) => visit(Found::LeftOut),
            Found::Game(mut chosen) => {
                number += 1;
                chosen.number = number;
                visit(Found::Game(chosen))?;
                if self.limit == Some(number) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
            found => visit(found),
        });
    }

    /// A sample is drawn only if `eligible` tells how many games pass without one.
    pub fn sieve(&self, eligible: Option<usize>) -> Sieve<'_> {
        let draw = |(wanted, count): (usize, usize)| {
            rand::seq::index::sample(&mut ChaCha8Rng::seed_from_u64(self.seed), count, wanted.min(count))
        };
        Sieve {
            selection: self,
            seen: HashSet::new(),
            drawn: self.sample.zip(eligible).map(|sizes| draw(sizes).into_iter().collect()),
            eligible: 0,
        }
    }

    fn replay(&self, Entry { source, index, format, encoding, content }: Entry) -> Found {
        let record = match content {
            Content::Record(record) => record,
            Content::Unreadable(cause) => return Found::Skipped { source, index, cause },
            Content::SideFile => return Found::SideFile(source),
        };
        let place = record.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let cause = match record.replay() {
            Err(fault) => fault.message,
            Ok((game, warnings)) if !game.moves.is_empty() || (self.takes_positions && !game.setup.is_empty()) => {
                return Found::Game(Box::new(Chosen {
                    number: 0,
                    source,
                    index: index.unwrap_or(1),
                    format,
                    encoding,
                    game,
                    warnings,
                }));
            }
            Ok((_, warnings)) => match warnings.iter().find(|warning| warning.ply.is_some()) {
                Some(warning) => warning.message.replace(super::raw::USED_UP_TO_THERE, "no move is left"),
                None => format!("{place}the record has no moves"),
            },
        };
        Found::Skipped { source, index, cause }
    }

    fn admits(&self, game: &Game) -> bool {
        let plays = |name: &String| {
            Color::ALL.iter().any(|&color| game.player(color).to_lowercase().contains(&name.to_lowercase()))
        };
        (self.players.is_empty() || self.players.iter().any(plays))
            && (self.results.is_empty() || self.results.contains(&game.result()))
            && (self.openings.is_empty() || game.opening().is_some_and(|opening| self.openings.contains(&opening)))
            && self.min_plies.is_none_or(|least| game.moves.len() >= least)
            && self.max_plies.is_none_or(|most| game.moves.len() <= most)
    }
}

/// Applies all of a selection but its limit to games in order.
pub(crate) struct Sieve<'a> {
    selection: &'a Selection,
    seen: HashSet<u128>,
    drawn: Option<HashSet<usize>>,
    eligible: usize,
}

impl Sieve<'_> {
    pub fn passes(&mut self, game: &Game) -> bool {
        if !self.selection.admits(game) || (self.selection.unique && !self.seen.insert(game.fingerprint())) {
            return false;
        }
        self.eligible += 1;
        self.drawn.as_ref().is_none_or(|drawn| drawn.contains(&(self.eligible - 1)))
    }
}
