//! The lines that a manager sends.

use nom::character::complete::{char, space0, usize};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use crate::game::{Point, Size};
use crate::text::quoted;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    /// Lines of stones follow, up to `DONE`.
    Board,
    /// Lines of stones follow here too, though the command is not known.
    Swap2Board,
    TakeBack(Point),
    Info(String, i64),
    About,
    End,
    /// An empty line, or information that has no number.
    Nothing,
    Unknown,
}

/// Exactly `N` numbers, parted by commas.
pub(super) fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let list = separated_list1(char(','), delimited(space0, usize, space0));
    let parsed: IResult<&str, Vec<usize>> = all_consuming(list).parse(text);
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
        let start = |width: usize, height: usize| {
            let size = Size::new(width, height).map_err(|fault| fault.to_string())?;
            Ok(Command::Start(size))
        };
        let at = || point(rest).ok_or_else(|| needs("a point of the board, such as 7,7"));
        match word.as_str() {
            "START" => {
                let [side] = numbers(rest).ok_or_else(|| needs("a size, such as 15"))?;
                start(side, side)
            }
            "RECTSTART" => {
                let [width, height] =
                    numbers(rest).ok_or_else(|| needs("a size, such as 20,15"))?;
                start(width, height)
            }
            "RESTART" => Ok(Command::Restart),
            "BEGIN" => Ok(Command::Begin),
            "TURN" => at().map(Command::Turn),
            "BOARD" => Ok(Command::Board),
            "SWAP2BOARD" => Ok(Command::Swap2Board),
            "TAKEBACK" => at().map(Command::TakeBack),
            "INFO" => {
                let (key, value) = keyword(rest);
                Ok(value
                    .parse()
                    .map_or(Command::Nothing, |value| Command::Info(key, value)))
            }
            "ABOUT" => Ok(Command::About),
            "END" => Ok(Command::End),
            "" => Ok(Command::Nothing),
            _ => Ok(Command::Unknown),
        }
    }
}
