use std::fmt;
use std::str::FromStr;

use super::{InvalidValue, serde_as_text};

/// A point, written like `h8`: a column letter (`i` included), then the row from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub(crate) x: u8,
    pub(crate) y: u8,
}

impl Point {
    /// The point at a column and row counted from 0, if it can be written (`a1` to `z99`).
    pub(crate) fn new(x: i32, y: i32) -> Option<Point> {
        ((0..26).contains(&x) && (0..99).contains(&y)).then_some(Point { x: x as u8, y: y as u8 })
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
        parse().ok_or_else(|| InvalidValue(format!("{text:?} is not a point such as h8")))
    }
}

serde_as_text!(Point);
