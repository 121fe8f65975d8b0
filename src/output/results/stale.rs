//! New results outdate what was made from the earlier ones, the comparison in `compare` included.

use std::fs;
use std::path::Path;

use super::folder::write_whole;
use super::{At, FileError, Folder, Run, Stage};
use crate::support::layout::{self, COMPARE, PRIVATE, RUN};
use crate::support::note::Note;

/// A private file that says whether a comparison is of the results one folder up.
const SUBJECT: &str = "subject";
const PARENT: &str = "parent";

impl Folder {
    /// Records which results the comparison in this folder is of.
    pub fn mark_comparison<'a>(
        &self,
        mut runs: impl Iterator<Item = &'a Path>,
    ) -> Result<(), FileError> {
        let own = fs::canonicalize(self.path()).at(self.path())?;
        let is_of_parent = runs.any(|run| fs::canonicalize(run).ok().as_deref() == own.parent());
        let subject = if is_of_parent { PARENT } else { "others" };
        write_whole(&self.private(SUBJECT), subject.as_bytes())
    }
}

impl Stage {
    /// Publishes the staged tables as the results of `run`.
    pub(super) fn publish_results(
        self,
        run: &Run,
        tell: &dyn Fn(Note),
    ) -> Result<Folder, FileError> {
        self.write(RUN, &run.to_bytes())?;
        remove_comparison(&self.folder().path().join(COMPARE), tell)?;
        self.publish(layout::is_result, tell)
    }
}

fn remove_comparison(path: &Path, tell: &dyn Fn(Note)) -> Result<(), FileError> {
    let private = path.join(PRIVATE);
    let is_stale = match fs::read_to_string(private.join(SUBJECT)) {
        Ok(subject) => subject == PARENT,
        // A comparison made from records has its own results beside it.
        Err(_) => private.is_dir() && !layout::holds_results(path),
    };
    if !is_stale {
        return Ok(());
    }
    let folder = Folder::open(path)?;
    if !folder.owned().any(layout::is_comparison) {
        return Ok(());
    }
    drop(
        folder
            .stage(COMPARE)?
            .publish(layout::is_comparison, tell)?,
    );
    tell(Note::RemovedComparison(path.into()));
    if fs::read_dir(path).at(path)?.count() == 1 && !layout::has_unfinished_batch(path) {
        fs::remove_dir_all(path).at(path)?;
    }
    Ok(())
}
