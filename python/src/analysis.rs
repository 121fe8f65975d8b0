//! Making results, and reading them.

use std::path::{Path, PathBuf};

use gobang_scn::bindings;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Settings, keywords};
use crate::attending::attend;
use crate::errors::{raising, safely};
use crate::frames::{Arrays, arrays};
use crate::picture::Picture;

#[pyfunction]
pub fn analyze(
    inputs: &Bound<'_, PyList>,
    settings: Settings,
    folder: PathBuf,
    observer: &Bound<'_, PyAny>,
) -> PyResult<Saved> {
    let inputs = arguments::inputs(inputs)?;
    let keywords = keywords(settings);
    attend(observer, |watch| {
        bindings::analyze(&inputs, &keywords, &folder, watch)
    })
    .map(Saved)
}

#[pyfunction]
pub fn answer(request: &[u8], observer: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
    attend(observer, |watch| bindings::answer(request, watch))
}

type Tasks = Vec<(Vec<u8>, u64)>;

/// It is empty once it has been finished or closed.
#[pyclass(module = "gobang_scn._native")]
pub struct Cluster(Option<bindings::Cluster>);

#[pymethods]
impl Cluster {
    /// It comes with the requests, each with its plies, and the plies that are finished already.
    #[staticmethod]
    fn begin(
        inputs: &Bound<'_, PyList>,
        settings: Settings,
        folder: PathBuf,
        is_temporary: bool,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<(Cluster, Tasks, u64)> {
        let inputs = arguments::inputs(inputs)?;
        let keywords = keywords(settings);
        let (cluster, requests) = attend(observer, |watch| {
            bindings::Cluster::begin(&inputs, &keywords, &folder, is_temporary, watch)
        })?;
        Ok((
            Cluster(Some(cluster)),
            requests.all,
            requests.finished_plies,
        ))
    }

    fn keep(&mut self, py: Python<'_>, answer: &[u8]) -> PyResult<()> {
        let cluster = self.0.as_mut().ok_or_else(closed)?;
        py.detach(|| raising(|| cluster.keep(answer)))
    }

    fn finish(&mut self, observer: &Bound<'_, PyAny>) -> PyResult<Saved> {
        let cluster = self.0.take().ok_or_else(closed)?;
        let (saved, parts) = attend(observer, |watch| cluster.finish(watch))?;
        observer.py().detach(|| safely(|| parts.discard()))?;
        Ok(Saved(saved))
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

fn closed() -> PyErr {
    PyValueError::new_err("the run is closed")
}

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Saved(bindings::Saved);

#[pymethods]
impl Saved {
    #[staticmethod]
    fn open(folder: PathBuf) -> PyResult<Saved> {
        raising(|| bindings::Saved::open(&folder)).map(Saved)
    }

    fn folder(&self) -> PyResult<&Path> {
        raising(|| self.0.folder())
    }

    fn description(&self) -> PyResult<String> {
        safely(|| self.0.description())
    }

    fn settings(&self) -> PyResult<String> {
        safely(|| self.0.settings())
    }

    fn games_and_plies(&self, observer: &Bound<'_, PyAny>) -> PyResult<(Arrays, Arrays)> {
        let [games, plies] = attend(observer, |watch| self.0.games_and_plies(watch))?;
        Ok((arrays(observer.py(), games)?, arrays(observer.py(), plies)?))
    }

    fn problems(&self, py: Python<'_>) -> PyResult<Arrays> {
        arrays(py, py.detach(|| raising(|| self.0.problems()))?)
    }

    fn save(&self, folder: PathBuf, observer: &Bound<'_, PyAny>) -> PyResult<()> {
        attend(observer, |watch| self.0.save(&folder, watch))
    }

    fn picture(&self, settings: Settings, observer: &Bound<'_, PyAny>) -> PyResult<Picture> {
        let keywords = keywords(settings);
        attend(observer, |watch| self.0.picture(&keywords, watch)).map(Picture)
    }
}
