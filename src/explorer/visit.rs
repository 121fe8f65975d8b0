use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::{Frame, Game, Move, Outcome, Point};

/// What a game did in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) enum Sequel {
    Stone(Point),
    Pass,
    End,
}

impl Sequel {
    fn of(next: Option<&Move>) -> Sequel {
        match next {
            Some(step) => step.point.map_or(Sequel::Pass, Sequel::Stone),
            None => Sequel::End,
        }
    }

    fn moved(self, image: impl FnOnce(Point) -> Point) -> Sequel {
        match self {
            Sequel::Stone(point) => Sequel::Stone(image(point)),
            other => other,
        }
    }
}

impl fmt::Display for Sequel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Sequel::Stone(point) => point.fmt(f),
            Sequel::Pass => f.pad(Move::PASS),
            Sequel::End => Ok(()),
        }
    }
}

impl Serialize for Sequel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One game's first time in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    /// The game's place among those that were indexed, from 0.
    pub game: u32,
    /// The plies that had been played.
    pub done: u16,
    pub sequel: Sequel,
    pub result: Option<Outcome>,
}

/// Each position of the game at this `place`, by its frame's hash.
pub(super) fn visits_of(game: &Game, place: u32) -> impl Iterator<Item = (u64, Visit)> {
    game.positions().enumerate().map(move |(done, position)| {
        let frame = Frame::of(&position);
        let visit = Visit {
            game: place,
            done: done as u16,
            sequel: Sequel::of(game.moves.get(done)).moved(|point| frame.stored(point)),
            result: game.result(),
        };
        (frame.hash, visit)
    })
}

const RESULTS: [Option<Outcome>; 4] = [
    None,
    Some(Outcome::Black),
    Some(Outcome::White),
    Some(Outcome::Draw),
];
const NO_STONE: u8 = u8::MAX;

impl Visit {
    pub(super) fn shown_in(self, frame: &Frame) -> Visit {
        Visit {
            sequel: self.sequel.moved(|point| frame.shown(point)),
            ..self
        }
    }

    pub(super) fn to_bytes(self) -> [u8; 9] {
        let [a, b, c, d] = self.game.to_le_bytes();
        let [e, f] = self.done.to_le_bytes();
        let [x, y] = match self.sequel {
            Sequel::Stone(point) => [point.x, point.y],
            Sequel::Pass => [NO_STONE, 0],
            Sequel::End => [NO_STONE, 1],
        };
        let result = RESULTS.iter().position(|&result| result == self.result);
        [a, b, c, d, e, f, x, y, result.unwrap_or(0) as u8]
    }

    pub(super) fn from_bytes([a, b, c, d, e, f, x, y, result]: [u8; 9]) -> Visit {
        Visit {
            game: u32::from_le_bytes([a, b, c, d]),
            done: u16::from_le_bytes([e, f]),
            sequel: match [x, y] {
                [NO_STONE, 0] => Sequel::Pass,
                [NO_STONE, _] => Sequel::End,
                _ => Sequel::Stone(Point { x, y }),
            },
            result: RESULTS[usize::from(result) % RESULTS.len()],
        }
    }
}
