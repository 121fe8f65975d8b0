//! Output that survives a closed pipe. Results go to standard output, and talk to standard error.

use std::io::{self, Write};
use std::time::Duration;

use super::{Done, Failure};
use crate::render::grouped;

pub(super) fn print(text: &str) -> Done {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush()).map_err(output_failure)
}

pub(super) fn output_failure(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::Work(format!("cannot write the output: {error}")),
    }
}

/// Prints a line to standard error. A file's name in it cannot steer the terminal.
pub(super) fn tell(text: &str) {
    _ = writeln!(io::stderr(), "{}", text.replace(|c: char| c.is_control() && c != '\n', " "));
}

/// "1 game", "2 games".
pub(super) fn counted(count: u64, noun: &str) -> String {
    let plural = noun.strip_suffix("ply").map_or_else(|| format!("{noun}s"), |stem| format!("{stem}plies"));
    format!("{} {}", grouped(count), if count == 1 { noun } else { &plural })
}

pub(super) fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1.0 => format!("{seconds:.2} s"),
        seconds @ ..100.0 => format!("{seconds:.1} s"),
        seconds @ ..6000.0 => format!("{:.0} minutes", seconds / 60.0),
        seconds @ ..172_800.0 => format!("{:.0} hours", seconds / 3600.0),
        seconds => format!("{} days", grouped((seconds / 86_400.0).round() as u64)),
    }
}

/// One CSV row, with its line end.
pub(super) fn csv_line(row: impl serde::Serialize) -> Done<String> {
    let mut line = csv::WriterBuilder::new().has_headers(false).buffer_capacity(256).from_writer(Vec::new());
    line.serialize(row)?;
    Ok(String::from_utf8(line.into_inner().map_err(|fault| fault.into_error())?)?)
}
