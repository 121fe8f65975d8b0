//! A game as data, to be sent to another process. Unlike any record format, it keeps everything.

use serde::{Deserialize, Serialize};

use super::{ReadError, ReadOptions, Record};
use crate::game::{Color, Game, Header, Move, Point, Rule, Size};

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedGame {
    size: Size,
    rule: Rule,
    k: u8,
    header: Header,
    setup: Vec<(Point, Color)>,
    /// As written, with those that cannot be played.
    moves: Vec<(Color, Option<Point>)>,
}

impl PackedGame {
    pub fn of(game: &Game) -> PackedGame {
        let moves = game.moves.iter().chain(&game.unplayed);
        PackedGame {
            size: game.size(),
            rule: game.rule(),
            k: game.variant.k,
            header: game.header.clone(),
            setup: game.setup.clone(),
            moves: moves.map(|step| (step.color, step.point)).collect(),
        }
    }

    /// The moves are held to the rules again, since the data may come from anywhere.
    pub fn unpack(self) -> Result<Game, ReadError> {
        let moves = self.moves.into_iter();
        let record = Record {
            size: self.size,
            rule: self.rule,
            k: self.k,
            header: self.header.clone(),
            setup: self.setup,
            moves: moves.map(|(color, point)| Move { color, point }).collect(),
            ..Record::new(&ReadOptions::default(), None)
        };
        Ok(Game {
            header: self.header,
            ..record.replay()?.0
        })
    }
}
