use gobang_scn::bindings;
use pyo3::prelude::*;

use crate::errors::raising;

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Picture(pub bindings::Picture);

#[pymethods]
impl Picture {
    fn render(&self, py: Python<'_>, ending: &str) -> PyResult<Vec<u8>> {
        py.detach(|| raising(|| self.0.render(ending)))
    }
}
