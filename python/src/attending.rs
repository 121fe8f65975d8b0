//! Long work: it runs on other threads, while the caller shows its progress and heeds Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use gobang_scn::tasks::options::Threads;
use gobang_scn::{Cancel, Error, Event, Monitor, Note, Problem, Severity, Spelling};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::{exception, safely};

/// How long the caller sleeps between two looks.
pub const TICK: Duration = Duration::from_millis(50);
/// So many are named in an exception.
const FIRST_PROBLEMS: usize = 10;

/// What has been heard of the work. It is only gathered, so the working threads never wait for
/// Python.
#[derive(Default)]
struct Heard {
    /// The stretch of work, counted from 1; its units that are done; all of them; and their name.
    progress: (u64, u64, u64, String),
    notes: Vec<String>,
    problems: Vec<Problem>,
}

#[derive(Default)]
pub struct Watch {
    pub cancel: Cancel,
    heard: Mutex<Heard>,
}

impl Watch {
    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note(&self, note: impl std::fmt::Display) {
        self.heard().notes.push(Spelling::Keyword.show(note));
    }

    pub fn first_problem(&self) -> Option<Problem> {
        self.heard().problems.first().cloned()
    }

    /// For work that has a table of problems.
    pub fn monitor(&self) -> Monitor<'_> {
        Monitor::new()
            .with_cancel(self.cancel.clone())
            .with_listener(|event| self.hear(event))
    }

    /// For work that has none, so that what is skipped must be told.
    pub fn monitor_of_skips(&self) -> Monitor<'_> {
        self.monitor().with_listener(|event| match event {
            Event::Problem(problem) if problem.severity == Severity::Error => self.note(problem),
            event => self.hear(event),
        })
    }

    fn hear(&self, event: Event<'_>) {
        let mut heard = self.heard();
        match event {
            Event::Started(workload) => {
                heard.progress = (
                    heard.progress.0 + 1,
                    0,
                    workload.total(),
                    workload.unit().into(),
                )
            }
            Event::Advanced(units) => heard.progress.1 += units,
            // Its folder is temporary.
            Event::Note(Note::SweepRun(..)) => {}
            Event::Note(note) => heard.notes.push(Spelling::Keyword.show(note)),
            Event::Problem(problem)
                if problem.severity != Severity::Note && heard.problems.len() < FIRST_PROBLEMS =>
            {
                heard.problems.push(problem.clone())
            }
            _ => {}
        }
    }
}

/// `observer` is a `_watching.Observer`. The work never takes the GIL.
pub fn attend<T: Send>(
    observer: &Bound<'_, PyAny>,
    work: impl FnOnce(&Watch) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let watch = &Watch::default();
    let (sender, mut receiver) = mpsc::channel();
    let outcome =
        move || safely(|| work(watch))?.map_err(|error| exception(error, &watch.heard().problems));
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(Threads::STACK)
            .spawn_scoped(scope, move || _ = sender.send(outcome()))?;
        let outcome = wait(observer, watch, &mut receiver);
        watch.cancel.cancel();
        _ = observer.py().detach(|| worker.join());
        outcome
    })
}

fn wait<T: Send>(
    observer: &Bound<'_, PyAny>,
    watch: &Watch,
    receiver: &mut Receiver<PyResult<T>>,
) -> PyResult<T> {
    let py = observer.py();
    loop {
        let receiver = &mut *receiver;
        let received = py.detach(move || receiver.recv_timeout(TICK));
        let notes = std::mem::take(&mut watch.heard().notes);
        for note in notes {
            observer.call_method1("note", (note,))?;
        }
        let progress = watch.heard().progress.clone();
        if progress.0 > 0 {
            observer.call_method1("show", progress)?;
        }
        match received {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the work broke off"));
            }
        }
    }
}
