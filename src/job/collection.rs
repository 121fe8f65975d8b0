//! All the games of some origins, in memory.

use super::{Error, Held, Monitor, Origin};
use crate::game::Game;
use crate::record::{Counts, InputError};

pub(crate) struct Collection {
    /// With numbers that rise. Those of a later folder or of records follow on from the earlier.
    pub games: Vec<(u64, Held)>,
    pub counts: Counts,
    /// The origins' digest.
    pub(super) digest: u128,
}

impl Collection {
    pub fn read(origins: &[Origin], monitor: &Monitor<'_>) -> Result<Collection, Error> {
        let mut games: Vec<(u64, Held)> = Vec::new();
        let digest = Origin::digest(origins);
        let counts = read_unchanged(origins, digest, monitor, |held| {
            let last = games.last().map_or(0, |last| last.0);
            games.push((held.number().max(last + 1), held));
        })?;
        Ok(Collection {
            games,
            counts,
            digest,
        })
    }

    pub fn plain_games(&self) -> impl Iterator<Item = &Game> {
        self.games.iter().map(|(_, held)| held.game())
    }

    pub fn place_of(&self, number: u64) -> Option<usize> {
        self.games.binary_search_by_key(&number, |game| game.0).ok()
    }
}

/// Gives `visit` every game. It fails if an origin gives none, or no longer has this digest.
pub(super) fn read_unchanged(
    origins: &[Origin],
    digest: u128,
    monitor: &Monitor<'_>,
    mut visit: impl FnMut(Held),
) -> Result<Counts, Error> {
    let mut all = Counts::default();
    for origin in origins {
        let counts = origin.each_game(monitor, |held| {
            visit(held);
            Ok::<(), Error>(())
        })?;
        origin.check(counts)?;
        all += counts;
    }
    if Origin::digest(origins) != digest {
        return Err(InputError::Changed.into());
    }
    Ok(all)
}
