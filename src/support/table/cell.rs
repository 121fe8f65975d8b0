use std::fmt;

use serde_json::{Number, Value, json};

use crate::support::text::without_controls;

/// One value in a [`Table`](crate::Table).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// The value is unknown or undefined.
    Empty,
    /// A count or another whole number.
    Integer(i128),
    /// A share or a score. An infinite SCN is [`f64::INFINITY`].
    Number(f64),
    /// A word, or a user's text.
    Text(String),
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Empty => f.pad(""),
            Cell::Integer(integer) => integer.fmt(f),
            Cell::Number(number) => match Number::from_f64(*number) {
                Some(finite) => f.pad(&finite.to_string()),
                None => number.fmt(f),
            },
            Cell::Text(text) => f.pad(text),
        }
    }
}

impl Cell {
    /// Text that a spreadsheet would take for a formula is stored behind an apostrophe, and so is
    /// text that only looks as if it had been.
    pub(crate) fn guarded(&self) -> String {
        match self {
            Cell::Text(text) if needs_guard(text) => format!("'{text}"),
            _ => self.to_string(),
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Cell::Empty => Value::Null,
            Cell::Integer(integer) => json!(integer),
            Cell::Number(number) if number.is_finite() => json!(number),
            _ => json!(self.to_string()),
        }
    }
}

fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['=', '+', '-', '@']) && bare.len() > 1
}

/// The text that [`Cell::guarded`] stored.
pub(crate) fn unguarded(stored: &str) -> String {
    without_controls(
        stored
            .strip_prefix('\'')
            .filter(|rest| needs_guard(rest))
            .unwrap_or(stored),
    )
}

/// One CSV row, with its line end.
pub(crate) fn csv_line(fields: impl IntoIterator<Item = String>) -> String {
    let mut line = Vec::new();
    let mut writer = csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(&mut line);
    writer
        .write_record(fields)
        .expect("writing to memory cannot fail");
    drop(writer);
    String::from_utf8_lossy(&line).into_owned()
}

/// What all the cells of a column are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    OptionalInteger,
    Number,
    Text,
}

pub(crate) trait ToCell {
    const KIND: Kind = Kind::Text;

    fn to_cell(&self) -> Cell;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl ToCell for $type {
            const KIND: Kind = Kind::Integer;

            fn to_cell(&self) -> Cell {
                Cell::Integer(*self as i128)
            }
        }
    )*};
}
integers!(u8, u32, u64, usize, i32);

/// Makes types into cells by the way that they print.
macro_rules! cells_as_text {
    ($($type:ty),*) => {$(
        impl $crate::support::table::ToCell for $type {
            fn to_cell(&self) -> $crate::support::table::Cell {
                $crate::support::table::Cell::Text(self.to_string())
            }
        }
    )*};
}
pub(crate) use cells_as_text;

impl ToCell for f64 {
    const KIND: Kind = Kind::Number;

    fn to_cell(&self) -> Cell {
        if self.is_finite() {
            Cell::Number(*self)
        } else {
            Cell::Empty
        }
    }
}

impl ToCell for &str {
    fn to_cell(&self) -> Cell {
        Cell::Text(without_controls(self))
    }
}

impl ToCell for String {
    fn to_cell(&self) -> Cell {
        self.as_str().to_cell()
    }
}

impl ToCell for Cell {
    fn to_cell(&self) -> Cell {
        self.clone()
    }
}

impl<T: ToCell> ToCell for Option<T> {
    const KIND: Kind = match T::KIND {
        Kind::Integer => Kind::OptionalInteger,
        kind => kind,
    };

    fn to_cell(&self) -> Cell {
        self.as_ref().map_or(Cell::Empty, ToCell::to_cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_is_stored_as_text_and_read_back() {
        for (text, stored) in [
            ("=1+1", "'=1+1"),
            ("'@x", "''@x"),
            ("-", "-"),
            ("'a", "'a"),
            ("a=b", "a=b"),
        ] {
            assert_eq!(text.to_cell().guarded(), stored);
            assert_eq!(unguarded(stored), text);
        }
        assert_eq!((-5).to_cell().guarded(), "-5");
    }
}
