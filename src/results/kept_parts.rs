//! The rows that workers have computed, kept until a batch that needs them is whole.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::folder::write_whole;
use super::part::{Contents, digest, game_digest, method_digest};
use super::{At, FileCause, FileError, Findings, Part};
use crate::analysis::Method;
use crate::cancel::{Cancel, Cancelled};
use crate::game::Game;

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
