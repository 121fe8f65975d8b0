//! Finds the players of a profile among the games.

use super::profile::Subjects;
use super::{Collection, Error, Monitor, Origin};
use crate::record::{Filters, Roster, Selection, UnknownPlayer};
use crate::text::quoted;

/// The games, and who among their players is profiled.
pub(crate) struct Cast {
    pub collection: Collection,
    pub roster: Roster,
    /// One or two places in the roster.
    pub players: Vec<usize>,
    filters: Filters,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum CastError {
    #[error(transparent)]
    Input(#[from] Error),
    #[error(transparent)]
    Unknown(UnknownPlayer),
    #[error("the filters leave no game of {}", quoted(.0))]
    NoneChosen(String),
    #[error("--against names the same player")]
    SamePlayer,
}

impl Cast {
    /// Filters that name a player choose among these players' games, and leave the field whole.
    pub fn find(
        names: &[&String],
        origins: &[Origin],
        mut selection: Selection,
        monitor: &Monitor<'_>,
    ) -> Result<Cast, CastError> {
        let filters = selection.filters.split_off_players();
        let collection = Collection::read(&choosing(origins, &selection), monitor)?;
        let roster = Roster::of_games(collection.plain_games(), &filters.aliases);
        let find = |name: &String| {
            roster
                .find(name)
                .map_err(|unknown| why_absent(unknown, origins, &filters, monitor))
        };
        let players: Vec<usize> = names.iter().copied().map(find).collect::<Result<_, _>>()?;
        for name in filters.whole_names() {
            find(name)?;
        }
        let cast = Cast {
            collection,
            roster,
            players,
            filters,
        };
        for &player in &cast.players {
            if !cast.subjects().has_games(player, &cast.collection) {
                let name = cast.roster.people[player].name.clone();
                return Err(CastError::NoneChosen(name));
            }
        }
        if cast.players.get(1) == cast.players.first() {
            return Err(CastError::SamePlayer);
        }
        Ok(cast)
    }

    pub fn subjects(&self) -> Subjects<'_> {
        Subjects {
            roster: &self.roster,
            players: &self.players,
            filters: &self.filters,
        }
    }
}

fn choosing(origins: &[Origin], selection: &Selection) -> Vec<Origin> {
    let choose = |origin: &Origin| origin.clone().with_selection(selection.clone());
    origins.iter().map(choose).collect()
}

/// The name may be unknown only among the chosen games.
fn why_absent(
    unknown: UnknownPlayer,
    origins: &[Origin],
    filters: &Filters,
    monitor: &Monitor<'_>,
) -> CastError {
    let silent = Monitor::new().with_cancel(monitor.cancel.clone());
    let Ok(all) = Collection::read(&choosing(origins, &Selection::default()), &silent) else {
        return CastError::Unknown(unknown);
    };
    match Roster::of_games(all.plain_games(), &filters.aliases).find(&unknown.name) {
        Ok(_) => CastError::NoneChosen(unknown.name),
        Err(unknown) => CastError::Unknown(unknown),
    }
}
