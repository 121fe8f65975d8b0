//! Some games' rows, as a cluster's worker returns them, kept until their batch is whole.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::folder::write_whole;
use super::plies::{self, PlyLine};
use super::{At, FileCause, FileError};
use crate::analysis::review::Remark;
use crate::analysis::{AnalyzedGame, Method, Row};
use crate::game::Game;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::layout::BUILD;
use crate::support::table::ColumnReader;

/// The version of a part's file.
const FORMAT: u32 = 1;

/// What the analysis of one game gave.
pub(crate) type Findings = (Vec<Row>, Vec<Remark>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    format: u32,
    /// Of the program that searched it.
    build: String,
    /// The method's digest.
    method: String,
    /// Those of `plies.csv`.
    columns: Vec<String>,
    games: Vec<PartGame>,
}

#[derive(Serialize, Deserialize)]
struct PartGame {
    /// The game's digest.
    game: String,
    rows: Vec<Vec<String>>,
    remarks: Vec<Remark>,
}

/// A part that has been read.
#[derive(Default)]
pub(super) struct Contents {
    /// By the games' digests.
    pub games: HashMap<String, Findings>,
    pub is_of_this_build: bool,
}

pub(super) fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:032x}", xxh3_128(bytes.as_ref()))
}

pub(super) fn method_digest(method: &Method) -> String {
    digest(json!(method).to_string())
}

/// It covers all that the rows depend on, and no more: a game may be renamed, moved or renumbered.
pub(super) fn game_digest(game: &Game) -> String {
    let moves: Vec<_> = game
        .moves
        .iter()
        .map(|step| (step.color, step.point))
        .collect();
    digest(json!([game.size(), game.rule(), game.variant.k, game.setup, moves]).to_string())
}

impl Part {
    pub fn new(method: &Method, games: Vec<AnalyzedGame>) -> Part {
        let columns = plies::columns(method);
        let cells = |line: PlyLine| {
            let cells = columns.iter().map(|column| column.cell(&line).to_string());
            cells.collect()
        };
        let game = |analyzed: AnalyzedGame| PartGame {
            game: game_digest(&analyzed.game),
            rows: PlyLine::all_of(&analyzed).map(cells).collect(),
            remarks: analyzed.remarks,
        };
        Part {
            format: FORMAT,
            build: BUILD.into(),
            method: method_digest(method),
            columns: columns.iter().map(|column| column.name.clone()).collect(),
            games: games.into_iter().map(game).collect(),
        }
    }

    /// The error is why the bytes are no part made with this `method`.
    pub(super) fn parse(bytes: &[u8], method: &Method) -> Result<Contents, String> {
        let part: Part = serde_json::from_slice(bytes).map_err(|fault| fault.to_string())?;
        if part.format != FORMAT || part.method != method_digest(method) {
            return Err("a part belongs to another run".into());
        }
        let header = StringRecord::from(part.columns);
        let reader = ColumnReader::new(plies::columns(method), &header, false)
            .map_err(|column| format!("a part lacks the column {column}"))?;
        let row = |cells: Vec<String>| match reader.read(&cells.into(), PlyLine::default()) {
            Ok(line) => Ok(line.row),
            Err((column, fault)) => Err(format!("in the column {column} of a part, {fault}")),
        };
        let mut games = HashMap::new();
        for game in part.games {
            let rows = game.rows.into_iter().map(row).collect::<Result<_, _>>()?;
            games.insert(game.game, (rows, game.remarks));
        }
        Ok(Contents {
            games,
            is_of_this_build: part.build == BUILD,
        })
    }
}

/// The parts of one method. Some may be of other batches than the one at hand.
pub struct KeptParts {
    folder: PathBuf,
    method: Method,
    files: Vec<PartFile>,
    /// For each game's digest, the place of its file.
    places: HashMap<String, usize>,
    /// Those of the batch's games that a part has.
    claimed: HashSet<String>,
    /// The part that was read last.
    open: Contents,
    /// How many games were taken from another build's parts.
    foreign_games: u64,
}

struct PartFile {
    path: PathBuf,
    games: Vec<String>,
}

impl KeptParts {
    /// They have a folder of their own within `home`. It knows none of them yet.
    pub(crate) fn new(home: &Path, method: &Method) -> KeptParts {
        KeptParts {
            folder: home.join(method_digest(method)),
            method: method.clone(),
            files: Vec::new(),
            places: HashMap::new(),
            claimed: HashSet::new(),
            open: Contents::default(),
            foreign_games: 0,
        }
    }

    /// Finds those of earlier attempts. One that cannot be read is simply computed again.
    pub(crate) fn take_up(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            cancel.check()?;
            if let Some(contents) = self.read(&entry.path()) {
                self.list(contents, entry.path());
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, game: &Game) -> bool {
        self.places.contains_key(&game_digest(game))
    }

    /// Keeps a worker's answer.
    pub(crate) fn keep(&mut self, answer: &[u8]) -> Result<(), FileError> {
        let contents = Part::parse(answer, &self.method).map_err(FileCause::damaged);
        let contents = contents.at(&self.folder)?;
        let path = self.folder.join(format!("{}.json", digest(answer)));
        fs::create_dir_all(&self.folder).at(&self.folder)?;
        write_whole(&path, answer)?;
        self.list(contents, path);
        Ok(())
    }

    /// Notes that the game is one of the batch's, and gives its findings if a part has them.
    pub(crate) fn claim(&mut self, game: &Game) -> Option<Findings> {
        if self.places.is_empty() {
            return None;
        }
        let digest = game_digest(game);
        if !self.open.games.contains_key(&digest) {
            self.open = self.read(&self.files[*self.places.get(&digest)?].path)?;
        }
        let findings = self.open.games.get(&digest)?.clone();
        self.foreign_games += u64::from(!self.open.is_of_this_build);
        self.claimed.insert(digest);
        Some(findings)
    }

    pub(crate) fn foreign_games(&self) -> u64 {
        self.foreign_games
    }

    /// Removes the files whose games were all claimed. Any that stay only take room.
    pub fn discard(self) {
        for file in &self.files {
            if file.games.iter().all(|game| self.claimed.contains(game)) {
                _ = fs::remove_file(&file.path);
            }
        }
        // Each of these goes only if it is empty.
        _ = self.folder.ancestors().take(2).try_for_each(fs::remove_dir);
    }

    fn list(&mut self, contents: Contents, path: PathBuf) {
        let games: Vec<String> = contents.games.into_keys().collect();
        for game in &games {
            self.places.insert(game.clone(), self.files.len());
        }
        self.files.push(PartFile { path, games });
    }

    fn read(&self, path: &Path) -> Option<Contents> {
        Part::parse(&fs::read(path).ok()?, &self.method).ok()
    }
}
