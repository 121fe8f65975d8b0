//! Tables: their cells, their columns, and CSV.

mod cell;
mod column;
mod columnar;
mod in_memory;

pub use cell::Cell;
pub(crate) use cell::{Kind, ToCell, csv_line, unguarded};
pub(crate) use column::{Column, ColumnReader, csv_header, csv_row, optional, parsed, word};
pub use columnar::{Columnar, Series};
pub use in_memory::Table;
pub(crate) use in_memory::{Cells, cells};

/// Without a byte order mark, spreadsheets garble names.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";
