//! A manager's lines, parsed.

use nom::branch::alt;
use nom::character::complete::{char, space0, space1, usize};
use nom::combinator::{all_consuming, recognize};
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use crate::game::{Point, Size};
use crate::support::text::quoted;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    /// Lines of stones follow, up to `Done`.
    List(Purpose),
    Done,
    TakeBack(Point),
    Info(String, i64),
    About,
    End,
    /// Yixin-Board's own, from here on.
    ShowInfo,
    ShowForbidden,
    BestMoves(usize),
    Forget,
    Stop,
    /// An empty line, information that has no number, or a call to undo what was never done.
    Nothing,
    Unknown,
}

/// What a list of stones is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    SetUp,
    Swap2,
    /// Yixin-Board asks after every move, and takes silence for an empty database.
    Database,
}

/// Exactly `N` numbers, parted by commas or spaces.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let separator = alt((recognize((space0, char(','), space0)), space1));
    let parsed: IResult<&str, Vec<usize>> =
        all_consuming(separated_list1(separator, usize)).parse(text.trim());
    parsed.ok()?.1.try_into().ok()
}

pub(super) fn point(text: &str) -> Option<Point> {
    let [x, y] = numbers(text)?;
    Point::at(x, y)
}

pub(super) fn written(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

/// A line's first word in capitals, and the rest.
pub(super) fn keyword(line: &str) -> (String, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

impl Command {
    /// The error says what is wrong with a known command.
    pub fn parse(line: &str) -> Result<Command, String> {
        let (word, rest) = keyword(line);
        let needs = |what: &str| format!("{word} needs {what}, not {}", quoted(rest));
        let start = |[width, height]: [usize; 2]| {
            let size = Size::new(width, height).map_err(|fault| fault.to_string())?;
            Ok(Command::Start(size))
        };
        let at = || point(rest).ok_or_else(|| needs("a point of the board, such as 7,7"));
        match word.as_str() {
            "START" => match (numbers(rest), numbers(rest)) {
                (Some([side]), _) => start([side, side]),
                // Yixin-Board gives the width first, but a point's row before its column.
                (_, Some([width, height])) => start([height, width]),
                _ => Err(needs("a size, such as 15")),
            },
            "RECTSTART" => start(numbers(rest).ok_or_else(|| needs("a size, such as 20,15"))?),
            "RESTART" => Ok(Command::Restart),
            "BEGIN" => Ok(Command::Begin),
            "TURN" => at().map(Command::Turn),
            "BOARD" => Ok(Command::List(Purpose::Move)),
            "YXBOARD" => Ok(Command::List(Purpose::SetUp)),
            "SWAP2BOARD" => Ok(Command::List(Purpose::Swap2)),
            "YXQUERYDATABASEALL" => Ok(Command::List(Purpose::Database)),
            "DONE" => Ok(Command::Done),
            "TAKEBACK" => at().map(Command::TakeBack),
            "INFO" => {
                let (key, value) = keyword(rest);
                Ok(value
                    .parse()
                    .map_or(Command::Nothing, |value| Command::Info(key, value)))
            }
            "ABOUT" => Ok(Command::About),
            "END" => Ok(Command::End),
            "YXSHOWINFO" => Ok(Command::ShowInfo),
            "YXSHOWFORBID" => Ok(Command::ShowForbidden),
            "YXNBEST" => match numbers(rest) {
                Some([count]) if count > 0 => Ok(Command::BestMoves(count)),
                _ => Err(needs("a number of moves, such as 3")),
            },
            "YXHASHCLEAR" => Ok(Command::Forget),
            "YXSTOP" => Ok(Command::Stop),
            "" | "YXBLOCKRESET" | "YXBLOCKPATHRESET" => Ok(Command::Nothing),
            _ => Ok(Command::Unknown),
        }
    }
}
