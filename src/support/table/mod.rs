//! Tables: their cells, their columns, and CSV.

mod cell;
mod column;
mod columnar;
mod in_memory;
mod splitter;

pub use cell::Cell;
pub(crate) use cell::{Kind, ToCell, cells_as_text, csv_line, unguarded};
pub use column::{Column, csv_header, csv_row};
pub(crate) use column::{ColumnReader, optional, parsed, word};
pub use columnar::{Columnar, Series};
pub use in_memory::Table;
pub(crate) use in_memory::{Cells, cells};
pub(crate) use splitter::{MOST_TITLES, Splitter, find_header};

/// Without a byte order mark, spreadsheets garble names.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
