//! Reads a results folder back, one game at a time.

use std::fs::File;
use std::path::{Path, PathBuf};

use csv::StringRecord;

use super::games::GameLine;
use super::plies::Columns;
use super::{At, GAMES, PLIES, RUN, ResultsError, Run, writer};
use crate::analysis::Analysed;
use crate::record::RESULTS_MARKER;

/// A finished results folder.
pub(crate) struct Saved {
    pub path: PathBuf,
    pub run: Run,
}

impl Saved {
    /// Whether `path` is meant as results, whole or not, and not as a folder of records.
    pub fn is_at(path: &Path) -> bool {
        [PLIES, GAMES].iter().all(|name| path.join(name).is_file())
            || std::fs::read_to_string(path.join(RUN)).is_ok_and(|run| run.contains(super::SIGNATURE))
            || path.join(RESULTS_MARKER).join(writer::TASK).is_dir()
    }

    pub fn open(path: &Path) -> Result<Saved, ResultsError> {
        Ok(Saved { path: path.to_owned(), run: Run::read(path)? })
    }

    /// The games in order. Damage anywhere in the tables ends them with an error.
    pub fn games(&self) -> Result<impl Iterator<Item = Result<Analysed, ResultsError>>, ResultsError> {
        let (games_path, plies_path) = (self.path.join(GAMES), self.path.join(PLIES));
        let mut plies = csv::Reader::from_path(&plies_path).at(&plies_path)?;
        let columns = Columns::new(plies.headers().at(&plies_path)?.clone(), &self.run.settings).at(&plies_path)?;
        let games = csv::Reader::from_path(&games_path).at(&games_path)?.into_deserialize();
        let mut tables = Some(Tables { games, plies, columns, games_path, plies_path, left: self.run.counts.games });
        Ok(std::iter::from_fn(move || {
            let next = tables.as_mut()?.next().transpose();
            tables.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        }))
    }
}

struct Tables {
    games: csv::DeserializeRecordsIntoIter<File, GameLine>,
    plies: csv::Reader<File>,
    columns: Columns,
    games_path: PathBuf,
    plies_path: PathBuf,
    /// The games that `run.json` still promises.
    left: u64,
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged: {cause}")
}

impl Tables {
    fn next(&mut self) -> Result<Option<Analysed>, ResultsError> {
        let mut record = StringRecord::new();
        let line = match (self.games.next().transpose().map_err(damaged).at(&self.games_path)?, self.left) {
            (Some(line), 1..) => line,
            (None, 0) if self.plies.read_record(&mut record).unwrap_or(true) => {
                return Err(damaged("it has rows past the last game")).at(&self.plies_path);
            }
            (None, 0) => return Ok(None),
            _ => return Err(damaged(format!("it has not as many games as {RUN} says"))).at(&self.games_path),
        };
        self.left -= 1;
        let mut rows = Vec::new();
        for ply in 1..=line.plies {
            let found = self.plies.read_record(&mut record).map_err(damaged).at(&self.plies_path)?;
            let place = record.position().map_or(0, csv::Position::line);
            match found.then(|| self.columns.read(&record)) {
                Some(Ok((game, row))) if game == line.game && row.ply == ply => rows.push(row),
                Some(Err(cause)) => return Err(damaged(format!("line {place}: {cause}"))).at(&self.plies_path),
                _ => {
                    return Err(damaged(format!("line {place}: ply {ply} of game {} is missing", line.game)))
                        .at(&self.plies_path);
                }
            }
        }
        let number = line.game;
        line.with_rows(rows).map(Some).map_err(|cause| damaged(format!("game {number}: {cause}"))).at(&self.plies_path)
    }
}
