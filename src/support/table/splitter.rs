//! Tables as people save them: with any separator, and with titles above the header.

use std::io::{Cursor, SeekFrom};

use csv::{ReaderBuilder, StringRecord};

/// A comma is the likeliest to stand within a cell, so it is tried last.
const SEPARATORS: [u8; 4] = *b"\t;|,";
/// How many lines of titles may stand above the header.
pub(crate) const MOST_TITLES: usize = 30;

/// The first of `lines` that `recognize` takes for a header under some separator: its place among
/// them, that separator, and what `recognize` made of its cells.
pub(crate) fn find_header<T>(
    lines: impl IntoIterator<Item = impl AsRef<str>>,
    recognize: impl Fn(&StringRecord) -> Option<T>,
) -> Option<(usize, u8, T)> {
    let mut splitters = SEPARATORS.map(Splitter::new);
    for (place, line) in lines.into_iter().take(MOST_TITLES).enumerate() {
        for (separator, splitter) in SEPARATORS.into_iter().zip(&mut splitters) {
            if let Some(header) = recognize(&splitter.cells(line.as_ref())) {
                return Some((place, separator, header));
            }
        }
    }
    None
}

/// Cuts one row's text into cells. It is kept, since a CSV reader is costly to make.
pub(crate) struct Splitter(csv::Reader<Cursor<Vec<u8>>>);

impl Splitter {
    pub fn new(separator: u8) -> Splitter {
        let mut builder = ReaderBuilder::new();
        builder
            .delimiter(separator)
            .has_headers(false)
            .flexible(true);
        Splitter(builder.from_reader(Cursor::default()))
    }

    pub fn cells(&mut self, row: &str) -> StringRecord {
        let mut cells = StringRecord::new();
        // Seeking reads a header first, which must not be the row itself.
        _ = self.0.byte_headers();
        *self.0.get_mut() = Cursor::new(row.into());
        // Text in memory gives no error.
        _ = self.0.seek_raw(SeekFrom::Start(0), csv::Position::new());
        _ = self.0.read_record(&mut cells);
        cells
    }

    /// Whether a line ends within quotes, so that its line end belongs to a cell.
    pub fn is_open(&mut self, line: &str) -> bool {
        line.contains('"') && self.cells(&format!("{line}\n")).as_slice().ends_with('\n')
    }
}
