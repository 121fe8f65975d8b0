//! `gobang_scn._native`: carries values between Python and the library, and nothing more.
//! `_native.pyi` has the signatures, and the Python modules beside it have the documentation.

mod analysis;
mod arguments;
mod attending;
mod errors;
mod frames;
mod game;
mod picture;
mod position;
mod reader;
mod study;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use gobang_scn::bindings;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::analysis::{Cluster, Saved, analyze, answer};
    #[pymodule_export]
    use crate::errors::IllegalMoveError;
    use crate::errors::safely;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::picture::Picture;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::reader::Reader;
    #[pymodule_export]
    use crate::study::Study;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const BUILD: &str = bindings::BUILD;

    #[pyfunction]
    fn keyword_names(call: &str) -> PyResult<Vec<String>> {
        safely(|| bindings::keyword_names(call))
    }

    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
        py.detach(|| safely(|| bindings::run_command(arguments)))
    }
}
