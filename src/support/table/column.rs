//! A column of a table that is written row by row: its name, its value, and how it is read back.

use std::str::FromStr;

use csv::StringRecord;
use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, value};

use super::{Cell, Kind, ToCell, csv_line};
use crate::support::text::quoted;

/// Why a cell cannot be read.
type Fault = Box<dyn std::error::Error>;
type Getter<S, V> = Box<dyn Fn(&S) -> V + Send + Sync>;
type Setter<T> = Box<dyn Fn(&mut T, &str) -> Result<(), Fault> + Send + Sync>;

/// A column of a table whose rows come one at a time. It is written from an `S`, and read into a
/// `T`.
pub struct Column<S, T = S> {
    /// Its header.
    pub name: String,
    pub(super) kind: Kind,
    cell: Getter<S, Cell>,
    /// What a terminal shows, where that is not the cell itself.
    shown: Option<Getter<S, String>>,
    /// A column that follows from the others is not read back.
    read: Option<Setter<T>>,
    /// Whether tables from earlier releases lack it.
    may_be_absent: bool,
}

impl<S, T> Column<S, T> {
    pub(crate) fn new<V: ToCell>(
        name: impl Into<String>,
        value: impl Fn(&S) -> V + Send + Sync + 'static,
    ) -> Self {
        Column {
            name: name.into(),
            kind: V::KIND,
            cell: Box::new(move |source| value(source).to_cell()),
            shown: None,
            read: None,
            may_be_absent: false,
        }
    }

    /// A column of text that the source holds.
    pub(crate) fn text(name: &str, text: impl Fn(&S) -> &str + Send + Sync + 'static) -> Self {
        Column::new(name, move |source| text(source).to_cell())
    }

    pub(crate) fn shown_as(self, shown: impl Fn(&S) -> String + Send + Sync + 'static) -> Self {
        Column {
            shown: Some(Box::new(shown)),
            ..self
        }
    }

    /// `parse` makes a value of a cell's text, and `store` puts it in its place.
    pub(crate) fn read<V, E: Into<Fault>>(
        self,
        parse: impl Fn(&str) -> Result<V, E> + Send + Sync + 'static,
        store: impl Fn(&mut T, V) + Send + Sync + 'static,
    ) -> Self {
        let read = move |target: &mut T, text: &str| {
            store(target, parse(text).map_err(Into::into)?);
            Ok(())
        };
        Column {
            read: Some(Box::new(read)),
            ..self
        }
    }

    pub(crate) fn if_present(self) -> Self {
        Column {
            may_be_absent: true,
            ..self
        }
    }

    /// Its value in one row.
    pub fn cell(&self, source: &S) -> Cell {
        (self.cell)(source)
    }

    /// That value as a terminal shows it.
    pub fn shown(&self, source: &S) -> String {
        match &self.shown {
            Some(shown) => shown(source),
            None => self.cell(source).to_string(),
        }
    }
}

/// The first line of a CSV file.
pub fn csv_header<S>(columns: &[Column<S>]) -> String {
    csv_line(columns.iter().map(|column| column.name.clone()))
}

/// One more line of it.
pub fn csv_row<S>(columns: &[Column<S>], source: &S) -> String {
    csv_line(columns.iter().map(|column| column.cell(source).guarded()))
}

/// Other programs write a number as `1.00E+06`, `12.0`, `0,5` or `Inf`.
pub(crate) fn parsed<V: FromStr>(text: &str) -> Result<V, V::Err> {
    // The comma of `1,000` could be a decimal one or group the digits.
    let is_ambiguous = text
        .trim()
        .split_once(',')
        .is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    text.parse()
        .or_else(|fault| match text.trim().replace(',', ".").parse::<f64>() {
            Ok(_) if is_ambiguous => Err(fault),
            Ok(number) => number.to_string().parse(),
            Err(_) => text.trim().to_lowercase().parse().map_err(|_| fault),
        })
}

/// One of an enum's names.
pub(crate) fn word<V: DeserializeOwned>(text: &str) -> Result<V, value::Error> {
    V::deserialize(StrDeserializer::new(&text.trim().to_lowercase()))
}

/// `parse`, for a cell that may be empty.
pub(crate) fn optional<V, E>(
    parse: fn(&str) -> Result<V, E>,
) -> impl Fn(&str) -> Result<Option<V>, E> {
    move |text| {
        if text.is_empty() {
            Ok(None)
        } else {
            parse(text).map(Some)
        }
    }
}

/// Reads rows by their columns' names, in whatever order a file has them.
pub(crate) struct ColumnReader<T> {
    /// Each column's name, its place in the file, and how it is read.
    columns: Vec<(String, usize, Setter<T>)>,
    /// Whether `NA` stands for an empty cell.
    has_na: bool,
}

impl<T> ColumnReader<T> {
    /// The error is the name of a column that `header` lacks.
    pub fn new<S>(
        columns: Vec<Column<S, T>>,
        header: &StringRecord,
        has_na: bool,
    ) -> Result<Self, String> {
        let mut placed = Vec::new();
        for column in columns {
            let Some(read) = column.read else { continue };
            match header.iter().position(|name| name == column.name) {
                Some(place) => placed.push((column.name, place, read)),
                None if column.may_be_absent => {}
                None => return Err(column.name),
            }
        }
        Ok(ColumnReader {
            columns: placed,
            has_na,
        })
    }

    /// The error is the name of a column, and what is wrong with its cell.
    pub fn read(&self, record: &StringRecord, mut target: T) -> Result<T, (&str, String)> {
        for (name, place, read) in &self.columns {
            let cell = match record.get(*place) {
                Some("NA") if self.has_na => "",
                cell => cell.unwrap_or_default(),
            };
            let Err(fault) = read(&mut target, cell) else {
                continue;
            };
            if cell != "NA" || read(&mut target, "").is_err() {
                return Err((name.as_str(), account(cell, &fault)));
            }
        }
        Ok(target)
    }
}

fn account(cell: &str, fault: &Fault) -> String {
    if !fault.is::<std::num::ParseIntError>() {
        fault.to_string()
    } else if cell.contains(',') {
        format!(
            "{} is no plain whole number; save it with no thousands separator",
            quoted(cell)
        )
    } else {
        format!("{} is no whole number of that kind", quoted(cell))
    }
}
