//! A first pass over the inputs, with no search: how much there is, and whether it has changed.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use xxhash_rust::xxh3::Xxh3Default;

use crate::game::{InvalidValue, Position, Variant, serde_as_text};
use crate::record::{Found, Inputs, ReadOptions, Selection, write};

pub(crate) struct Survey {
    /// Each chosen game's number of plies.
    lengths: Vec<u16>,
    /// A hash of everything that the results depend on.
    pub fingerprint: String,
    /// The boards and rules that occur.
    pub variants: Vec<Variant>,
    /// A few positions to time, from the middle of the first games.
    pub samples: Vec<Position>,
}

impl Survey {
    pub fn take(inputs: &Inputs, options: &ReadOptions, selection: &Selection) -> Survey {
        const SAMPLES: usize = 5;
        let (mut lengths, mut samples, mut variants, mut hash) =
            (Vec::new(), Vec::new(), Vec::new(), Xxh3Default::new());
        selection.read(inputs, options, |found| {
            match found {
                Found::Game(chosen) => {
                    let game = &chosen.game;
                    hash.update(format!("{} {} {}", chosen.source, chosen.index, write::sgf(game, &[])).as_bytes());
                    chosen.warnings.iter().for_each(|warning| hash.update(warning.message.as_bytes()));
                    lengths.push(game.moves.len() as u16);
                    if !variants.contains(&game.variant) {
                        variants.push(game.variant);
                    }
                    if samples.len() < SAMPLES {
                        let step = game.moves.len().div_ceil(3);
                        samples.extend(game.plies().skip(step / 2).step_by(step).map(|(position, _)| position));
                    }
                }
                Found::Skipped { source, index, cause } => {
                    hash.update(format!("{source} {index:?} {cause}\n").as_bytes())
                }
                Found::SideFile(_) | Found::LeftOut => {}
            }
            ControlFlow::Continue(())
        });
        Survey { lengths, fingerprint: format!("{:032x}", hash.digest128()), variants, samples }
    }

    pub fn games(&self) -> u64 {
        self.lengths.len() as u64
    }

    /// The plies of the games with these numbers.
    pub fn plies(&self, numbers: Range<u64>) -> u64 {
        (1..)
            .zip(&self.lengths)
            .filter(|(number, _)| numbers.contains(number))
            .map(|(_, &length)| u64::from(length))
            .sum()
    }

    /// The numbers of a shard's games. Shards are runs of games with about as many plies each.
    pub fn numbers(&self, shard: Option<Shard>) -> Range<u64> {
        let Shard { part, parts } = shard.unwrap_or(Shard { part: 1, parts: 1 });
        let total = self.plies(1..u64::MAX);
        let first_of = |part: u32| {
            let starts = self
                .lengths
                .iter()
                .scan(0, |before, &length| Some(std::mem::replace(before, *before + u64::from(length))));
            1 + starts.take_while(|&before| before * u64::from(parts) < total * u64::from(part - 1)).count() as u64
        };
        first_of(part)..first_of(part + 1)
    }
}

/// Part `part` of `parts`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub part: u32,
    pub parts: u32,
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

impl FromStr for Shard {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Shard, InvalidValue> {
        const MOST: u32 = 100_000;
        let shard = text
            .split_once('/')
            .and_then(|(part, parts)| Some(Shard { part: part.parse().ok()?, parts: parts.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.part) && shard.parts <= MOST)
            .ok_or_else(|| InvalidValue(format!("a shard is I/N, with I from 1 to N and N at most {MOST}")))
    }
}

serde_as_text!(Shard);
