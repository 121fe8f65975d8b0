//! Standard output, or a file that appears only once it is whole.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console::output_failure;
use super::{Done, Failure};
use crate::results::At;

pub(super) enum Destination {
    Terminal(BufWriter<io::Stdout>),
    File { draft: BufWriter<NamedTempFile>, path: PathBuf },
}

impl Destination {
    pub fn open(path: Option<&Path>, may_replace: bool) -> Done<Destination> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Destination::Terminal(BufWriter::new(io::stdout())));
        };
        match path.metadata() {
            Ok(existing) if !existing.is_file() => {
                return Err(Failure::usage(format!("{}: -o must name a file here", path.display())));
            }
            Ok(_) if !may_replace => {
                return Err(Failure::Work(format!("{}: the file exists; --force replaces it", path.display())));
            }
            _ => {}
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder).at(folder)?;
        // Made by hand, since a temporary file's own permissions would hide the result from others.
        let draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft)).at(path)?;
        Ok(Destination::File { draft: BufWriter::new(draft), path: path.to_owned() })
    }

    pub fn write(&mut self, text: &str) -> Done {
        match self {
            Destination::Terminal(output) => output.write_all(text.as_bytes()).map_err(output_failure),
            Destination::File { draft, path } => Ok(draft.write_all(text.as_bytes()).at(path)?),
        }
    }

    pub fn finish(self) -> Done {
        match self {
            Destination::Terminal(mut output) => output.flush().map_err(output_failure),
            Destination::File { draft, path } => {
                Ok(draft.into_inner().at(&path)?.persist(&path).map(drop).at(&path)?)
            }
        }
    }
}
