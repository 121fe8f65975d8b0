//! One of a results folder's tables, read row by row, also after a spreadsheet or R has saved it.

use std::fs::File;
use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord};

use super::{At, FileCause, FileError};
use crate::support::encoding::read_text;
use crate::support::layout;
use crate::support::table::{BYTE_ORDER_MARK, Column, ColumnReader, find_header, parsed};

type Records = Box<dyn Iterator<Item = csv::Result<StringRecord>> + Send>;

pub(super) struct TableReader<T> {
    path: PathBuf,
    records: Records,
    columns: ColumnReader<T>,
    line: Option<u64>,
}

impl<T: Default> TableReader<T> {
    /// The rows come in the order of the numbers in the columns named `keys`.
    pub fn open<S>(
        path: PathBuf,
        columns: Vec<Column<S, T>>,
        keys: &[&str],
    ) -> Result<Self, FileError> {
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let csv = || {
            csv::Reader::from_path(&path)
                .map_err(FileCause::of_csv)
                .at(&path)
        };
        let header;
        let records: Records;
        if let Some(own) = header_if_streamable(csv()?, &names, keys) {
            header = own;
            records = Box::new(csv()?.into_records());
        } else {
            let table = read_resaved(&path, &names, keys).at(&path)?;
            header = table.header;
            records = Box::new(table.rows.into_iter().map(Ok));
        }
        let has_na = !starts_as_written(&path, names[0]);
        let columns = ColumnReader::new(columns, &header, has_na)
            .map_err(FileCause::MissingColumn)
            .at(&path)?;
        Ok(TableReader {
            path,
            records,
            columns,
            line: None,
        })
    }

    pub fn next(&mut self) -> Result<Option<T>, FileError> {
        let Some(record) = self.records.next() else {
            return Ok(None);
        };
        let record = record.map_err(FileCause::of_csv).at(&self.path)?;
        self.line = record.position().map(csv::Position::line);
        match self.columns.read(&record, T::default()) {
            Ok(row) => Ok(Some(row)),
            Err((column, fault)) => {
                Err(self.damaged_row(format!("in the column {column}, {fault}")))
            }
        }
    }

    /// Damage at the row that was read last.
    pub fn damaged_row(&self, account: String) -> FileError {
        FileCause::Damaged {
            line: self.line,
            account,
        }
        .at(&self.path)
    }

    pub fn damaged(&self, account: impl ToString) -> FileError {
        FileCause::damaged(account).at(&self.path)
    }
}

/// A table that is in order, in UTF-8 and with commas need not be held in memory.
fn header_if_streamable(
    mut csv: csv::Reader<File>,
    names: &[&str],
    keys: &[&str],
) -> Option<StringRecord> {
    let header = csv.headers().ok()?.clone();
    if !header.iter().eq(names.iter().copied().take(header.len())) {
        return None;
    }
    let order = Order::new(&header, keys);
    let mut record = StringRecord::new();
    let mut last = None;
    while csv.read_record(&mut record).ok()? {
        let key = Some(order.key(&record)?);
        if key < last || record.iter().all(str::is_empty) {
            return None;
        }
        last = key;
    }
    Some(header)
}

/// R writes `NA` for an empty cell. In a table of names that R has not touched, it is a name.
fn starts_as_written(path: &Path, first_column: &str) -> bool {
    layout::head_of(path).starts_with(format!("{BYTE_ORDER_MARK}{first_column},").as_bytes())
}

/// Such a table is held in memory.
const MOST_MEGABYTES: u64 = 1024;

pub(super) struct Resaved {
    pub header: StringRecord,
    pub rows: Vec<StringRecord>,
}

/// The places of the one or two columns that a table is ordered by.
pub(super) struct Order(Vec<usize>);

impl Order {
    pub fn new(header: &StringRecord, keys: &[&str]) -> Order {
        let place = |key: &&str| header.iter().position(|name| name == *key);
        Order(keys.iter().filter_map(place).collect())
    }

    pub fn key(&self, row: &StringRecord) -> Option<[u64; 2]> {
        let mut key = [0; 2];
        for (number, &place) in key.iter_mut().zip(&self.0) {
            *number = parsed(row.get(place)?).ok()?;
        }
        Some(key)
    }
}

fn read_resaved(path: &Path, names: &[&str], keys: &[&str]) -> Result<Resaved, FileCause> {
    let text = read_text(path, MOST_MEGABYTES)?;
    let is_header =
        |cells: &StringRecord| cells.iter().filter_map(|cell| own_name(cell, names)).nth(2);
    let (titles, separator, _) = find_header(text.lines(), is_header).unwrap_or((0, b',', ""));
    let titles = text.split_inclusive('\n').take(titles);
    // Empty lines in place of the titles keep the numbers of the others.
    let table = "\n".repeat(titles.clone().count()) + &text[titles.map(str::len).sum::<usize>()..];
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let mut records = builder
        .from_reader(table.as_bytes())
        .into_records()
        .flatten();
    let written = records.next().ok_or(FileCause::damaged("it is empty"))?;
    let header: StringRecord = written
        .iter()
        .map(|cell| own_name(cell, names).unwrap_or(cell))
        .collect();
    let last_known = header
        .iter()
        .collect::<Vec<_>>()
        .iter()
        .rposition(|name| names.contains(name));
    let is_empty = |row: &StringRecord| row.iter().all(|cell| matches!(cell.trim(), "" | "NA"));
    let mut rows: Vec<StringRecord> = records.filter(|row| !is_empty(row)).collect();
    if let Some(short) = rows.iter().find(|row| row.len() <= last_known.unwrap_or(0)) {
        return Err(FileCause::Damaged {
            line: short.position().map(csv::Position::line),
            account: format!(
                "the row has {} cells and the header {}",
                short.len(),
                header.len()
            ),
        });
    }
    let order = Order::new(&header, keys);
    rows.sort_by_cached_key(|row| order.key(row));
    Ok(Resaved { header, rows })
}

/// R turns a minus into a dot, and a byte order mark into a prefix.
fn own_name<'a>(cell: &str, names: &[&'a str]) -> Option<&'a str> {
    let cell = cell.trim().to_lowercase();
    let cell = cell
        .trim_start_matches("x.u.feff.")
        .trim_start_matches("ï..")
        .trim_start_matches("x...");
    names
        .iter()
        .copied()
        .find(|name| name.replace('-', ".") == cell.replace('-', "."))
}
