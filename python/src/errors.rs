//! The library's errors as ordinary exceptions.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use gobang_scn::{Error, ErrorKind, Problem, Spelling};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    gobang_scn,
    IllegalMoveError,
    PyValueError,
    "The rules do not allow the move."
);

/// Where the inputs fell short, their first `problems` say why.
pub fn exception(error: Error, problems: &[Problem]) -> PyErr {
    let mut message = Spelling::Keyword.show(&error);
    if let Error::Input(_) = error {
        for problem in problems {
            message += &Spelling::Keyword.show(format_args!("\n{problem}"));
        }
    }
    match error.kind() {
        ErrorKind::System(kind) => io::Error::new(kind, message).into(),
        _ => PyValueError::new_err(message),
    }
}

/// pyo3 would raise a panic as a `BaseException`, which `except Exception` lets through.
pub fn safely<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let cause = formatted.or(panic.downcast_ref::<&str>().copied());
        PyRuntimeError::new_err(format!(
            "gobang-scn has met a bug of its own; please report it: {}",
            cause.unwrap_or("no cause was given")
        ))
    })
}

/// As [`safely`], for work that can fail.
pub fn raising<T>(work: impl FnOnce() -> Result<T, Error>) -> PyResult<T> {
    safely(work)?.map_err(|error| exception(error, &[]))
}
