//! Why a file, or a game in it, is skipped.

use std::sync::Arc;
use std::{fmt, io};

use super::limits;
use crate::game::{Color, IllegalMove, IllegalSetup, Move, Rule, Size};
use crate::support::invalid::InvalidValue;
use crate::support::message::{Message, message, setting};

/// A file, or a game in it, that could not be read. It prints as the file, the place and the cause.
///
/// ```
/// use gobang_scn::{Found, Inputs, ReadCause};
///
/// let found = Inputs::from_bytes("go.sgf", "(;GM[1]SZ[19]KM[6.5];B[pd])").to_vec();
/// let Found::Skipped(error) = &found[0] else { panic!() };
/// assert!(matches!(error.cause(), ReadCause::OtherGame(_)));
/// assert_eq!(error.line(), Some(1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {place}{cause}")]
pub struct ReadError {
    pub(super) file: Arc<str>,
    pub(super) index: Option<u64>,
    pub(super) place: Place,
    pub(super) cause: Box<ReadCause>,
}

impl ReadError {
    /// The file's path; in an archive, `archive/member`.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The game's place in the file, from 1, where that is known.
    pub fn index(&self) -> Option<u64> {
        self.index
    }

    /// The line of the file, where the format has lines.
    pub fn line(&self) -> Option<u64> {
        self.place.line
    }

    /// The ply that it concerns, counted from 1.
    pub fn ply(&self) -> Option<usize> {
        self.place.ply
    }

    /// What is wrong.
    pub fn cause(&self) -> &ReadCause {
        &self.cause
    }

    /// The place and the cause.
    pub(crate) fn message(&self) -> Message {
        message!("{}{}", self.place, self.cause)
    }
}

