//! What a command tells about the inputs that it read.

use super::console::{counted, tell};
use super::flags::Source;
use super::{Done, Failure};
use crate::record::{Chosen, Found};
use crate::results::{Counts, Problem};

/// How many problems are printed where they are not the point of the command.
pub(super) const SHOWN: usize = 10;

/// "2 warnings, 1 input skipped, ...", or "no problems".
pub(super) fn troubles(counts: Counts) -> String {
    let parts = [
        (counts.problems == 0).then(|| "no problems".to_owned()),
        (counts.problems > 0).then(|| {
            format!(
                "{} ({}, {} skipped)",
                counted(counts.problems, "problem"),
                counted(counts.warnings, "warning"),
                counts.skipped
            )
        }),
        (counts.notes > 0).then(|| counted(counts.notes, "note")),
        (counts.side_files > 0).then(|| format!("{} passed over", counted(counts.side_files, "side file"))),
        (counts.left_out > 0).then(|| format!("{} not chosen", counted(counts.left_out, "game"))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The exit status that every command that reads games shares.
pub(super) fn verdict(source: &Source, counts: Counts, strict: bool) -> Done {
    source.check_complete()?;
    if let Some(folder) = source.results_folder.as_ref().filter(|_| counts.games == 0).map(|path| path.display()) {
        Err(Failure::Work(format!(
            "{folder} holds results, and records are needed here; convert {folder} --to sgf writes them"
        )))
    } else if counts.games == 0 {
        Err(Failure::Work(format!(
            "{}: {}",
            if counts.left_out > 0 { "no game was chosen" } else { "no game was found" },
            troubles(counts)
        )))
    } else if strict && counts.problems > 0 {
        Err(Failure::Work(format!("--strict: {}", troubles(counts))))
    } else {
        Ok(())
    }
}

/// Gives `visit` each chosen game, and prints every problem, for commands that keep no list of them.
pub(super) fn each_game(source: &Source, quiet: bool, mut visit: impl FnMut(Box<Chosen>) -> Done) -> Done<Counts> {
    let mut counts = Counts::default();
    source.read(|found| {
        for problem in Problem::all_of(&found, &mut counts) {
            if !quiet || problem.severity == crate::record::Severity::Error {
                tell(&problem.to_string());
            }
        }
        if let Found::Game(chosen) = found { visit(chosen) } else { Ok(()) }
    })?;
    Ok(counts)
}
