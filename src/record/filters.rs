//! The tests that a selection makes on each game by itself.

use std::mem::take;

use serde::{Serialize, Serializer};

use super::names::{Aliases, Name, Roster, UnknownPlayer, folded};
use crate::day::widest_period;
use crate::game::{Color, Game, Opening, Outcome};

/// As `run.json` records them, under the names of their flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Filters {
    pub player: Vec<String>,
    pub result: Vec<ResultFilter>,
    #[serde(serialize_with = "opening_codes")]
    pub opening: Vec<Opening>,
    pub min_plies: Option<usize>,
    pub max_plies: Option<usize>,
    pub unique: bool,
    pub sample: Option<usize>,
    pub seed: u64,
    pub limit: Option<u64>,
    // Results that use none of the rest record the same as they always did.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub black: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub white: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub winner: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loser: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub between: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub event: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    #[serde(skip_serializing_if = "has_no_file", serialize_with = "file_name")]
    pub aliases: Aliases,
}

fn opening_codes<S: Serializer>(openings: &[Opening], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(openings.iter().map(|opening| opening.code()))
}

/// A result that a [`Selection`](crate::Selection) can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ResultFilter {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Neither won.
    Draw,
    /// Either won.
    Decisive,
    /// The game has no result.
    Unknown,
}

impl ResultFilter {
    fn admits(self, game: &Game) -> bool {
        match self {
            ResultFilter::Black => game.result() == Some(Outcome::Black),
            ResultFilter::White => game.result() == Some(Outcome::White),
            ResultFilter::Draw => game.result() == Some(Outcome::Draw),
            ResultFilter::Decisive => game.winner().is_some(),
            ResultFilter::Unknown => game.result().is_none(),
        }
    }
}

fn has_no_file(aliases: &Aliases) -> bool {
    aliases.path.is_none()
}

fn file_name<S: Serializer>(aliases: &Aliases, serializer: S) -> Result<S::Ok, S::Error> {
    aliases
        .path
        .as_ref()
        .map(|path| path.to_string_lossy())
        .serialize(serializer)
}

/// An empty list asks for nothing.
fn has_any<T>(wanted: &[T], test: impl Fn(&T) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(test)
}

impl Filters {
    /// The keys that are recorded only where they are used.
    pub const LATER_KEYS: [&str; 9] = [
        "black", "white", "winner", "loser", "between", "event", "since", "until", "aliases",
    ];

    pub fn admit(&self, game: &Game) -> bool {
        let plays = |name: &String| {
            let names = Color::ALL.map(|side| game.player(side).to_lowercase());
            names.iter().any(|own| own.contains(&name.to_lowercase()))
        };
        has_any(&self.player, plays)
            && has_any(&self.result, |result| result.admits(game))
            && has_any(&self.opening, |&opening| game.opening() == Some(opening))
            && has_any(&self.event, |event| {
                folded(game.event()).contains(&folded(event))
            })
            && self.min_plies.is_none_or(|least| game.moves.len() >= least)
            && self.max_plies.is_none_or(|most| game.moves.len() <= most)
            && self.admit_date(game)
            && self.admit_players(game)
    }

    /// Takes away the filters that name players, and returns those that take whole names.
    pub fn split_off_players(&mut self) -> Filters {
        self.player.clear();
        Filters {
            black: take(&mut self.black),
            white: take(&mut self.white),
            winner: take(&mut self.winner),
            loser: take(&mut self.loser),
            between: self.between.take(),
            aliases: self.aliases.clone(),
            ..Filters::default()
        }
    }

    pub fn whole_names(&self) -> Vec<&String> {
        let lists = [&self.black, &self.white, &self.winner, &self.loser];
        lists
            .into_iter()
            .flatten()
            .chain(self.between.iter().flatten())
            .collect()
    }

    fn admit_date(&self, game: &Game) -> bool {
        if self.since.is_none() && self.until.is_none() {
            return true;
        }
        widest_period(game.date()).is_some_and(|[first, last]| {
            self.since.as_ref().is_none_or(|since| first >= *since)
                && self.until.as_ref().is_none_or(|until| last <= *until)
        })
    }

    fn admit_players(&self, game: &Game) -> bool {
        let name = |spelling: &str| Name::new(self.aliases.resolve(spelling));
        let is = |side: Color, wanted: &str| name(game.player(side)).is_same(&name(wanted));
        let winner = game.winner();
        let are_both = |[one, other]: &[String; 2]| {
            Color::ALL
                .iter()
                .any(|&side| is(side, one) && is(!side, other))
        };
        has_any(&self.black, |wanted| is(Color::Black, wanted))
            && has_any(&self.white, |wanted| is(Color::White, wanted))
            && has_any(&self.winner, |wanted| {
                winner.is_some_and(|side| is(side, wanted))
            })
            && has_any(&self.loser, |wanted| {
                winner.is_some_and(|side| is(!side, wanted))
            })
            && self.between.as_ref().is_none_or(are_both)
    }

    /// The first whole name that is asked for, and that no game has. `each_game` goes through all
    /// games, and is called only if there is such a name to look for.
    pub fn unknown_player(
        &self,
        each_game: impl FnOnce(&mut dyn FnMut(&Game)),
    ) -> Option<UnknownPlayer> {
        let wanted = self.whole_names();
        wanted.first()?;
        let mut pairs: Vec<[String; 2]> = Vec::new();
        each_game(&mut |game| pairs.push(Color::ALL.map(|side| game.player(side).to_owned())));
        let games: Vec<_> = pairs
            .iter()
            .map(|pair| (pair.each_ref().map(String::as_str), None))
            .collect();
        let roster = Roster::new(&games, &self.aliases);
        wanted.into_iter().find_map(|name| roster.find(name).err())
    }
}
