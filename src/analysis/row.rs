use super::Situation;
use crate::game::{Color, Move, Point};
use crate::proof::{Proof, Verdict};
use crate::review::{Advice, Mark};
use crate::search::Scn;

/// The position before one move. Every value is from the side of the player about to move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The move's number, from 1.
    pub ply: usize,
    /// The move that was played from this position.
    pub played: Move,
    /// The evaluation of the position itself.
    pub static_value: i32,
    /// The minimax value. [`WIN`](crate::WIN) is a forced win, and its negative a forced loss.
    pub m: i32,
    /// The value of the played move; `None` for a pass.
    pub m_played: Option<i32>,
    /// A legal move that reaches `m`; `None` if there is no move.
    pub best_move: Option<Point>,
    /// One for each of [`Settings::thresholds`](crate::Settings::thresholds).
    pub scn: Vec<Scn>,
    /// For each of [`Method::margins`](crate::Method::margins), the leaves that would have to
    /// change for M to rise by that much.
    pub rise: Vec<Scn>,
    /// Likewise for M to fall.
    pub fall: Vec<Scn>,
    /// The probability that the player wins, if the game is decisive. It exists for the built-in
    /// evaluations at the default settings, on 15x15 and under any rule but capture.
    pub win_chance: Option<f64>,
    /// How the player's SCN stands against the opponent's in the row before, if there is one.
    pub situation: Option<Situation>,
    /// A forced win or loss, where proofs were sought and one was found.
    pub proof: Option<Proof>,
    /// What there is to say about the move, where proofs were sought.
    pub mark: Option<Mark>,
    /// The engine's move, chance and the played move's cost, in a
    /// [review](crate::Settings::with_review) of five in a row under any rule but capture.
    pub advice: Option<Advice>,
}

impl Row {
    /// A row that has no values yet.
    pub(crate) fn blank(ply: usize, played: Move) -> Row {
        Row {
            ply,
            played,
            static_value: 0,
            m: 0,
            m_played: None,
            best_move: None,
            scn: Vec::new(),
            rise: Vec::new(),
            fall: Vec::new(),
            win_chance: None,
            situation: None,
            proof: None,
            mark: None,
            advice: None,
        }
    }

    /// The player about to move.
    pub fn player(&self) -> Color {
        self.played.color
    }

    /// What has been proven for that player.
    pub fn verdict(&self) -> Option<Verdict> {
        self.proof.as_ref().map(|proof| proof.verdict)
    }
}
