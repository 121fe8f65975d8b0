use std::sync::Mutex;

use gobang_scn::bindings::{self, Read};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Settings, keywords};
use crate::attending::TICK;
use crate::errors::{exception, raising};
use crate::game::Game;

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Reader(Mutex<bindings::Reader>);

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(inputs: &Bound<'_, PyList>, settings: Settings) -> PyResult<Reader> {
        let py = inputs.py();
        let inputs = arguments::inputs(inputs)?;
        let reader = py.detach(|| raising(|| bindings::Reader::open(&inputs, &keywords(settings))));
        Ok(Reader(reader?.into()))
    }

    /// A game with its warnings, or why one is skipped, or `None` at the end.
    fn next(&self, py: Python<'_>) -> PyResult<Option<(Option<Game>, Vec<String>)>> {
        loop {
            match py.detach(|| self.0.lock().ok()?.next_within(TICK)) {
                Some(Read::Game(game, warnings)) => {
                    return Ok(Some((Some(Game(game)), warnings)));
                }
                Some(Read::Skipped(cause)) => return Ok(Some((None, vec![cause]))),
                Some(Read::End(outcome)) => return outcome.map(|()| None).map_err(exception),
                None => py.check_signals()?,
            }
        }
    }
}
