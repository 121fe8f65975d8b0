use super::{Cell, csv_line};

/// One row's cells, each under the name of its column.
pub(crate) type Cells = Vec<(String, Cell)>;

/// Makes [`Cells`] from pairs such as `"lead" => 8`.
macro_rules! cells {
    ($($name:expr => $value:expr),* $(,)?) => {
        vec![$(($name.to_string(), $crate::support::table::ToCell::to_cell(&$value))),*]
    };
}
pub(crate) use cells;

/// A small table, such as one of a [`Comparison`](crate::Comparison)'s, which has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    name: &'static str,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// Every row has the same columns.
    pub(crate) fn new(name: &'static str, rows: impl IntoIterator<Item = Cells>) -> Table {
        let mut table = Table {
            name,
            columns: Vec::new(),
            rows: Vec::new(),
        };
        for row in rows {
            let (columns, cells) = row.into_iter().unzip();
            table.columns = columns;
            table.rows.push(cells);
        }
        table
    }

    /// The name of its file, without `.csv`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The columns' names, unless there is no row. Later versions may add more, so go by name.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// The rows, each with one cell for each column.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// The cells of the column with this name.
    pub fn column(&self, name: &str) -> Option<Vec<&Cell>> {
        let place = self.columns.iter().position(|column| column == name)?;
        Some(self.rows.iter().map(|row| &row[place]).collect())
    }

    /// The table as CSV. Text that a spreadsheet would take for a formula gets an apostrophe.
    pub fn to_csv(&self) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let mut text = csv_line(self.columns.iter().cloned());
        text.extend(
            self.rows
                .iter()
                .map(|row| csv_line(row.iter().map(Cell::guarded))),
        );
        text
    }
}
