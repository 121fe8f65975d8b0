//! A point of the board, and a move.

use std::fmt;
use std::str::FromStr;

use super::Color;
use crate::support::invalid::{Invalid, InvalidValue, serde_as_text};
use crate::support::table::cells_as_text;

/// A point, written like `h8`: a column letter (`i` included), then the row from the bottom.
///
/// ```
/// use gobang_scn::Point;
///
/// let centre: Point = "h8".parse()?;
/// assert_eq!(Point::at(7, 7), Some(centre));
/// assert_eq!(Point::list("h8, i9")?[1].to_string(), "i9");
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Point {
    pub(crate) x: u8,
    pub(crate) y: u8,
}

impl Point {
    /// The point at a column and a row counted from 0, if it can be written (`a1` to `z99`).
    pub fn at(column: usize, row: usize) -> Option<Point> {
        if column < 26 && row < 99 {
            Some(Point {
                x: column as u8,
                y: row as u8,
            })
        } else {
            None
        }
    }

    pub(crate) fn new(x: i32, y: i32) -> Option<Point> {
        Point::at(x.try_into().ok()?, y.try_into().ok()?)
    }

    /// Points parted by spaces or commas.
    pub fn list(text: &str) -> Result<Vec<Point>, InvalidValue> {
        text.split(|c: char| c == ',' || c.is_whitespace())
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect()
    }

    /// The column, counted from 0 at the left.
    pub fn column(self) -> usize {
        self.x.into()
    }

    /// The row, counted from 0 at the bottom.
    pub fn row(self) -> usize {
        self.y.into()
    }

    /// The number of king's steps to another point.
    pub(crate) fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    pub(crate) fn column_letter(self) -> char {
        char::from(b'a' + self.x)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letter(), self.y + 1))
    }
}

impl FromStr for Point {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Point, InvalidValue> {
        let parse = || {
            let (letter, digits) = text.split_at_checked(1)?;
            let x = i32::from(letter.as_bytes()[0].to_ascii_lowercase()) - i32::from(b'a');
            Point::new(x, i32::from(digits.parse::<u8>().ok()?) - 1)
        };
        parse().ok_or_else(|| Invalid::Point(text.into()).into())
    }
}

serde_as_text!(Point);

/// A stone or a pass, and who played it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The player.
    pub color: Color,
    /// Where the stone went; `None` is a pass.
    pub point: Option<Point>,
}

impl Move {
    pub(crate) const PASS: &str = "pass";
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            Some(point) => point.fmt(f),
            None => f.pad(Move::PASS),
        }
    }
}

cells_as_text!(Move, Point);
