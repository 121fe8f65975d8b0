//! Inputs, as `_inputs.py` hands them over.

use std::path::PathBuf;

use gobang_scn::Input;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use crate::errors::safely;
use crate::game::Game;

pub fn of_list(list: &Bound<'_, PyList>) -> PyResult<Vec<Input>> {
    let mut all = Vec::new();
    for item in list {
        if let Ok(inner) = item.cast::<PyList>() {
            all.extend(of_list(inner)?);
        } else if let Ok(game) = item.cast::<Game>() {
            all.push(Input::Game(game.get().0.clone()));
        } else if let Ok(bytes) = item.cast::<PyBytes>() {
            all.push(Input::Bytes(bytes.as_bytes().into()));
        } else if item.is_instance_of::<PyString>()
            && let Ok(string) = item.extract::<String>()
        {
            all.push(safely(|| Input::path_or_text(string))?);
        } else {
            all.push(Input::Path(item.extract::<PathBuf>()?));
        }
    }
    safely(|| Input::with_points_joined(all))
}
