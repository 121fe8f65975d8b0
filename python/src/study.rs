use std::path::PathBuf;

use gobang_scn::bindings;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Settings, keywords};
use crate::attending::attend;
use crate::errors::safely;
use crate::frames::{Arrays, arrays};
use crate::picture::Picture;

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Study(bindings::Study);

#[pymethods]
impl Study {
    #[staticmethod]
    fn compare(
        inputs: &Bound<'_, PyList>,
        settings: Settings,
        scratch: PathBuf,
        has_temporary_runs: bool,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<Study> {
        let inputs = arguments::inputs(inputs)?;
        let keywords = keywords(settings);
        let study = attend(observer, |watch| {
            bindings::Study::compare(&inputs, &keywords, &scratch, has_temporary_runs, watch)
        })?;
        Ok(Study(study))
    }

    #[staticmethod]
    fn profile(
        inputs: &Bound<'_, PyList>,
        settings: Settings,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<Study> {
        let inputs = arguments::inputs(inputs)?;
        let keywords = keywords(settings);
        attend(observer, |watch| {
            bindings::Study::profile(&inputs, &keywords, watch)
        })
        .map(Study)
    }

    fn summary(&self) -> PyResult<String> {
        safely(|| self.0.summary())
    }

    fn tables(&self, py: Python<'_>) -> PyResult<Vec<(String, Arrays)>> {
        let tables = safely(|| self.0.tables())?.into_iter();
        tables
            .map(|(name, table)| Ok((name, arrays(py, table)?)))
            .collect()
    }

    fn pictures(&self) -> PyResult<Vec<(String, Picture)>> {
        let pictures = safely(|| self.0.pictures())?.into_iter();
        Ok(pictures.map(|(name, one)| (name, Picture(one))).collect())
    }

    fn save(&self, folder: PathBuf, observer: &Bound<'_, PyAny>) -> PyResult<()> {
        attend(observer, |watch| self.0.save(&folder, watch))
    }
}
