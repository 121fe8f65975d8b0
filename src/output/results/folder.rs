//! An output folder, in which the tool replaces only its own files, and only with whole new ones.
//!
//! New files are made in a hidden stage. Publishing first writes a journal of the moves to make, so
//! that whoever opens the folder next can finish them after a crash.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::listing::{Hashes, free_name};
use super::listing::{files_below, recognised_files};
use super::{At, FileCause, FileError};
use crate::support::layout::{self, BATCH_STAGE, PARTS, PRIVATE, RUN, SET_ASIDE, TABLES};
use crate::support::note::Note;
use crate::support::table::{BYTE_ORDER_MARK, Table};

const LOCK: &str = "lock";
const OWNED: &str = "files";
const HASHES: &str = "hashes";
const JOURNAL: &str = "journal";

/// A folder that no other run can write to for as long as this lives.
pub(crate) struct Folder {
    path: PathBuf,
    /// The files that the tool wrote, relative to `path`, with `/` between the parts.
    owned: BTreeSet<String>,
    hashes: Hashes,
    _lock: Lock,
}

struct Lock(File);

impl Drop for Lock {
    /// Closing the file is not enough once the process has forked, as a Python pool does.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

#[derive(Serialize, Deserialize)]
struct Journal {
    task: String,
    /// Edited files, each with the name that it is kept under.
    #[serde(default)]
    keep: Vec<(String, String)>,
    remove: Vec<String>,
    add: Vec<String>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Folder, FileError> {
        let private = path.join(PRIVATE);
        fs::create_dir_all(&private)
            .map_err(FileCause::CannotMakeFolder)
            .at(path)?;
        // Windows locks no file that is open for appending only.
        let lock = File::options()
            .create(true)
            .truncate(false)
            .read(true)
            .write(true)
            .open(private.join(LOCK))
            .at(&private)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(FileCause::Locked.at(path)),
            Err(TryLockError::Error(error)) if has_no_locks(&error) => {}
            Err(TryLockError::Error(error)) => return Err(FileCause::CannotLock(error).at(path)),
        }
        let owned = match fs::read_to_string(private.join(OWNED)) {
            Ok(list) => list
                .lines()
                .filter(|name| is_inside(name))
                .map(str::to_owned)
                .collect(),
            Err(_) => recognised_files(path),
        };
        let mut folder = Folder {
            path: path.to_owned(),
            owned,
            hashes: Hashes::parse(&fs::read_to_string(private.join(HASHES)).unwrap_or_default()),
            _lock: Lock(lock),
        };
        if let Ok(journal) = fs::read(private.join(JOURNAL)) {
            let journal = serde_json::from_slice(&journal).map_err(|_| FileCause::DamagedJournal);
            folder.carry_out(&journal.at(&private.join(JOURNAL))?)?;
        }
        folder.remove_abandoned_stages()?;
        Ok(folder)
    }

    /// Only a batch can be taken up again.
    fn remove_abandoned_stages(&self) -> Result<(), FileError> {
        for entry in fs::read_dir(self.path.join(PRIVATE))
            .at(&self.path)?
            .flatten()
        {
            let name = entry.file_name();
            let is_batch = name == BATCH_STAGE
                || name == PARTS
                || name.to_string_lossy().starts_with(SET_ASIDE);
            if !is_batch && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                fs::remove_dir_all(entry.path()).at(&entry.path())?;
            }
        }
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The files that the tool wrote here.
    pub(super) fn owned(&self) -> impl Iterator<Item = &str> {
        self.owned.iter().map(String::as_str)
    }

    /// Refuses an input that new results would replace.
    pub fn check_input(&self, input: &Path) -> Result<(), FileError> {
        let Ok(real) = fs::canonicalize(input) else {
            return Ok(());
        };
        let replaced = self
            .owned()
            .filter(|name| !name.contains('/') && layout::is_result(name));
        for name in replaced.chain(TABLES).chain([RUN]) {
            if fs::canonicalize(self.path.join(name)).is_ok_and(|own| own == real) {
                return Err(FileCause::InputAmongResults.at(input));
            }
        }
        Ok(())
    }

