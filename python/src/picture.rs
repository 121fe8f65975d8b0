//! A figure that owns what it shows, so that it can be drawn at any time.

use gobang_scn::{ImageFormat, RenderError};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::raising;

type Drawer = dyn Fn(ImageFormat) -> Result<Vec<u8>, RenderError> + Send + Sync;

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Picture(Box<Drawer>);

impl Picture {
    pub fn new(
        draw: impl Fn(ImageFormat) -> Result<Vec<u8>, RenderError> + Send + Sync + 'static,
    ) -> Picture {
        Picture(Box::new(draw))
    }
}

#[pymethods]
impl Picture {
    fn render(&self, py: Python<'_>, ending: &str) -> PyResult<Vec<u8>> {
        let format = serde_json::from_value(ending.to_lowercase().into()).map_err(|_| {
            PyValueError::new_err(format!(
                "a figure is drawn as png, svg or pdf, and not as {ending:?}"
            ))
        })?;
        py.detach(|| raising(|| Ok(self.0(format)?)))
    }
}
