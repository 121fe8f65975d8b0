//! Lets one thread follow and stop the work of others.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::cancel::Cancel;
use crate::job::{Event, Monitor};
use crate::record::Severity;

/// How far the current stretch of work has come.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// Counts the stretches from 1. It is 0 before the first.
    pub stretch: u64,
    /// The units that are done.
    pub done: u64,
    /// All of them.
    pub total: u64,
    /// "plies" or "games".
    pub unit: String,
}

/// It only gathers, so the working threads never wait for the one that looks.
#[derive(Default)]
pub struct Watch {
    pub(super) cancel: Cancel,
    progress: Mutex<Progress>,
    notes: Mutex<Vec<String>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    /// Stops the work.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    /// How far it has come.
    pub fn progress(&self) -> Progress {
        locked(&self.progress).clone()
    }

    /// What there has been to tell since the last call.
    pub fn take_notes(&self) -> Vec<String> {
        std::mem::take(&mut locked(&self.notes))
    }

    pub(super) fn note(&self, note: impl ToString) {
        locked(&self.notes).push(note.to_string());
    }

    /// For work that has a table of problems.
    pub(super) fn monitor(&self) -> Monitor<'_> {
        Monitor::new()
            .with_cancel(self.cancel.clone())
            .with_listener(|event| self.hear(event))
    }

    /// For work that has none, so that what is skipped must be told.
    pub(super) fn monitor_of_skips(&self) -> Monitor<'_> {
        self.monitor().with_listener(|event| match event {
            Event::Problem(problem) if problem.severity == Severity::Error => self.note(problem),
            event => self.hear(event),
        })
    }

    fn hear(&self, event: Event<'_>) {
        match event {
            Event::Started(workload) => {
                let mut progress = locked(&self.progress);
                *progress = Progress {
                    stretch: progress.stretch + 1,
                    done: 0,
                    total: workload.total(),
                    unit: workload.unit().into(),
                };
            }
            Event::Advanced(units) => locked(&self.progress).done += units,
            Event::Note(note) => self.note(note),
            _ => {}
        }
    }
}
