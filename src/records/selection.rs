//! Choosing among games, whether they come from records or from saved results.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::Aliases;
use super::filters::{Filters, ResultFilter};
use crate::game::{Game, GameId, Opening, Pattern};
use crate::support::day::period;
use crate::support::invalid::{Invalid, InvalidValue, deserialize_as_text};

/// Which games are wanted. The default takes all. The tests on each game apply first, then
/// `unique`, the sample, the limit, and last the games that are named.
///
/// ```
/// use std::ops::ControlFlow;
/// use gobang_scn::{Inputs, ResultFilter, Selection};
///
/// let selection = Selection::default().with_results([ResultFilter::Decisive]).with_unique(true);
/// let games = "h8 i9 1-0\nh8 g9 1-0\nh8 h9 draw\n";
/// let inputs = Inputs::from_bytes("typed", games).with_selection(selection);
/// let counts = inputs.read(|_| ControlFlow::Continue(()));
/// assert_eq!((counts.games, counts.left_out), (1, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub(crate) filters: Filters,
    pub(crate) games: Vec<GameRef>,
}

/// Names a game, as `--game` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum GameRef {
    /// Its number among the chosen games, or in saved results.
    Number(u64),
    /// Its id, which every copy of the game has too.
    Id(GameId),
}

impl From<u64> for GameRef {
    fn from(number: u64) -> GameRef {
        GameRef::Number(number)
    }
}

impl From<GameId> for GameRef {
    fn from(id: GameId) -> GameRef {
        GameRef::Id(id)
    }
}

impl FromStr for GameRef {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<GameRef, InvalidValue> {
        match text.trim().parse() {
            Ok(number @ 1..) => Ok(GameRef::Number(number)),
            _ => text.parse().map(GameRef::Id),
        }
    }
}

deserialize_as_text!(GameRef);

impl fmt::Display for GameRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameRef::Number(number) => number.fmt(f),
            GameRef::Id(id) => id.fmt(f),
        }
    }
}

impl Default for Selection {
    fn default() -> Selection {
        Selection {
            filters: Filters {
                seed: crate::support::random::USUAL_SEED,
                ..Filters::default()
            },
            games: Vec::new(),
        }
    }
}

impl Selection {
    /// Games in which a player's name contains one of these, in any case.
    pub fn with_players(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.player = names.into_iter().map(Into::into).collect();
        self
    }

    /// Games in which one of these players has Black. A name must be whole, but its spacing, case
    /// and width and the order of its parts do not matter.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use gobang_scn::{Inputs, Selection};
    ///
    /// let games = "(;PB[BergOlga]DT[2012-05-05];B[hh])(;PB[Berg]DT[2012-05-05];B[hh])";
    /// let selection = Selection::default().with_black(["OLGA BERG"]).with_dates(Some("2012"), None)?;
    /// let inputs = Inputs::from_bytes("typed", games).with_selection(selection);
    /// assert_eq!(inputs.read(|_| ControlFlow::Continue(())).games, 1);
    /// # Ok::<(), gobang_scn::InvalidValue>(())
    /// ```
    pub fn with_black(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.black = names.into_iter().map(Into::into).collect();
        self
    }

    /// As [`with_black`](Selection::with_black), for White.
    pub fn with_white(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.white = names.into_iter().map(Into::into).collect();
        self
    }

    /// Games that one of these players won, named as for [`with_black`](Selection::with_black).
    pub fn with_winners(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.winner = names.into_iter().map(Into::into).collect();
        self
    }

    /// Games that one of these players lost, named as for [`with_black`](Selection::with_black).
    pub fn with_losers(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.loser = names.into_iter().map(Into::into).collect();
        self
    }

    /// Games between these two, with either colours, named as for
    /// [`with_black`](Selection::with_black).
    pub fn with_opponents(mut self, one: &str, other: &str) -> Selection {
        self.filters.between = Some([one.into(), other.into()]);
        self
    }

    /// More spellings for the filters that take whole names.
    pub fn with_aliases(mut self, aliases: Aliases) -> Selection {
        self.filters.aliases = aliases;
        self
    }

