//! Everyone who plays in some games.

use crate::record::{Person, Roster};
use crate::study::{Measured, rounded};
use crate::table::{Cells, cells};
use crate::text::joined;

/// Between the names in one cell, since a name may hold a comma.
const SEPARATOR: &str = " | ";

pub(crate) const COLUMNS: [&str; 10] = [
    "player",
    "games",
    "wins",
    "draws",
    "losses",
    "score",
    "low",
    "high",
    "spellings",
    "may_be",
];

/// A row for each player, with the [`COLUMNS`].
pub(crate) fn player_rows(roster: &Roster, doubts: &[Vec<usize>]) -> Vec<Cells> {
    let row = |(person, others): (&Person, &Vec<usize>)| {
        let results = person.results;
        let interval = Measured::score(results).and_then(|score| score.interval);
        cells![
            "player" => person.name,
            "games" => results.games,
            "wins" => results.wins,
            "draws" => results.draws,
            "losses" => results.losses,
            "score" => results.score().and_then(rounded),
            "low" => interval.and_then(|[low, _]| rounded(low)),
            "high" => interval.and_then(|[_, high]| rounded(high)),
            "spellings" => joined(person.spellings.iter().map(|spelling| &spelling.0), SEPARATOR),
            "may_be" => joined(others.iter().map(|&other| &roster.people[other].name), SEPARATOR),
        ]
    };
    roster.people.iter().zip(doubts).map(row).collect()
}
