//! Settings, as `_settings.py` hands them over.

use gobang_scn::tasks::options::from_json;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::raising;

/// A task's options from the keywords of a call, which come as JSON.
pub fn options<T: Default + Serialize + DeserializeOwned>(json: &str) -> PyResult<T> {
    let keywords = serde_json::from_str(json)
        .map_err(|fault| PyValueError::new_err(format!("a setting is no plain value: {fault}")))?;
    raising(|| from_json(keywords))
}