    pub(super) fn private(&self, name: &str) -> PathBuf {
        self.path.join(PRIVATE).join(name)
    }

    /// Where an interrupted `task` left its files, if it did.
    pub(super) fn stage_path(&self, task: &str) -> PathBuf {
        self.private(task)
    }

    /// An empty stage for `task`.
    pub fn stage(self, task: &'static str) -> Result<Stage, FileError> {
        let path = self.stage_path(task);
        unless_missing(fs::remove_dir_all(&path)).at(&path)?;
        self.resume_stage(task)
    }

    pub(super) fn resume_stage(self, task: &'static str) -> Result<Stage, FileError> {
        let path = self.stage_path(task);
        fs::create_dir_all(&path).at(&path)?;
        Ok(Stage {
            folder: self,
            task,
            path,
        })
    }

    /// Can be repeated after a crash at any point. `run.json` is absent while files are mixed.
    fn carry_out(&mut self, journal: &Journal) -> Result<(), FileError> {
        let stage = self.stage_path(&journal.task);
        let kept = journal.keep.iter().flat_map(|(name, kept)| [name, kept]);
        let mut named = kept
            .chain(&journal.add)
            .chain(&journal.remove)
            .chain([&journal.task]);
        if !named.all(|name| is_inside(name)) {
            return Err(FileCause::DamagedJournal.at(&self.private(JOURNAL)));
        }
        for (name, kept) in &journal.keep {
            let kept = self.path.join(kept);
            if !kept.exists() {
                unless_missing(fs::rename(self.path.join(name), &kept)).at(&kept)?;
            }
        }
        if stage.join(RUN).exists() {
            unless_missing(fs::remove_file(self.path.join(RUN))).at(&self.path)?;
        }
        for name in &journal.remove {
            let path = self.path.join(name);
            unless_missing(fs::remove_file(&path)).at(&path)?;
            self.owned.remove(name);
            self.hashes.forget(name);
            // Each of these goes only if it is empty.
            _ = path
                .ancestors()
                .skip(1)
                .take(name.matches('/').count())
                .try_for_each(fs::remove_dir);
        }
        let mut names: Vec<&String> = journal.add.iter().collect();
        names.sort_by_key(|name| *name == RUN);
        for name in names.into_iter().filter(|name| stage.join(name).exists()) {
            let path = self.path.join(name);
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::rename(stage.join(name), &path))
                .at(&path)?;
        }
        for name in &journal.add {
            self.owned.insert(name.clone());
            self.hashes.record(&self.path, name);
        }
        write_whole(&self.private(HASHES), self.hashes.list().as_bytes())?;
        let list: String = self.owned.iter().flat_map(|name| [name, "\n"]).collect();
        write_whole(&self.private(OWNED), list.as_bytes())?;
        unless_missing(fs::remove_dir_all(&stage)).at(&stage)?;
        fs::remove_file(self.private(JOURNAL)).at(&self.path)
    }
}

/// New files that are not yet in their folder.
pub(crate) struct Stage {
    folder: Folder,
    task: &'static str,
    path: PathBuf,
}

impl Stage {
    /// Where to make the file that will be `name`, provided that it will replace no one else's.
    pub fn claim(&self, name: &str) -> Result<PathBuf, FileError> {
        let target = self.folder.path.join(name);
        let staged = self.path.join(name);
        let blocks = |path: &&Path| {
            path.symlink_metadata().is_ok()
                && if *path == target {
                    !self.folder.owned.contains(name) || path.is_dir()
                } else {
                    !path.is_dir()
                }
        };
        if let Some(obstacle) = target
            .ancestors()
            .take(name.matches('/').count() + 1)
            .find(blocks)
        {
            return Err(FileCause::NotOurs.at(obstacle));
        }
        staged
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .at(&staged)?;
        Ok(staged)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.claim(name)?;
        fs::write(&path, bytes).at(&path)
    }

