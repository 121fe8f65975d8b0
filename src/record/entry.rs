//! What reading yields.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Format, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    /// Worth knowing, and no fault of the record.
    Note,
    /// The game was used, perhaps not all of it.
    Warning,
    /// The file or the game was skipped.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        })
    }
}

/// Something amiss in a game that could be read all the same. It prints as the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) severity: Severity,
    pub(crate) ply: Option<usize>,
    pub(crate) message: String,
}

impl Warning {
    /// The ply that it concerns, counted from 1.
    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// The place and the cause, if the game ends early because of this.
    pub(crate) fn cause_of_stop(&self) -> Option<&str> {
        self.message.strip_suffix(super::raw::USED_UP_TO_THERE)?.strip_suffix("; ")
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// A file, or a game in it, that could not be read. It prints as the file, the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {message}")]
pub struct ReadError {
    pub(crate) file: Arc<str>,
    pub(crate) message: String,
}

/// One thing found in the inputs.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// The file's path; in an archive, `archive/member`.
    pub source: Arc<str>,
    /// The game's place in the file, from 1.
    pub index: Option<u64>,
    pub format: Option<Format>,
    pub encoding: Option<&'static str>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Record(Box<Record>),
    /// The cause.
    Unreadable(String),
    /// A file in a folder or an archive that is plainly no record.
    SideFile,
}

impl Entry {
    pub(super) fn about_file(source: &str, content: Content) -> Entry {
        Entry { source: source.into(), index: None, format: None, encoding: None, content }
    }

    pub(super) fn into_result(self) -> Option<Result<Record, ReadError>> {
        match self.content {
            Content::Record(record) => Some(Ok(*record)),
            Content::Unreadable(message) => Some(Err(ReadError { file: self.source, message })),
            Content::SideFile => None,
        }
    }
}
