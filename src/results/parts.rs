//! The rows that other machines have computed for a batch, kept until the batch is whole.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use csv::StringRecord;
use serde::{Deserialize, Serialize};

use super::folder::write_whole;
use super::plies::{self, PlyLine};
use super::{At, FileCause, FileError, Run};
use crate::analysis::{AnalyzedGame, Method, Row};
use crate::cancel::{Cancel, Cancelled};
use crate::review::Remark;
use crate::table::ColumnReader;

/// The version of a part's file.
const FORMAT: u32 = 1;
const ENDING: &str = "json";

/// What the analysis of one game gave.
pub(crate) type Findings = (Vec<Row>, Vec<Remark>);

/// Some games' rows, as a worker returns them and a file keeps them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    format: u32,
    /// The run's digest.
    run: String,
    /// Those of `plies.csv`.
    columns: Vec<String>,
    games: Vec<PartGame>,
}

#[derive(Serialize, Deserialize)]
struct PartGame {
    /// Among the chosen games, from 0.
    place: u64,
    rows: Vec<Vec<String>>,
    remarks: Vec<Remark>,
}

impl Part {
    /// Each of the `games` comes with its place.
    pub fn new(run: String, method: &Method, games: Vec<(u64, AnalyzedGame)>) -> Part {
        let columns = plies::columns(method);
        let cells = |line: PlyLine| {
            let cells = columns.iter().map(|column| column.cell(&line).to_string());
            cells.collect()
        };
        let game = |(place, analyzed): (u64, AnalyzedGame)| PartGame {
            place,
            rows: PlyLine::all_of(&analyzed).map(cells).collect(),
            remarks: analyzed.remarks,
        };
        Part {
            format: FORMAT,
            run,
            columns: columns.iter().map(|column| column.name.clone()).collect(),
            games: games.into_iter().map(game).collect(),
        }
    }
}

/// One run's parts.
pub(crate) struct KeptParts {
    folder: PathBuf,
    run: String,
    method: Method,
    /// The file of the game at each place.
    files: BTreeMap<u64, Arc<Path>>,
    /// What is left of the part that was read last.
    open: BTreeMap<u64, Findings>,
}

impl KeptParts {
    /// They have a folder of their own within `home`. It knows none of them yet.
    pub fn new(home: &Path, run: &Run) -> KeptParts {
        let digest = run.digest();
        KeptParts {
            folder: home.join(&digest),
            run: digest,
            method: run.settings.method.clone(),
            files: BTreeMap::new(),
            open: BTreeMap::new(),
        }
    }

    /// Finds those of earlier attempts. One that cannot be read is simply computed again.
    pub fn take_up(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            cancel.check()?;
            let path = entry.path();
            if let Some(games) = self.read(&path) {
                self.list(&games, &path);
            }
        }
        Ok(())
    }

    pub fn run(&self) -> &str {
        &self.run
    }

    pub fn has(&self, place: u64) -> bool {
        self.files.contains_key(&place)
    }

    /// Keeps a worker's answer, and returns its number of plies.
    pub fn keep(&mut self, answer: &[u8]) -> Result<u64, FileError> {
        let games = self
            .parse(answer)
            .map_err(FileCause::damaged)
            .at(&self.folder)?;
        let first = games.keys().next().copied().unwrap_or_default();
        let path = self.folder.join(format!("{first}.{ENDING}"));
        fs::create_dir_all(&self.folder).at(&self.folder)?;
        write_whole(&path, answer)?;
        self.list(&games, &path);
        Ok(games.values().map(|(rows, _)| rows.len() as u64).sum())
    }

    /// The findings of the game at `place`, if a part has them.
    pub fn take(&mut self, place: u64) -> Option<Findings> {
        if !self.open.contains_key(&place) {
            self.open = self.read(self.files.get(&place)?)?;
        }
        self.open.remove(&place)
    }

    /// Removes the files. Any that stay only take room.
    pub fn discard(self) {
        _ = fs::remove_dir_all(&self.folder);
        _ = self.folder.parent().map(fs::remove_dir);
    }

    fn list(&mut self, games: &BTreeMap<u64, Findings>, path: &Path) {
        let path: Arc<Path> = path.into();
        let places = games.keys().map(|&place| (place, path.clone()));
        self.files.extend(places);
    }

    fn read(&self, path: &Path) -> Option<BTreeMap<u64, Findings>> {
        self.parse(&fs::read(path).ok()?).ok()
    }

    fn parse(&self, bytes: &[u8]) -> Result<BTreeMap<u64, Findings>, String> {
        let part: Part = serde_json::from_slice(bytes).map_err(|fault| fault.to_string())?;
        if part.format != FORMAT || part.run != self.run {
            return Err("a part belongs to another run".into());
        }
        let header = StringRecord::from(part.columns);
        let reader = ColumnReader::new(plies::columns(&self.method), &header, false)
            .map_err(|column| format!("a part lacks the column {column}"))?;
        let row = |cells: Vec<String>| match reader.read(&cells.into(), PlyLine::default()) {
            Ok(line) => Ok(line.row),
            Err((column, fault)) => Err(format!("in the column {column} of a part, {fault}")),
        };
        let mut games = BTreeMap::new();
        for game in part.games {
            let rows = game.rows.into_iter().map(row).collect::<Result<_, _>>()?;
            games.insert(game.place, (rows, game.remarks));
        }
        Ok(games)
    }
}
