//! Long work: it runs on other threads, while the caller shows its progress and heeds Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gobang_scn::bindings::{Done, STACK, Watch};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::raising;

/// How long the caller sleeps between two looks.
pub const TICK: Duration = Duration::from_millis(50);

/// `observer` is a `_watching.Observer`. The work never takes the GIL.
pub fn attend<T: Send>(
    observer: &Bound<'_, PyAny>,
    work: impl FnOnce(&Watch) -> Done<T> + Send,
) -> PyResult<T> {
    let watch = &Watch::default();
    let (sender, mut receiver) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, move || _ = sender.send(raising(|| work(watch))))?;
        let outcome = wait(observer, watch, &mut receiver);
        watch.cancel();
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
        for note in watch.take_notes() {
            observer.call_method1("note", (note,))?;
        }
        let progress = watch.progress();
        if progress.stretch > 0 {
            let numbers = (
                progress.stretch,
                progress.done,
                progress.total,
                progress.unit,
            );
            observer.call_method1("show", numbers)?;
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
