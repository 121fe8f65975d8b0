//! Output that survives a closed pipe. Results go to standard output, and talk to standard error.

use std::io::{self, Write};

use crate::failure::{Done, Failure};
use crate::flags::ReadFlags;
use crate::job::{Event, Monitor};
use crate::note::Note;
use crate::record::Severity;

pub(super) fn print(text: &str) -> Done {
    let mut output = io::stdout().lock();
    output
        .write_all(text.as_bytes())
        .map_err(Failure::of_output)?;
    output.flush().map_err(Failure::of_output)
}

/// Prints a line to standard error. A file's name in it cannot steer the terminal.
pub(super) fn tell(text: &str) {
    let plain = text.replace(|c: char| c.is_control() && c != '\n', " ");
    _ = writeln!(io::stderr(), "{plain}");
}

/// Tells of notes and problems as they are met. A `quiet` one tells only of what is skipped.
pub(super) fn telling_monitor(quiet: bool) -> Monitor<'static> {
    Monitor::new().with_listener(move |event| match event {
        Event::Problem(problem) if !quiet || problem.severity == Severity::Error => {
            tell(&problem.to_string())
        }
        Event::Note(note) => tell_note(note, quiet),
        _ => {}
    })
}

/// Typed moves name no rule, and a verdict under the wrong one would mislead.
pub(super) fn tell_assumed_rule(flags: &ReadFlags) {
    if flags.rule.is_none() {
        tell(
            "note: the freestyle rule is assumed for typed moves; --rule renju or standard chooses \
             another",
        );
    }
}

pub(super) fn tell_note(note: &Note, quiet: bool) {
    if !quiet || note.is_about_files() {
        tell(&format!("note: {note}"));
    }
}
