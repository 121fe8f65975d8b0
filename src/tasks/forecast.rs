//! The moves that a player is likely to make in a position.

use serde::{Deserialize, Serialize};

use crate::game::{Color, Frame, Game, Position};
use crate::records::explorer::{Sequel, SmallIndex, Visit};
use crate::records::{Counts, Input, Roster};
use crate::search::engine::is_trained_for;
use crate::study::opponent::{OpponentModel, Precedent};
use crate::study::profile::FEWEST_GAMES;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::table::Column;
use crate::tasks::options::{Reading, Threads};
use crate::tasks::profile::Profiled;
use crate::tasks::read::typed_position;
use crate::tasks::{Collection, Error, Monitor};

pub use crate::study::opponent::{Forecast, LikelyMove};

/// Whose moves to foretell, and where. The player is the one of `read.choose.player`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The moves that lead to the position, such as `h8 h9 i9`, under the rule and on the board of
    /// the player's first game.
    pub at: String,
    /// The threads.
    #[serde(flatten)]
    pub threads: Threads,
    /// How records are read, and which games are chosen.
    #[serde(flatten)]
    pub read: Reading,
}

/// What the player is likely to do.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// The position.
    pub position: Position,
    /// The moves, and the chance of an error.
    pub forecast: Forecast,
    /// The player's games.
    pub games: u64,
    /// What the inputs held.
    pub counts: Counts,
}

/// Foretells a player's move from that player's games and everyone else's.
pub fn run(inputs: &[Input], options: &Options, monitor: &Monitor<'_>) -> Result<Report, Error> {
    let profiled = Profiled::find(&options.read.origins(inputs)?, None, monitor)?;
    let Profiled {
        collection,
        roster,
        players,
        filters,
    } = &profiled;
    if !filters.whole_names().is_empty() {
        return Err(Error::setting(
            "at",
            "it learns from all of the player's games, and takes no filter that names a player",
        ));
    }
    let subject = Subject {
        collection,
        roster,
        player: players[0],
    };
    let own = collection
        .plain_games()
        .find(|game| roster.players_of(game).contains(&Some(players[0])));
    let variant = own.map(Game::variant).unwrap_or_default();
    let position =
        typed_position(&options.at, variant).map_err(|fault| Error::setting("at", fault))?;
    position
        .check_not_won()
        .map_err(|fault| Error::setting("at", fault))?;
    if !is_trained_for(variant) {
        return Err(Error::cannot(
            "the model knows only five in a row, under freestyle, standard and renju",
        ));
    }
    let forecast = options
        .threads
        .install(|| Ok(subject.forecast(&position, &monitor.cancel)?))?;
    if subject.games() < FEWEST_GAMES as u64 {
        monitor.remark(format_args!(
            "with fewer than {FEWEST_GAMES} games, this is little more than the model of all \
             players"
        ));
    }
    Ok(Report {
        position,
        forecast,
        games: subject.games(),
        counts: collection.counts,
    })
}

/// One of a roster's players.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub collection: &'a Collection,
    pub roster: &'a Roster,
    pub player: usize,
}

impl Subject<'_> {
    pub fn plays(self, game: &Game, side: Color) -> bool {
        self.roster.place_of(game.player(side)) == Some(self.player)
    }

    pub fn games(self) -> u64 {
        self.roster.people[self.player].results.games
    }

    /// `visits` are the collection's, to a position in which `turn` is to move.
    pub fn precedent(self, visits: &[Visit], turn: Color) -> Precedent {
        let mut precedent = Precedent::default();
        for visit in visits {
            if let Sequel::Stone(point) = visit.sequel
                && let Some((_, held)) = self.collection.games.get(visit.game as usize)
            {
                precedent.add(
                    point,
                    self.plays(held.game(), turn),
                    self.plays(held.game(), !turn),
                );
            }
        }
        precedent
    }

    /// For one position, with no index.
    pub fn forecast(self, position: &Position, cancel: &Cancel) -> Result<Forecast, Cancelled> {
        let mut book = SmallIndex::default();
        for (place, game) in self.collection.plain_games().enumerate() {
            book.add(game, place, position.moves().len() + 1);
        }
        let precedent = self.precedent(&book.visits(&Frame::of(position)), position.turn);
        OpponentModel::built_in().forecast(position, &precedent, cancel)
    }
}

/// The columns of the likely moves.
pub fn columns() -> [Column<LikelyMove>; 5] {
    type MoveColumn = Column<LikelyMove>;
    fn short(number: f64) -> f64 {
        (number * 1e4).round() / 1e4
    }
    [
        MoveColumn::new("move", |one| one.point),
        MoveColumn::new("probability", |one| short(one.probability)),
        MoveColumn::new("field_probability", |one| short(one.field_probability)),
        MoveColumn::new("games", |one| one.games),
        MoveColumn::new("cost", |one| short(one.cost)),
    ]
}
