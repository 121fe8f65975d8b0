//! Reads a manager's lines while the brain thinks on another thread.

use std::io::{self, BufRead, Write};
use std::sync::mpsc;

use super::brain::Brain;
use super::command::Command;
use super::pipe::next_line;
use crate::support::cancel::Cancel;

/// So many lines may wait for the brain.
const MOST_WAITING: usize = 1024;

/// What the manager has said since it asked for a search.
#[derive(Clone, Default)]
pub(super) struct Interruption {
    pub stop: Cancel,
    /// The search's answer is not wanted either.
    pub end: Cancel,
}

pub(crate) enum Breakdown {
    Reading(io::Error),
    Writing(io::Error),
}

/// Goes on until `END`, or until all lines have been answered.
pub(crate) fn converse(
    mut brain: Brain,
    mut commands: impl BufRead,
    mut answers: impl Write + Send,
) -> Result<(), Breakdown> {
    let (send, heard) = mpsc::sync_channel::<(String, Interruption)>(MOST_WAITING);
    let answer_all = move || {
        for (line, interruption) in heard {
            let mut outcome = Ok(());
            brain.hear(&line, &interruption, &mut |text| {
                outcome = writeln!(answers, "{text}").and_then(|()| answers.flush());
            });
            outcome?;
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let answering = scope.spawn(answer_all);
        let mut latest = Interruption::default();
        while let Some(line) = next_line(&mut commands).map_err(Breakdown::Reading)? {
            match Command::parse(&line) {
                Ok(Command::End) => {
                    latest.end.cancel();
                    latest.stop.cancel();
                    break;
                }
                // A search that is asked for after this gets a new signal.
                Ok(Command::Stop) => std::mem::take(&mut latest.stop).cancel(),
                _ => {}
            }
            if send.send((line, latest.clone())).is_err() {
                break;
            }
        }
        drop(send);
        match answering.join() {
            Ok(outcome) => outcome.map_err(Breakdown::Writing),
            Err(panic) => std::panic::resume_unwind(panic),
        }
    })
}