    /// Games whose event contains one of these, in any case and width.
    pub fn with_events(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Selection {
        self.filters.event = names.into_iter().map(Into::into).collect();
        self
    }

    /// Games from the start of one day, month or year to the end of another. A game whose date does
    /// not show that it is one of those is left out.
    pub fn with_dates(
        mut self,
        since: Option<&str>,
        until: Option<&str>,
    ) -> Result<Selection, InvalidValue> {
        let days = |date: &str| period(date).ok_or_else(|| Invalid::Date(date.into()));
        self.filters.since = since.map(days).transpose()?.map(|[first, _]| first);
        self.filters.until = until.map(days).transpose()?.map(|[_, last]| last);
        match (self.filters.since.clone(), self.filters.until.clone()) {
            (Some(since), Some(until)) if since > until => {
                Err(Invalid::Period { since, until }.into())
            }
            _ => Ok(self),
        }
    }

    /// Games with one of these results.
    pub fn with_results(mut self, results: impl IntoIterator<Item = ResultFilter>) -> Selection {
        self.filters.result = results.into_iter().collect();
        self
    }

    /// Games with one of these openings.
    pub fn with_openings(mut self, openings: impl IntoIterator<Item = Opening>) -> Selection {
        self.filters.opening = openings.into_iter().collect();
        self
    }

    /// Games that went in one of these ways. Only games of saved results have a pattern.
    pub fn with_patterns(mut self, patterns: impl IntoIterator<Item = Pattern>) -> Selection {
        self.filters.pattern = patterns.into_iter().collect();
        self
    }

    /// Games of at least and at most so many plies.
    pub fn with_plies(
        mut self,
        least: Option<usize>,
        most: Option<usize>,
    ) -> Result<Selection, InvalidValue> {
        if let (Some(least), Some(most)) = (least, most)
            && least > most
        {
            return Err(Invalid::Plies { least, most }.into());
        }
        self.filters.min_plies = least;
        self.filters.max_plies = most;
        Ok(self)
    }

    /// Whether to leave out games that repeat an earlier one, also mirrored or rotated.
    pub fn with_unique(mut self, unique: bool) -> Selection {
        self.filters.unique = unique;
        self
    }

    /// So many games, drawn at random.
    pub fn with_sample(mut self, games: usize) -> Selection {
        self.filters.sample = Some(games);
        self
    }

    /// The seed of the sample, and of a comparison's resampling. The default is 1.
    pub fn with_seed(mut self, seed: u64) -> Selection {
        self.filters.seed = seed;
        self
    }

    /// Stops after so many games.
    pub fn with_limit(mut self, games: u64) -> Selection {
        self.filters.limit = Some(games);
        self
    }

    /// Only the games with these numbers or ids, which keep their numbers. It is an error if one is
    /// absent. As with the other lists, an empty one leaves every game.
    pub fn with_games(mut self, games: impl IntoIterator<Item = impl Into<GameRef>>) -> Selection {
        self.games = games.into_iter().map(Into::into).collect();
        self
    }

    /// For showing games in the order in which they were asked for.
    pub(crate) fn place_among_named(&self, number: u64, id: GameId) -> Option<usize> {
        let names = [GameRef::Number(number), GameRef::Id(id)];
        self.games.iter().position(|name| names.contains(name))
    }

    /// A sample needs to know how many games it is drawn from. For that, and only then,
    /// `each_game` is called to go through them all.
    pub(crate) fn sieve<E>(
        &self,
        each_game: impl FnOnce(&mut dyn FnMut(&Game, Option<Pattern>)) -> Result<(), E>,
    ) -> Result<Sieve<'_>, E> {
        let mut sieve = Sieve::new(&self.filters);
        sieve.named = self.games.iter().map(|&game| (game, false)).collect();
        if let Some(wanted) = self.filters.sample {
            let mut trial = Sieve::new(&self.filters);
            each_game(&mut |game, pattern| _ = trial.passes(game, pattern))?;
            let mut random = ChaCha8Rng::seed_from_u64(self.filters.seed);
            let drawn =
                rand::seq::index::sample(&mut random, trial.eligible, wanted.min(trial.eligible));
            sieve.drawn = Some(drawn.into_iter().collect());
        }
        Ok(sieve)
    }
}

/// Applies a selection's filters to games in order.
pub(crate) struct Sieve<'a> {
    filters: &'a Filters,
    seen: HashSet<u128>,
    /// The sample, as places among the eligible games.
    drawn: Option<HashSet<usize>>,
    /// The games that are asked for by name, and whether each has been met.
    named: Vec<(GameRef, bool)>,
    eligible: usize,
    passed: u64,
}

impl Sieve<'_> {
    fn new(filters: &Filters) -> Sieve<'_> {
        Sieve {
            filters,
            seen: HashSet::new(),
            drawn: None,
            named: Vec::new(),
            eligible: 0,
            passed: 0,
        }
    }

    pub fn passes(&mut self, game: &Game, pattern: Option<Pattern>) -> bool {
        if !self.filters.admit(game)
            || !self.filters.admit_pattern(pattern)
            || (self.filters.unique && !self.seen.insert(game.fingerprint()))
        {
            return false;
        }
        let is_drawn = self
            .drawn
            .as_ref()
            .is_none_or(|drawn| drawn.contains(&self.eligible));
        self.eligible += 1;
        self.passed += u64::from(is_drawn);
        is_drawn
    }

    /// For a game that has passed.
    pub fn is_named(&mut self, number: u64, game: &Game) -> bool {
        if self.named.is_empty() {
            return true;
        }
        let names = [GameRef::Number(number), GameRef::Id(game.id())];
        let mut is_named = false;
        for (_, is_met) in self
            .named
            .iter_mut()
            .filter(|(name, _)| names.contains(name))
        {
            *is_met = true;
            is_named = true;
        }
        is_named
    }

    /// The first named game that has not been met.
    pub fn absent(&self) -> Option<GameRef> {
        self.named
            .iter()
            .find(|(_, is_met)| !is_met)
            .map(|&(name, _)| name)
    }

    pub fn passed(&self) -> u64 {
        self.passed
    }

    pub fn is_at_limit(&self) -> bool {
        self.filters.limit == Some(self.passed)
    }
}
