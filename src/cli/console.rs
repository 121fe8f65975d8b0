//! Output that survives a closed pipe. Results go to standard output, and talk to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use super::Done;
use super::progress::Progress;
use crate::{Error, Event, Monitor, Note, Severity, Spelling};

pub(super) fn print(text: &str) -> Done {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).map_err(Error::Output)?;
    output.flush().map_err(Error::Output)
}

/// Whoever read the output has seen enough, which is no fault.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    matches!(error, Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe)
}

/// As `eprintln!`, with settings spelt as flags.
macro_rules! tell {
    ($($format:tt)*) => { $crate::cli::console::tell_line(format_args!($($format)*)) };
}
pub(super) use tell;

/// A file's name in it cannot steer the terminal.
pub(super) fn tell_line(text: impl Display) {
    let plain = Spelling::Flag
        .show(text)
        .replace(|c: char| c.is_control() && c != '\n', " ");
    _ = writeln!(io::stderr(), "{plain}");
}

#[derive(clap::Args)]
pub(super) struct Quiet {
    /// Print no summary
    #[arg(id = "quiet", short = 'q', long = "quiet")]
    pub is_on: bool,
}

/// Which problems of the inputs are told as they are met.
#[derive(Clone, Copy)]
pub(super) enum Problems {
    All,
    Skipped,
    /// They are in a table.
    None,
}

impl Quiet {
    pub const OFF: Quiet = Quiet { is_on: false };

    pub fn tell(&self, text: impl Display) {
        if !self.is_on {
            tell_line(text);
        }
    }

    /// Shows progress, notes and problems. A quiet one tells only of what is skipped or moved.
    pub fn listener(&self, problems: Problems) -> impl Fn(Event<'_>) + Send + Sync + use<> {
        let is_quiet = self.is_on;
        let progress = Progress::new(is_quiet);
        move |event| match (event, problems) {
            (Event::Problem(_), Problems::None) => {}
            (Event::Problem(problem), _) if problem.severity == Severity::Error => {
                tell_line(problem)
            }
            (Event::Problem(problem), Problems::All) if !is_quiet => tell_line(problem),
            (Event::Note(note), _) if is_quiet && !note.is_about_files() => {}
            (Event::Note(Note::Progress(step)), _) => tell_line(step),
            (Event::Note(note), _) => tell!("note: {note}"),
            (event, _) => progress.hear(event),
        }
    }

    pub fn monitor(&self, problems: Problems) -> Monitor<'static> {
        Monitor::new().with_listener(self.listener(problems))
    }
}
