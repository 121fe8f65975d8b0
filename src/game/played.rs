use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

use super::{ByColor, Color, Opening, Outcome, Point, Position, Rule, Size, Symmetry, Variant};

/// A stone or a pass, and who played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The player.
    pub color: Color,
    /// Where the stone went; `None` is a pass.
    pub point: Option<Point>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            Some(point) => point.fmt(f),
            None => f.pad("pass"),
        }
    }
}

/// What a record says about a game besides its moves. Text that it lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    pub players: ByColor<String>,
    pub event: String,
    pub date: String,
    /// Whether or when the players swapped colours, as written.
    pub swap: String,
    /// The fifth moves that were offered, as written.
    pub offers: String,
    pub result: Option<Outcome>,
    /// Who is to move among the set-up stones, where the record says so.
    pub first_turn: Option<Color>,
}

/// A game as far as the rules accept it: every move is on an empty point of the board, and none
/// follows a win. [`Record::replay`](crate::Record::replay) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) variant: Variant,
    pub(crate) header: Header,
    pub(crate) setup: Vec<(Point, Color)>,
    pub(crate) moves: Vec<Move>,
    /// The rest of the record, from the first move that the rules did not accept.
    pub(crate) unplayed: Vec<Move>,
}

impl Game {
    /// A player's name; empty if the record has none.
    pub fn player(&self, color: Color) -> &str {
        &self.header.players[color]
    }

    /// The tournament or other occasion; empty if the record has none.
    pub fn event(&self) -> &str {
        &self.header.event
    }

    /// The date as the record writes it; empty if it has none.
    pub fn date(&self) -> &str {
        &self.header.date
    }

    /// What the record states, else what the board shows.
    pub fn result(&self) -> Option<Outcome> {
        self.header.result
    }

    /// The rule that the game was replayed under.
    pub fn rule(&self) -> Rule {
        self.variant.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.variant.size
    }

    /// The stones on the board before the first move.
    pub fn setup(&self) -> &[(Point, Color)] {
        &self.setup
    }

    /// The moves, one per ply.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub(crate) fn winner(&self) -> Option<Color> {
        self.result().and_then(Outcome::winner)
    }

    fn first_position(&self) -> Position {
        let mut position = Position::new(self.variant);
        for &(point, color) in &self.setup {
            position.set_up(point, color);
        }
        position.turn = self.header.first_turn.unwrap_or(Color::Black);
        position
    }

    /// Each move, with the position that it was played in.
    pub(crate) fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.first_position(), |position, &step| {
            position.turn = step.color;
            let before = position.clone();
            position.apply(step);
            Some((before, step))
        })
    }

    pub(crate) fn position_after(&self, plies: usize) -> Position {
        let mut position = self.first_position();
        self.moves[..plies].iter().for_each(|&step| position.apply(step));
        position.turn = self.moves.get(plies).map_or(position.turn, |next| next.color);
        position
    }

    pub(crate) fn final_position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    /// Whether the last move won on the board.
    pub(crate) fn ends_in_win(&self) -> bool {
        self.plies()
            .last()
            .is_some_and(|(position, step)| step.point.is_some_and(|point| position.wins(point, step.color)))
    }

    pub(crate) fn ends_in_foul(&self) -> bool {
        self.plies()
            .last()
            .is_some_and(|(position, step)| step.point.is_some_and(|point| position.foul(point).is_some()))
    }

    pub(crate) fn opening(&self) -> Option<Opening> {
        let [first, second, third] = *self.moves.first_chunk()?;
        let colors = [first.color, second.color, third.color];
        if !self.setup.is_empty() || colors != [Color::Black, Color::White, Color::Black] {
            return None;
        }
        Opening::of([first.point?, second.point?, third.point?], self.variant)
    }

    /// A 128-bit hash of the board and stones that mirrored and rotated games share.
    pub(crate) fn fingerprint(&self) -> u128 {
        let size = self.size();
        let spelling = |symmetry: Symmetry| {
            let code = |point: Option<Point>, color: Color| {
                let index = point.map_or(size.area(), |point| size.index(symmetry.apply(point, size)));
                ((2 * index + color as usize) as u16).to_le_bytes()
            };
            let mut codes: Vec<[u8; 2]> = self.setup.iter().map(|&(point, color)| code(Some(point), color)).collect();
            codes.sort_unstable();
            codes.extend([[u8::MAX, self.variant.k], [size.width() as u8, size.height() as u8]]);
            codes.extend(self.moves.iter().map(|step| code(step.point, step.color)));
            xxh3_128(codes.as_flattened())
        };
        Symmetry::all(size).map(spelling).min().unwrap_or_default()
    }
}
