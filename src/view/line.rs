//! Moves from a start, as a page holds them and sends them back.

use serde::{Deserialize, Serialize};

use crate::game::{
    Color, Game, Header, IllegalMove, IllegalSetup, Move, Point, Position, Rule, Size, Variant,
};
use crate::invalid::InvalidValue;
use crate::record::limits;

/// The board, the rule and the stones that are set up.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Start {
    width: usize,
    height: usize,
    rule: Rule,
    k: u8,
    stones: Vec<(Point, Color)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Turn {
    player: Color,
    /// `None` is a pass.
    point: Option<Point>,
}

impl From<Move> for Turn {
    fn from(Move { color, point }: Move) -> Turn {
        Turn {
            player: color,
            point,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Line {
    start: Start,
    pub moves: Vec<Turn>,
    /// Who is to move after them.
    next: Color,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LineFault {
    #[error(transparent)]
    Variant(#[from] InvalidValue),
    #[error(transparent)]
    Setup(#[from] IllegalSetup),
    #[error("move {0}: {1}")]
    Move(usize, IllegalMove),
    #[error("a line may have up to {} moves", limits::MOVES)]
    TooLong,
    #[error("the line has no move {0}")]
    TooShort(usize),
}

impl Line {
    pub fn of(game: &Game) -> Line {
        Line {
            start: Start {
                width: game.size().width(),
                height: game.size().height(),
                rule: game.rule(),
                k: game.variant.k,
                stones: game.setup.clone(),
            },
            moves: game.moves.iter().copied().map(Turn::from).collect(),
            next: game.final_position().turn,
        }
    }

    /// The moves as far as the rules accept a record's, and the fault in the one after them.
    pub fn playable(&self) -> Result<(Game, Option<LineFault>), LineFault> {
        if self.moves.len() > limits::MOVES {
            return Err(LineFault::TooLong);
        }
        let start = &self.start;
        let variant = Variant::new(Size::new(start.width, start.height)?, start.rule, start.k)?;
        let first_turn = self.moves.first().map_or(self.next, |first| first.player);
        let mut position = Position::from_stones(variant, &start.stones, first_turn)?;
        let mut fault = None;
        let mut next = self.next;
        for (done, turn) in self.moves.iter().enumerate() {
            let step = Move {
                color: turn.player,
                point: turn.point,
            };
            if let Err(illegal) = position.play_recorded(step) {
                fault = Some(LineFault::Move(done + 1, illegal));
                next = turn.player;
                break;
            }
        }
        let moves: Vec<Move> = position.moves().collect();
        let header = Header {
            first_turn: Some(first_turn),
            last_turn: moves
                .last()
                .map(|last| last.color)
                .filter(|&last| last == next),
            result: position.outcome(),
            ..Header::default()
        };
        let game = Game {
            variant,
            header,
            setup: start.stones.clone(),
            moves,
            unplayed: Vec::new(),
        };
        Ok((game, fault))
    }

    /// The position after so many of the moves.
    pub fn position(&self, done: usize) -> Result<Position, LineFault> {
        let (game, fault) = self.playable()?;
        let position = game.position_before(done.saturating_add(1));
        position.ok_or(fault.unwrap_or(LineFault::TooShort(done)))
    }
}
