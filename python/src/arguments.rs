//! Inputs and settings, as `_inputs.py` and `_settings.py` hand them over.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use gobang_scn::bindings::{Given, Keywords, Value};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::errors::safely;
use crate::game::Game;

pub fn inputs(list: &Bound<'_, PyList>) -> PyResult<Vec<Given>> {
    let mut all = Vec::new();
    for item in list {
        if let Ok(inner) = item.cast::<PyList>() {
            all.extend(inputs(inner)?);
        } else if let Ok(game) = item.cast::<Game>() {
            all.push(Given::Game(game.get().0.clone()));
        } else if let Ok(bytes) = item.cast::<PyBytes>() {
            all.push(Given::Bytes(bytes.as_bytes().into()));
        } else if item.is_instance_of::<PyString>()
            && let Ok(string) = item.extract::<String>()
        {
            all.push(safely(|| Given::path_or_text(string))?);
        } else {
            all.push(Given::Path(item.extract::<PathBuf>()?));
        }
    }
    safely(|| Given::with_points_joined(all))
}

#[derive(FromPyObject)]
pub enum Setting {
    Switch(bool),
    Words(Vec<OsString>),
}

pub type Settings = BTreeMap<String, Setting>;

pub fn keywords(settings: Settings) -> Keywords {
    let keyword = |(name, setting)| match setting {
        Setting::Switch(is_on) => (name, Value::Switch(is_on)),
        Setting::Words(words) => (name, Value::Words(words)),
    };
    settings.into_iter().map(keyword).collect()
}
