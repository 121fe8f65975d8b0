//! Names that may be one player, and that only the user can settle.

use std::collections::{BTreeSet, HashMap};

use super::name::is_initial;
use super::{Name, Roster};

/// Names are compared only if a part of each starts with the same so many characters.
const SHARED_START: usize = 3;
/// Each so many letters of a name may hold one misspelling.
const LETTERS_PER_SLIP: usize = 7;
/// A name that could be more players than this, such as a given name alone, suggests none.
const MOST_SUGGESTED: usize = 3;

impl Roster {
    /// For each player, the others whom that name may stand for. Two who played each other are
    /// never suggested, and nor is a name that the aliases settle.
    pub fn doubts(&self) -> Vec<Vec<usize>> {
        let names: Vec<Name> = self
            .people
            .iter()
            .map(|person| Name::new(&person.name))
            .collect();
        let starts = |name: &Name| -> Vec<String> {
            let long = name.parts.iter().filter(|part| !is_initial(part));
            long.map(|part| part.chars().take(SHARED_START).collect())
                .collect()
        };
        let mut by_start: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, name) in names.iter().enumerate() {
            for start in starts(name) {
                by_start.entry(start).or_default().push(place);
            }
        }
        let doubts_of = |(place, name): (usize, &Name)| {
            let near: BTreeSet<usize> = starts(name)
                .iter()
                .flat_map(|start| &by_start[start])
                .copied()
                .collect();
            let may_be = |&other: &usize| {
                // Of two spellings, the rarer is the doubtful one.
                let is_misspelt = other < place && is_misspelling(name, &names[other]);
                other != place
                    && !self.opponents.contains(&(place, other))
                    && (is_short_for(name, &names[other]) || is_misspelt)
            };
            let others: Vec<usize> = near.into_iter().filter(may_be).collect();
            let is_settled = self.aliases.settles(&self.people[place].spellings[0].0);
            if is_settled || others.len() > MOST_SUGGESTED {
                Vec::new()
            } else {
                others
            }
        };
        names.iter().enumerate().map(doubts_of).collect()
    }
}

/// Whether each part of `short` is one of `full`'s, or its initial, and one is whole.
fn is_short_for(short: &Name, full: &Name) -> bool {
    let mut left: Vec<&String> = full.parts.iter().collect();
    let (initials, whole): (Vec<&String>, Vec<&String>) =
        short.parts.iter().partition(|part| is_initial(part));
    for part in whole.iter().chain(&initials) {
        let fits = |other: &&String| {
            other == part || (is_initial(part) && other.starts_with(part.as_str()))
        };
        let Some(place) = left.iter().position(fits) else {
            return false;
        };
        left.remove(place);
    }
    let is_only_a_number = whole
        .iter()
        .all(|part| !part.chars().any(char::is_alphabetic));
    !is_only_a_number && (left.iter().any(|part| !is_initial(part)) || !initials.is_empty())
}

fn is_misspelling(one: &Name, other: &Name) -> bool {
    let digits = |name: &Name| -> String {
        name.orders[0]
            .chars()
            .filter(char::is_ascii_digit)
            .collect()
    };
    let has_initial = |name: &Name| name.parts.iter().any(|part| is_initial(part));
    let written = &one.orders[0];
    let slips = written.chars().count() / LETTERS_PER_SLIP;
    let is_near = |order: &String| strsim::osa_distance(written, order) <= slips;
    !has_initial(one)
        && !has_initial(other)
        && digits(one) == digits(other)
        && other.orders.iter().any(is_near)
}
