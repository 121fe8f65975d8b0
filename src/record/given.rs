//! An input as a program hands it over: a path, or something that it holds in memory.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::formats::moves::is_move_list;
use crate::game::{Game, Move, Point};
use crate::layout::holds_results;

/// One input.
#[derive(Clone, Debug)]
pub enum Given {
    /// A file, a folder or an archive.
    Path(PathBuf),
    /// The text of some records.
    Text(String),
    /// The content of a file or an archive.
    Bytes(Arc<[u8]>),
    /// A game that has been read already.
    Game(Arc<PlacedGame>),
}

/// A game, with where it was found.
#[derive(Clone, Debug)]
pub struct PlacedGame {
    /// The file's path; in an archive, `archive/member`.
    pub source: Arc<str>,
    /// The game's place in the file, from 1.
    pub index: u64,
    /// The game itself.
    pub game: Game,
}

impl From<PathBuf> for Given {
    fn from(path: PathBuf) -> Given {
        Given::Path(path)
    }
}

impl Given {
    /// A path, unless nothing has that name and it plainly is a record.
    pub fn path_or_text(string: String) -> Given {
        let text = string.trim_start_matches('\u{feff}').trim();
        let is_record = text.contains('\n')
            || text.starts_with(['(', '[', '{', '<'])
            || text == Move::PASS
            || is_move_list(text);
        if is_record && !Path::new(&string).exists() {
            Given::Text(string)
        } else {
            Given::Path(string.into())
        }
    }

    /// The folder, if this names one that holds results.
    pub(crate) fn results_folder(&self) -> Option<&Path> {
        match self {
            Given::Path(path) if holds_results(path) => Some(path),
            _ => None,
        }
    }

    /// A list of single points is the moves of one game.
    pub fn with_points_joined(all: Vec<Given>) -> Vec<Given> {
        let point = |given: &Given| match given {
            Given::Text(text) if text.parse::<Point>().is_ok() => Some(text.clone()),
            Given::Text(text) if text == Move::PASS => Some(text.clone()),
            _ => None,
        };
        match all.iter().map(point).collect::<Option<Vec<String>>>() {
            Some(points) if !points.is_empty() => vec![Given::Text(points.join(" ") + "\n")],
            _ => all,
        }
    }
}
