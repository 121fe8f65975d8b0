use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Sequel;
use super::visit::Visit;
use crate::game::Outcome;

/// The games that did the same in a position.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Continuation {
    /// A point, `pass`, or empty for the games that ended here.
    #[serde(rename = "move")]
    pub sequel: Sequel,
    /// With those that have no result.
    pub games: u64,
    pub black_wins: u64,
    pub white_wins: u64,
    pub draws: u64,
}

/// The commonest first.
pub(crate) fn continuations(visits: &[Visit]) -> Vec<Continuation> {
    let mut by_sequel: BTreeMap<Sequel, Continuation> = BTreeMap::new();
    for visit in visits {
        let tally = by_sequel.entry(visit.sequel).or_insert(Continuation {
            sequel: visit.sequel,
            games: 0,
            black_wins: 0,
            white_wins: 0,
            draws: 0,
        });
        tally.games += 1;
        match visit.result {
            Some(Outcome::Black) => tally.black_wins += 1,
            Some(Outcome::White) => tally.white_wins += 1,
            Some(Outcome::Draw) => tally.draws += 1,
            None => {}
        }
    }
    let mut all: Vec<Continuation> = by_sequel.into_values().collect();
    all.sort_by_key(|tally| Reverse(tally.games));
    all
}
