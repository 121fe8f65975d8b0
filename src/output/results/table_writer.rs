//! The three tables of a results folder, written row by row.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::games::{self, GameLine};
use super::plies::{self, PlyLine};
use super::problems::{self, ProblemLine};
use super::{At, FileCause, FileError, Stage};
use crate::analysis::{AnalyzedGame, Method};
use crate::records::Problem;
use crate::support::layout::{GAMES, PLIES, PROBLEMS};
use crate::support::table::{BYTE_ORDER_MARK, Column};

pub(super) struct TableWriters {
    plies: TableWriter<PlyLine, PlyLine>,
    games: TableWriter<AnalyzedGame, GameLine>,
    problems: TableWriter<Problem, ProblemLine>,
}

impl TableWriters {
    /// Goes on from the `lengths` that [`TableWriters::flush`] gave, or starts if they are 0.
    pub fn open(stage: &Stage, method: &Method, lengths: [u64; 3]) -> Result<Self, FileError> {
        Ok(TableWriters {
            plies: TableWriter::open(stage, PLIES, plies::columns(method), lengths[0])?,
            games: TableWriter::open(stage, GAMES, games::columns(method), lengths[1])?,
            problems: TableWriter::open(stage, PROBLEMS, problems::columns(), lengths[2])?,
        })
    }

    pub fn add_game(&mut self, analyzed: &AnalyzedGame) -> Result<(), FileError> {
        self.games.add(analyzed)?;
        for line in PlyLine::all_of(analyzed) {
            self.plies.add(&line)?;
        }
        Ok(())
    }

    pub fn add_problem(&mut self, problem: &Problem) -> Result<(), FileError> {
        self.problems.add(problem)
    }

    /// Returns the files' lengths.
    pub fn flush(&mut self) -> Result<[u64; 3], FileError> {
        Ok([
            self.plies.flush()?,
            self.games.flush()?,
            self.problems.flush()?,
        ])
    }

    pub fn close(mut self) -> Result<(), FileError> {
        self.flush()?;
        self.plies.close()?;
        self.games.close()?;
        self.problems.close()
    }
}

struct TableWriter<S, T> {
    path: PathBuf,
    csv: csv::Writer<File>,
    columns: Vec<Column<S, T>>,
}

impl<S, T> TableWriter<S, T> {
    fn open(
        stage: &Stage,
        name: &str,
        columns: Vec<Column<S, T>>,
        length: u64,
    ) -> Result<Self, FileError> {
        let path = stage.claim(name)?;
        let mut file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(&path)
            .at(&path)?;
        if file.metadata().at(&path)?.len() < length {
            return Err(FileCause::ShorterThanCheckpoint.at(&path));
        }
        file.set_len(length).at(&path)?;
        file.seek(SeekFrom::End(0)).at(&path)?;
        // The plies are plain ASCII.
        if length == 0 && name != PLIES {
            file.write_all(BYTE_ORDER_MARK.as_bytes()).at(&path)?;
        }
        let mut csv = csv::WriterBuilder::new()
            .buffer_capacity(64 << 10)
            .from_writer(file);
        if length == 0 {
            let names = columns.iter().map(|column| &column.name);
            csv.write_record(names)
                .map_err(FileCause::of_csv)
                .at(&path)?;
        }
        Ok(TableWriter { path, csv, columns })
    }

    fn add(&mut self, source: &S) -> Result<(), FileError> {
        let fields = self
            .columns
            .iter()
            .map(|column| column.cell(source).guarded());
        self.csv
            .write_record(fields)
            .map_err(FileCause::of_csv)
            .at(&self.path)
    }

    fn flush(&mut self) -> Result<u64, FileError> {
        self.csv.flush().at(&self.path)?;
        self.csv.get_ref().stream_position().at(&self.path)
    }

    fn close(self) -> Result<(), FileError> {
        self.csv.get_ref().sync_all().at(&self.path)
    }
}
