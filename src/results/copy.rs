//! Puts results into another folder.

use std::fs;
use std::path::Path;

use super::listing::files_below;
use super::{FileError, Folder, Results};
use crate::cancel::{Cancel, Cancelled};
use crate::layout::{PLOTS, REPORT, TABLES};
use crate::note::Note;

impl Results {
    /// Copies the tables, figures and pages. As after a batch, `output` gets them whole or not at
    /// all, in place of its earlier results.
    pub(crate) fn copy_to<E: From<FileError> + From<Cancelled>>(
        &self,
        output: &Path,
        cancel: &Cancel,
        tell: &dyn Fn(Note),
    ) -> Result<(), E> {
        self.check_in_place()?;
        if fs::canonicalize(&self.path).ok() == fs::canonicalize(output).ok() {
            return Ok(());
        }
        let mut names = TABLES.map(String::from).to_vec();
        for folder in [PLOTS, REPORT] {
            let files = files_below(&self.path.join(folder));
            names.extend(files.iter().map(|file| format!("{folder}/{file}")));
        }
        let stage = Folder::open(output)?.stage("copy")?;
        for name in names {
            cancel.check()?;
            stage.copy(&self.path.join(&name), &name)?;
        }
        stage.publish_results(&self.run, tell)?;
        Ok(())
    }
}
