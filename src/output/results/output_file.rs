use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{At, FileCause, FileError};

/// A single file that appears only once it is whole.
pub(crate) struct OutputFile {
    draft: BufWriter<NamedTempFile>,
    path: PathBuf,
}

impl OutputFile {
    pub fn create(path: &Path, may_replace: bool) -> Result<OutputFile, FileError> {
        match path.metadata() {
            Ok(existing) if !existing.is_file() => return Err(FileCause::NotAFile.at(path)),
            Ok(_) if !may_replace => return Err(FileCause::Exists.at(path)),
            _ => {}
        }
        let folder = path
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder).at(folder)?;
        // Made by hand, since a temporary file's own permissions would hide the result from others.
        let draft = tempfile::Builder::new()
            .make_in(folder, |draft| File::create_new(draft))
            .at(path)?;
        Ok(OutputFile {
            draft: BufWriter::new(draft),
            path: path.to_owned(),
        })
    }

    /// No path, and `-`, stand for the caller's own stream.
    pub fn unless_dash(
        path: Option<&Path>,
        may_replace: bool,
    ) -> Result<Option<OutputFile>, FileError> {
        let path = path.filter(|&path| path != Path::new("-"));
        path.map(|path| OutputFile::create(path, may_replace))
            .transpose()
    }

    pub fn write(&mut self, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.draft.write_all(contents.as_ref()).at(&self.path)
    }

    pub fn finish(self) -> Result<(), FileError> {
        let draft = self
            .draft
            .into_inner()
            .map_err(|failure| failure.into_error())
            .at(&self.path)?;
        draft
            .persist(&self.path)
            .map_err(|failure| failure.error)
            .at(&self.path)?;
        Ok(())
    }
}
