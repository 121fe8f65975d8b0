//! The moves that were played from a position.

use std::path::PathBuf;

use super::collection::read_unchanged;
use super::{Collection, Error, Monitor, Origin};
use crate::explorer::{Continuation, Index, IndexCache, IndexDraft, continuations};
use crate::game::Position;
use crate::record::Counts;
use crate::table::Column;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExploreError {
    #[error(transparent)]
    Work(#[from] Error),
    #[error(
        "cannot use the index in {}: {cause}; --rebuild makes it anew, and --cache names another \
         folder",
        .0.display(),
        cause = .1
    )]
    Store(PathBuf, Box<redb::Error>),
}

fn in_cache(cache: &IndexCache) -> impl Fn(redb::Error) -> ExploreError {
    |cause| ExploreError::Store(cache.folder.clone(), cause.into())
}

pub(crate) fn columns() -> [Column<Continuation>; 5] {
    type TallyColumn = Column<Continuation>;
    [
        TallyColumn::new("move", |tally| tally.sequel.to_string()),
        TallyColumn::new("games", |tally| tally.games),
        TallyColumn::new("black_wins", |tally| tally.black_wins),
        TallyColumn::new("white_wins", |tally| tally.white_wins),
        TallyColumn::new("draws", |tally| tally.draws),
    ]
}

pub(crate) struct Explored {
    pub continuations: Vec<Continuation>,
    pub counts: Counts,
}

/// The monitor hears of the records' problems only when their index has to be made.
pub(crate) fn explore(
    origins: &[Origin],
    position: &Position,
    cache: &IndexCache,
    monitor: &Monitor<'_>,
) -> Result<Explored, ExploreError> {
    for origin in origins {
        if let Origin::Records(inputs) = origin {
            inputs.check_complete().map_err(Error::from)?;
        }
    }
    let digest = Origin::digest(origins);
    let index = match cache.find(digest) {
        Some(index) => index,
        None => {
            let mut draft = IndexDraft::default();
            let counts = read_unchanged(origins, digest, monitor, |held| draft.add(held.game()))?;
            cache.keep(digest, draft, counts).map_err(in_cache(cache))?
        }
    };
    let visits = index.visits(position).map_err(in_cache(cache))?;
    Ok(Explored {
        continuations: continuations(&visits),
        counts: index.counts,
    })
}

impl Collection {
    /// Its visits name the games by their places in the collection.
    pub fn index(&self, cache: &IndexCache) -> Result<Index, ExploreError> {
        if let Some(index) = cache.find(self.digest) {
            return Ok(index);
        }
        let mut draft = IndexDraft::default();
        for (_, held) in &self.games {
            draft.add(held.game());
        }
        cache
            .keep(self.digest, draft, self.counts)
            .map_err(in_cache(cache))
    }
}
