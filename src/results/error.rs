use std::fmt::Display;
use std::path::{Path, PathBuf};

/// What went wrong, and with which file or folder.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct ResultsError {
    path: PathBuf,
    cause: String,
}

impl ResultsError {
    pub fn new(path: &Path, cause: impl Display) -> ResultsError {
        ResultsError { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Adds a path to an error.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T, ResultsError>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, ResultsError> {
        self.map_err(|cause| ResultsError::new(path, cause))
    }
}