    pub fn copy(&self, original: &Path, name: &str) -> Result<(), FileError> {
        let mut original = File::open(original).at(original)?;
        let path = self.claim(name)?;
        let mut copy = File::create(&path).at(&path)?;
        io::copy(&mut original, &mut copy).map(drop).at(&path)
    }

    pub fn write_table(&self, table: &Table) -> Result<(), FileError> {
        let mut text = table.to_csv();
        if !text.is_ascii() {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        self.write(&format!("{}.csv", table.name()), text.as_bytes())
    }

    pub(super) fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Moves the new files into place, and removes the tool's older files that `is_replaced` names.
    /// Any of those that a user has edited is kept under another name.
    pub fn publish(
        mut self,
        is_replaced: impl Fn(&str) -> bool,
        tell: &dyn Fn(Note),
    ) -> Result<Folder, FileError> {
        let add = files_below(&self.path);
        for name in &add {
            self.claim(name)?;
        }
        let home = &self.folder.path;
        let mut journal = Journal {
            task: self.task.into(),
            keep: Vec::new(),
            remove: Vec::new(),
            add: add.iter().cloned().collect(),
        };
        for name in self
            .folder
            .owned()
            .filter(|&name| is_replaced(name) || add.contains(name))
        {
            if self.folder.hashes.is_edited(home, name) {
                let kept = free_name(home, name);
                tell(Note::KeptEdited(home.join(name), home.join(&kept)));
                journal.keep.push((name.into(), kept));
            }
            if !add.contains(name) {
                journal.remove.push(name.into());
            }
        }
        write_whole(
            &self.folder.private(JOURNAL),
            serde_json::json!(journal).to_string().as_bytes(),
        )?;
        self.folder.carry_out(&journal)?;
        Ok(self.folder)
    }

    /// Drops the new files, and leaves the folder as it was.
    pub fn abandon(self) -> Result<(), FileError> {
        fs::remove_dir_all(&self.path).at(&self.path)
    }
}

/// Replaces a file in one step.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let draft = path.with_extension("draft");
    File::create(&draft)
        .and_then(|mut file| file.write_all(bytes))
        .and_then(|()| fs::rename(&draft, path))
        .at(path)
}

/// Some network file systems have none.
fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == io::ErrorKind::Unsupported
}

fn is_inside(name: &str) -> bool {
    !name.is_empty()
        && Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

fn unless_missing(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound {
            Ok(())
        } else {
            Err(error)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::layout::PLIES;

    #[test]
    fn publishing_that_was_cut_short_is_finished_by_the_next_run() {
        let home = tempfile::tempdir().unwrap();
        let stage = Folder::open(home.path()).unwrap().stage("task").unwrap();
        for name in ["plots/old.png", PLIES, RUN].iter() {
            stage.write(name, b"old").unwrap();
        }
        let stage = stage
            .publish(|_| true, &drop)
            .unwrap()
            .stage("task")
            .unwrap();
        for name in [PLIES, RUN].iter() {
            stage.write(name, b"new").unwrap();
        }
        let journal = Journal {
            task: "task".into(),
            keep: Vec::new(),
            remove: vec!["plots/old.png".into()],
            add: vec![PLIES.into(), RUN.into()],
        };
        fs::write(
            stage.folder.private(JOURNAL),
            serde_json::to_vec(&journal).unwrap(),
        )
        .unwrap();
        fs::rename(stage.path.join(PLIES), home.path().join(PLIES)).unwrap();
        drop(stage);

        let folder = Folder::open(home.path()).unwrap();
        assert_eq!(
            files_below(home.path()),
            BTreeSet::from([PLIES.into(), RUN.into()])
        );
        assert_eq!(folder.owned, files_below(home.path()));
        assert_eq!(fs::read(home.path().join(RUN)).unwrap(), b"new");
    }
}
