//! A table held column by column, each of one type, as data frames hold theirs.

use std::collections::HashMap;

use super::{Cell, Column, Kind, Table};

/// A table's columns, by name and in order.
#[derive(Debug, PartialEq)]
pub struct Columnar(pub Vec<(String, Series)>);

/// One column's cells.
#[derive(Debug, PartialEq)]
pub enum Series {
    /// Whole numbers, none of which is missing.
    Integers(Vec<i64>),
    /// Whole numbers, and for each whether it is missing.
    OptionalIntegers(Vec<i64>, Vec<bool>),
    /// A missing number is NaN.
    Numbers(Vec<f64>),
    /// A code for each cell, and the code of each text. Codes count from 1, and 0 is no text.
    Texts(Vec<u32>, HashMap<String, u32>),
}

impl Series {
    fn new(kind: Kind) -> Series {
        match kind {
            Kind::Integer => Series::Integers(Vec::new()),
            Kind::OptionalInteger => Series::OptionalIntegers(Vec::new(), Vec::new()),
            Kind::Number => Series::Numbers(Vec::new()),
            Kind::Text => Series::Texts(Vec::new(), HashMap::new()),
        }
    }

    fn push(&mut self, cell: Cell) {
        let integer = match cell {
            Cell::Integer(integer) => Some(integer as i64),
            _ => None,
        };
        match self {
            Series::Integers(values) => values.push(integer.unwrap_or_default()),
            Series::OptionalIntegers(values, missing) => {
                values.push(integer.unwrap_or_default());
                missing.push(integer.is_none());
            }
            Series::Numbers(values) => values.push(match cell {
                Cell::Integer(integer) => integer as f64,
                Cell::Number(number) => number,
                _ => f64::NAN,
            }),
            Series::Texts(codes, known) => {
                let text = match cell {
                    Cell::Text(text) => text,
                    other => other.to_string(),
                };
                let next = known.len() as u32 + 1;
                codes.push(if text.is_empty() {
                    0
                } else {
                    *known.entry(text).or_insert(next)
                });
            }
        }
    }
}

impl Columnar {
    /// With no rows yet. A column's type does not depend on the rows.
    pub(crate) fn new<S, T>(columns: &[Column<S, T>]) -> Columnar {
        let series = |column: &Column<S, T>| (column.name.clone(), Series::new(column.kind));
        Columnar(columns.iter().map(series).collect())
    }

    /// Adds a row. The `columns` are those that it was made with.
    pub(crate) fn push<S, T>(&mut self, columns: &[Column<S, T>], source: &S) {
        for ((_, series), column) in self.0.iter_mut().zip(columns) {
            series.push(column.cell(source));
        }
    }

    /// A table with these columns and rows.
    pub fn of_rows<S, T>(columns: &[Column<S, T>], rows: &[S]) -> Columnar {
        let mut columnar = Columnar::new(columns);
        for row in rows {
            columnar.push(columns, row);
        }
        columnar
    }
}

impl Table {
    /// Each column gets the narrowest type that holds its cells.
    pub fn to_columnar(&self) -> Columnar {
        let mut all = Vec::new();
        for (place, name) in self.columns().iter().enumerate() {
            let cells: Vec<&Cell> = self.rows().iter().map(|row| &row[place]).collect();
            let mut series = Series::new(narrowest_kind(&cells));
            for cell in cells {
                series.push(cell.clone());
            }
            all.push((name.clone(), series));
        }
        Columnar(all)
    }
}

fn narrowest_kind(cells: &[&Cell]) -> Kind {
    let has = |test: fn(&Cell) -> bool| cells.iter().copied().any(test);
    if has(|cell| matches!(cell, Cell::Text(_))) {
        Kind::Text
    } else if has(|cell| matches!(cell, Cell::Number(_)))
        || !has(|cell| matches!(cell, Cell::Integer(_)))
    {
        Kind::Number
    } else if has(|cell| matches!(cell, Cell::Empty)) {
        Kind::OptionalInteger
    } else {
        Kind::Integer
    }
}
