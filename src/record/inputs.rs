//! The files, folders and standard input that a user names.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Cursor};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::archive::{Bytes, Unpacker};
use super::file::Origin;
use super::limits::{self, Allowance};
use super::reading::{Halt, Sink};
use super::{ReadError, ReadOptions, Record};

/// A folder by this name marks its parent as a results folder, whose own files are no inputs.
pub(crate) const RESULTS_MARKER: &str = ".gobang-scn";
const RESULTS: [&str; 6] = ["plies.csv", "games.csv", "problems.csv", "run.json", "plots", "report"];

/// Gives `visit` every record in a file, an archive or a folder, in order, until it breaks off.
/// A file or game that cannot be read is given as an error, and reading goes on.
pub fn read_path(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    mut visit: impl FnMut(Result<Record, ReadError>) -> ControlFlow<()>,
) {
    let inputs = Inputs(vec![Input::Path(path.as_ref().to_owned())]);
    inputs.read(options, &mut |entry| entry.into_result().map_or(ControlFlow::Continue(()), &mut visit));
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub(crate) struct MissingInput {
    name: String,
    cause: io::Error,
}

enum Input {
    Path(PathBuf),
    /// What a pipe gave, kept because inputs are read more than once.
    Held {
        name: String,
        bytes: Arc<[u8]>,
    },
    Missing(PathBuf),
}

/// Inputs that can be read any number of times.
pub(crate) struct Inputs(Vec<Input>);

impl Inputs {
    /// `-` is standard input. Inputs that are missing are returned too, and read as problems.
    pub fn open(paths: &[PathBuf]) -> (Inputs, Vec<MissingInput>) {
        let mut missing = Vec::new();
        let mut open = |path: &PathBuf| {
            Inputs::open_one(path).unwrap_or_else(|cause| {
                missing.push(MissingInput { name: path.display().to_string(), cause });
                Input::Missing(path.clone())
            })
        };
        let inputs = Inputs(paths.iter().map(&mut open).collect());
        (inputs, missing)
    }

    /// Text that the user typed, under a name for messages.
    pub fn typed(name: &str, text: &str) -> Inputs {
        Inputs(vec![Input::Held { name: name.to_owned(), bytes: text.as_bytes().into() }])
    }

    fn open_one(path: &Path) -> io::Result<Input> {
        let allowance = Allowance::new("input from a pipe", limits::IN_MEMORY);
        if path == Path::new("-") {
            return Ok(Input::Held { name: "-".into(), bytes: allowance.read_all(io::stdin().lock())?.into() });
        }
        let metadata = fs::metadata(path)?;
        if metadata.is_file() || metadata.is_dir() {
            Ok(Input::Path(path.to_owned()))
        } else {
            Ok(Input::Held { name: path.display().to_string(), bytes: allowance.read_all(File::open(path)?)?.into() })
        }
    }

    pub fn read(&self, options: &ReadOptions, sink: &mut Sink<'_>) {
        // The only error is the sink's own wish to stop.
        _ = self.0.iter().try_for_each(|input| match input {
            Input::Path(path) if path.is_dir() => read_folder(path, options, sink),
            Input::Path(path) => read_file(path, true, options, sink),
            Input::Missing(path) => {
                let cause = fs::metadata(path).err().unwrap_or_else(|| io::Error::other("it cannot be read"));
                Unpacker::new(options, sink).read(
                    Origin { source: &path.to_string_lossy(), is_named: true },
                    0,
                    Err(cause),
                )
            }
            Input::Held { name, bytes } => {
                let bytes = Bytes::Seekable(Box::new(Cursor::new(bytes.clone())));
                Unpacker::new(options, sink).read(Origin { source: name, is_named: true }, 0, Ok(bytes))
            }
        });
    }
}

fn read_file(path: &Path, is_named: bool, options: &ReadOptions, sink: &mut Sink<'_>) -> Result<(), Halt> {
    let file = File::open(path);
    let size = file.as_ref().ok().and_then(|file| file.metadata().ok()).map_or(0, |metadata| metadata.len());
    let origin = Origin { source: &path.to_string_lossy(), is_named };
    Unpacker::new(options, sink).read(origin, size, file.map(|file| Bytes::Seekable(Box::new(file))))
}

fn read_folder(folder: &Path, options: &ReadOptions, sink: &mut Sink<'_>) -> Result<(), Halt> {
    // Links are followed, but no folder is entered twice.
    let mut entered = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_folder = entry.file_type().is_dir();
        let is_hidden_folder = is_folder && entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_passed_over = entry.depth() > 0 && (is_hidden_folder || is_result(entry.path()));
        !is_passed_over && (!is_folder || fs::canonicalize(entry.path()).map_or(true, |real| entered.insert(real)))
    };
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => read_file(entry.path(), false, options, sink)?,
            Ok(_) => {}
            Err(fault) if fault.loop_ancestor().is_some() => {}
            Err(fault) => {
                let source = fault.path().unwrap_or(folder).to_string_lossy().into_owned();
                let cause = fault.into_io_error().unwrap_or_else(|| io::Error::other("it cannot be listed"));
                Unpacker::new(options, sink).read(Origin { source: &source, is_named: false }, 0, Err(cause))?;
            }
        }
    }
    Ok(())
}

fn is_result(path: &Path) -> bool {
    path.file_name().is_some_and(|name| RESULTS.iter().any(|result| name == *result))
        && path.with_file_name(RESULTS_MARKER).is_dir()
}