/// The cause of a [`ReadError`]. Text in a variant is the reader's account for people, and may be
/// reworded; go by the variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadCause {
    /// The system could not give the bytes.
    #[error("{1}")]
    Io(io::ErrorKind, String),
    /// The file has no bytes.
    #[error("the file is empty")]
    Empty,
    /// The file seems to be something else, such as "a PDF document".
    #[error(
        "this seems to be {0}, not a gomoku record ({format} overrides that)",
        format = setting("format")
    )]
    NoRecord(&'static str),
    /// A file that is named as text seems to be none.
    #[error(
        "this seems to be binary data, or UTF-16 that needs {}, not a gomoku record ({} overrides \
         that)",
        setting("encoding"),
        setting("format")
    )]
    NotText,
    /// The record is of another game, such as Go or chess.
    #[error("this seems to be {0}")]
    OtherGame(Message),
    /// Read as the named format, the file holds nothing.
    #[error("read as {0}, the file holds no game")]
    NoGame(&'static str),

    /// The line is a position with a move and a score, as made for training a program.
    #[error("this seems to be a training sample (a position, a move and a score), not a game")]
    TrainingSample,
    /// A link only names a game, which the site holds.
    #[error("the link holds no moves; download the game from the site")]
    LinkWithoutMoves,
    /// An archive of the named kind needs a password.
    #[error("the {0} archive is encrypted and needs a password; unpack it first")]
    Encrypted(&'static str),
    /// An archive of the named kind is one part of a set.
    #[error(
        "the {0} archive is one of several volumes (a multi-volume archive); unpack them first"
    )]
    MultiVolume(&'static str),
    /// The record has no move.
    #[error("the record has no moves")]
    NoMoves,
    /// The record's first move is at fault, which leaves none.
    #[error("{0}; no move is left")]
    FirstMove(MoveFault),
    /// A move is at fault where no shorter game will do.
    #[error(transparent)]
    Move(MoveFault),
    /// The board or the winning length is impossible.
    #[error(transparent)]
    Invalid(InvalidValue),
    /// The named field has an impossible value.
    #[error("in {0}, {1}")]
    InvalidField(&'static str, InvalidValue),
    /// The set-up stones are impossible.
    #[error(transparent)]
    Setup(IllegalSetup),
    /// The text or the bytes break the format's syntax.
    #[error("{0}")]
    Malformed(String),
    /// A sign that the file ends too soon.
    #[error("{0}")]
    CutShort(&'static str),
    /// An archive of the named kind cannot be opened.
    #[error("the {0} archive cannot be read: {1}")]
    Archive(&'static str, String),
    /// The input is past one of the stated limits.
    #[error("{0}")]
    PastLimit(Message),
}

impl ReadCause {
    pub(super) fn malformed(account: impl ToString) -> ReadCause {
        ReadCause::Malformed(account.to_string())
    }

    /// The setting of this name makes the tool read it as gomoku.
    pub(super) fn other_game(game: &str, name: &'static str) -> ReadCause {
        ReadCause::OtherGame(message!(
            "a game of {game}, not of gomoku ({} overrides that)",
            setting(name)
        ))
    }

    /// Readers of bytes can only fail with an [`io::Error`], so a cause may travel inside one.
    pub(super) fn of_io(error: &io::Error) -> ReadCause {
        match error
            .get_ref()
            .and_then(|inner| inner.downcast_ref::<ReadCause>())
        {
            Some(cause) => cause.clone(),
            None => ReadCause::Io(error.kind(), error.to_string()),
        }
    }
}

/// Where in a file a problem lies. It prints as the start of a message, or as nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// The last game before a fault that ends the file.
    pub after_game: Option<u64>,
    pub line: Option<u64>,
    pub ply: Option<usize>,
}

impl Place {
    pub fn line(line: u64) -> Place {
        Place {
            line: Some(line),
            ..Place::default()
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.after_game {
            write!(f, "after game {game}, the rest is not read: ")?;
        }
        match (self.line, self.ply) {
            (Some(line), Some(ply)) => write!(f, "line {line}, ply {ply}: "),
            (Some(line), None) => write!(f, "line {line}: "),
            (None, Some(ply)) => write!(f, "ply {ply}: "),
            (None, None) => Ok(()),
        }
    }
}

/// Why a record's moves end early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line covers its fields")]
pub enum MoveFault {
    /// The rules do not accept the move.
    #[error(transparent)]
    Illegal(IllegalMove),
    /// The record goes on after a winning row.
    #[error("{next} comes after {} won with {win} under the {rule} rule", .win.color.title())]
    #[non_exhaustive]
    AfterWin { next: Move, win: Move, rule: Rule },
    /// Coordinates, as the file has them, that lie on no board.
    #[error("{written} is off the {} board", .size.in_full())]
    #[non_exhaustive]
    OffBoard { written: String, size: Size },
    /// What stands where a move should, and what the format has there.
    #[error("{written} is not {expected}")]
    #[non_exhaustive]
    NotAMove { written: String, expected: String },
    /// The move has this number, which is not the next.
    #[error("the move numbered {0} is out of order, or a move before it is missing")]
    OutOfOrder(u32),
    /// The move is labelled as this player's, whose turn it is not.
    #[error("the move is labelled {}'s, but it is {}'s turn", .0.title(), (!*.0).title())]
    WrongLabel(Color),
    /// Earlier moves have labels, and this player's has none.
    #[error(
        "it is {}'s turn, and the move has no label; list the moves in the order of play",
        .0.title()
    )]
    NoLabel(Color),
    /// Moves follow the result, with a word on how the format starts a new game.
    #[error("{0}")]
    AfterResult(&'static str),
    /// Set-up stones follow a move.
    #[error("stones are added or removed in mid-game")]
    LateSetup,
    /// The file ends too soon, and where.
    #[error("the file ends {0}")]
    CutShort(String),
    /// The game has more moves than any is allowed.
    #[error("the game is longer than the limit of {} moves", limits::MOVES)]
    TooLong,
}

impl MoveFault {
    pub(super) fn not_a_move(written: String, expected: &str) -> MoveFault {
        MoveFault::NotAMove {
            written,
            expected: expected.into(),
        }
    }
}
