//! The folder of indexes. Each is named after all that it was made from, so none is ever stale.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_128;

use super::{Index, IndexDraft};
use crate::layout::BUILD;
use crate::record::Counts;

/// An index of another format is not looked at.
const FORMAT: u32 = 1;
const PREFIX: &str = "explorer-";
const ENDING: &str = ".redb";
/// Older indexes are removed.
const MOST_KEPT: usize = 8;

pub(crate) struct IndexCache {
    pub folder: PathBuf,
    /// Whether the indexes that it holds are passed over.
    pub rebuilds: bool,
}

impl IndexCache {
    fn path(&self, inputs: u128) -> PathBuf {
        // Another build of the program may read a record differently.
        let name = xxh3_128(format!("{inputs} {BUILD}").as_bytes());
        self.folder
            .join(format!("{PREFIX}{FORMAT}-{name:032x}{ENDING}"))
    }

    /// The index of the inputs with this digest, unless it is missing or damaged.
    pub fn find(&self, inputs: u128) -> Option<Index> {
        if self.rebuilds {
            return None;
        }
        Index::open(&self.path(inputs)).ok()
    }

    pub fn keep(
        &self,
        inputs: u128,
        draft: IndexDraft,
        counts: Counts,
    ) -> Result<Index, redb::Error> {
        fs::create_dir_all(&self.folder)?;
        remove_old_indexes(&self.folder);
        // A draft that an interrupted run leaves is named like an index, and so goes in its turn.
        let file: NamedTempFile = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(ENDING)
            .tempfile_in(&self.folder)?;
        draft.write(counts, file.path())?;
        let path = self.path(inputs);
        file.persist(&path).map_err(|failure| failure.error)?;
        Index::open(&path)
    }
}

/// Makes room for one more.
fn remove_old_indexes(folder: &Path) {
    let is_index = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        name.starts_with(PREFIX) && name.ends_with(ENDING)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut indexes: Vec<fs::DirEntry> = entries.filter(is_index).collect();
    indexes.sort_by_cached_key(|entry| {
        Reverse(entry.metadata().and_then(|file| file.modified()).ok())
    });
    for old in indexes.iter().skip(MOST_KEPT - 1) {
        // One that is in use can go next time.
        _ = fs::remove_file(old.path());
    }
}
