//! The columns of `problems.csv`.

use std::path::PathBuf;

use super::FileError;
use super::games::text;
use super::table_reader::TableReader;
use crate::records::{Problem, Severity};
use crate::support::table::{Column, optional, parsed, word};

/// A problem whose cells are being read.
pub(super) struct ProblemLine(Problem);

impl Default for ProblemLine {
    fn default() -> ProblemLine {
        ProblemLine(Problem {
            source: String::new(),
            index: None,
            ply: None,
            severity: Severity::Error,
            message: String::new(),
            game: None,
            cause: None,
        })
    }
}

type ProblemColumn = Column<Problem, ProblemLine>;

pub(super) fn columns() -> Vec<ProblemColumn> {
    vec![
        ProblemColumn::text("source", |one| &one.source)
            .read(text, |line, source| line.0.source = source),
        ProblemColumn::new("index", |one| one.index)
            .read(optional(parsed), |line, index| line.0.index = index),
        ProblemColumn::new("ply", |one| one.ply)
            .read(optional(parsed), |line, ply| line.0.ply = ply),
        ProblemColumn::new("severity", |one| one.severity)
            .read(word, |line, severity| line.0.severity = severity),
        ProblemColumn::text("message", |one| &one.message)
            .read(text, |line, message| line.0.message = message),
        ProblemColumn::new("game", |one| one.game)
            .read(optional(parsed), |line, game| line.0.game = game),
    ]
}

pub(super) fn read(path: PathBuf, mut visit: impl FnMut(Problem)) -> Result<(), FileError> {
    let mut table = TableReader::open(path, columns(), &[])?;
    while let Some(line) = table.next()? {
        visit(line.0);
    }
    Ok(())
}
