//! Games one at a time, from a thread that reads ahead.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;

use gobang_scn::tasks::options::Threads;
use gobang_scn::tasks::read::{self, Games};
use gobang_scn::{Cancel, Error, Event, Monitor, Severity, Spelling};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::attending::TICK;
use crate::errors::raising;
use crate::game::Game;
use crate::inputs;
use crate::settings::options;

/// So many games are read before they are asked for.
const READ_AHEAD: usize = 256;

/// A game with its warnings, or why one is skipped.
type Item = (Option<Game>, Vec<String>);

/// Its thread ends when it is dropped.
#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Reader {
    receiver: Mutex<Receiver<PyResult<Item>>>,
    cancel: Cancel,
}

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(inputs: &Bound<'_, PyList>, settings: &str) -> PyResult<Reader> {
        let py = inputs.py();
        let inputs = inputs::of_list(inputs)?;
        let options = options(settings)?;
        let games = py.detach(|| raising(|| read::run(&inputs, &options)))?;
        let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
        let cancel = Cancel::new();
        let signal = cancel.clone();
        thread::Builder::new()
            .stack_size(Threads::STACK)
            .spawn(move || {
                if let Err(error) = raising(|| send_all(&games, signal, &sender)) {
                    _ = sender.send(Err(error));
                }
            })?;
        Ok(Reader {
            receiver: receiver.into(),
            cancel,
        })
    }

    /// `None` at the end.
    fn next(&self, py: Python<'_>) -> PyResult<Option<Item>> {
        loop {
            match py.detach(|| Some(self.receiver.lock().ok()?.recv_timeout(TICK))) {
                Some(Ok(item)) => return item.map(Some),
                Some(Err(RecvTimeoutError::Timeout)) => py.check_signals()?,
                _ => return Ok(None),
            }
        }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// Sending fails only once the reader is gone, and that has cancelled the work.
fn send_all(
    games: &Games,
    cancel: Cancel,
    sender: &SyncSender<PyResult<Item>>,
) -> Result<(), Error> {
    let monitor = Monitor::new().with_cancel(cancel).with_listener(|event| {
        if let Event::Problem(problem) = event
            && problem.severity == Severity::Error
        {
            _ = sender.send(Ok((None, vec![Spelling::Keyword.show(problem)])));
        }
    });
    games.each(&monitor, |game, warnings| {
        let warnings = warnings
            .iter()
            .map(|warning| Spelling::Keyword.show(warning));
        _ = sender.send(Ok((Some(Game(game.into())), warnings.collect())));
        Ok(())
    })
}
