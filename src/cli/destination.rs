//! Standard output, or a file that appears only once it is whole.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::failure::{Done, Failure};
use crate::results::OutputFile;

pub(super) enum Destination {
    Terminal(BufWriter<io::Stdout>),
    File(OutputFile),
}

impl Destination {
    pub fn terminal() -> Destination {
        Destination::Terminal(BufWriter::new(io::stdout()))
    }

    pub fn open(path: Option<&Path>, may_replace: bool) -> Done<Destination> {
        match path {
            Some(path) if path != Path::new("-") => {
                Ok(Destination::File(OutputFile::create(path, may_replace)?))
            }
            _ => Ok(Destination::terminal()),
        }
    }

    pub fn write(&mut self, text: &str) -> Done {
        match self {
            Destination::Terminal(output) => output
                .write_all(text.as_bytes())
                .map_err(Failure::of_output),
            Destination::File(file) => Ok(file.write(text)?),
        }
    }

    pub fn finish(self) -> Done {
        match self {
            Destination::Terminal(mut output) => output.flush().map_err(Failure::of_output),
            Destination::File(file) => Ok(file.finish()?),
        }
    }
}
