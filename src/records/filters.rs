//! The tests that a selection puts to each game.

use std::mem::take;

use serde::{Deserialize, Serialize, Serializer};

use super::Aliases;
use super::names::{Name, Roster, UnknownPlayer, folded};
use crate::game::{Color, Game, Opening, Outcome, Pattern};
use crate::support::day::widest_period;

/// As `run.json` records them, under the names of their flags.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Filters {
    pub player: Vec<String>,
    pub result: Vec<ResultFilter>,
    pub opening: Vec<Opening>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pattern: Vec<Pattern>,
    pub min_plies: Option<usize>,
    pub max_plies: Option<usize>,
    pub unique: bool,
    pub sample: Option<usize>,
    pub seed: u64,
    pub limit: Option<u64>,
    pub black: Vec<String>,
    pub white: Vec<String>,
    pub winner: Vec<String>,
    pub loser: Vec<String>,
    pub between: Option<[String; 2]>,
    pub event: Vec<String>,
    pub since: Option<String>,
    pub until: Option<String>,
    #[serde(serialize_with = "file_name")]
    pub aliases: Aliases,
}

/// A result that a [`Selection`](crate::Selection) can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    #[cfg_attr(feature = "cli", value(alias = "none"))]
    #[serde(alias = "none")]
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

fn has_in_name(game: &Game, side: Color, part: &str) -> bool {
    game.player(side)
        .to_lowercase()
        .contains(&part.to_lowercase())
}

impl Filters {
    pub fn admit(&self, game: &Game) -> bool {
        let plays = |name: &String| Color::ALL.iter().any(|&side| has_in_name(game, side, name));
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

    pub fn admit_pattern(&self, pattern: Option<Pattern>) -> bool {
        has_any(&self.pattern, |&wanted| pattern == Some(wanted))
    }

    /// Whether the filters that name players ask for this side of a game that they admit. With none,
    /// they ask for both.
    pub fn names_side(&self, game: &Game, side: Color) -> bool {
        let is_named = |names: &[String], is_theirs: bool| !names.is_empty() && is_theirs;
        let names_nobody = [
            &self.player,
            &self.black,
            &self.white,
            &self.winner,
            &self.loser,
        ]
        .iter()
        .all(|names| names.is_empty());
        names_nobody
            || self.player.iter().any(|name| has_in_name(game, side, name))
            || is_named(&self.black, side == Color::Black)
            || is_named(&self.white, side == Color::White)
            || is_named(&self.winner, game.winner() == Some(side))
            || is_named(&self.loser, game.winner() == Some(!side))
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
        let roster = Roster::of_names(&pairs, &self.aliases);
        wanted.into_iter().find_map(|name| roster.find(name).err())
    }
}
