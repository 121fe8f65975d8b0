//! The library's failures as ordinary exceptions.

use std::io;

use gobang_scn::bindings::{Done, Failure, guarded};
use pyo3::exceptions::{PyBrokenPipeError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    gobang_scn,
    IllegalMoveError,
    PyValueError,
    "The rules do not allow the move."
);

pub fn exception(failure: Failure) -> PyErr {
    match failure {
        Failure::Usage(message) | Failure::Work(message) => PyValueError::new_err(message),
        Failure::File(kind, message) => io::Error::new(kind, message).into(),
        Failure::ClosedPipe => PyBrokenPipeError::new_err(()),
    }
}

/// pyo3 would raise a panic as a `BaseException`, which `except Exception` lets through.
pub fn safely<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    guarded(work).map_err(PyRuntimeError::new_err)
}

/// As [`safely`], for work that can fail.
pub fn raising<T>(work: impl FnOnce() -> Done<T>) -> PyResult<T> {
    safely(work)?.map_err(exception)
}
