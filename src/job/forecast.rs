//! A collection's players, as opponents.

use super::Collection;
use crate::cancel::{Cancel, Cancelled};
use crate::explorer::{Book, Sequel, Visit};
use crate::game::{Color, Frame, Game, Position};
use crate::opponent::{Forecast, LikelyMove, OpponentModel, Precedent};
use crate::record::Roster;
use crate::table::Column;

/// One of a roster's players.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub collection: &'a Collection,
    pub roster: &'a Roster,
    pub player: usize,
}

impl Subject<'_> {
    fn plays(self, game: &Game, side: Color) -> bool {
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
        let mut book = Book::default();
        for (place, game) in self.collection.plain_games().enumerate() {
            book.add(game, place, position.moves().len() + 1);
        }
        let precedent = self.precedent(&book.visits(&Frame::of(position)), position.turn);
        OpponentModel::built_in().forecast(position, &precedent, cancel)
    }
}

pub(crate) fn columns() -> [Column<LikelyMove>; 5] {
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
