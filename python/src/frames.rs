//! Tables as raw arrays, which `_frames.py` wraps without a copy.

use gobang_scn::{Columnar, Series};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// For each column: its name, its kind, its values, and what else that kind has.
pub type Arrays = Vec<(String, &'static str, Py<PyByteArray>, Py<PyAny>)>;

pub fn arrays(py: Python<'_>, table: Columnar) -> PyResult<Arrays> {
    let mut all = Vec::new();
    for (name, series) in table.0 {
        let (kind, values, rest) = match series {
            Series::Integers(values) => {
                ("integers", raw(py, &values, i64::to_ne_bytes)?, py.None())
            }
            Series::Numbers(values) => ("numbers", raw(py, &values, f64::to_ne_bytes)?, py.None()),
            Series::OptionalIntegers(values, missing) => (
                "optional integers",
                raw(py, &values, i64::to_ne_bytes)?,
                raw(py, &missing, |is_missing| [u8::from(is_missing)])?.into_any(),
            ),
            Series::Texts(codes, known) => {
                let mut texts = vec![String::new(); known.len()];
                for (text, code) in known {
                    texts[code as usize - 1] = text;
                }
                (
                    "texts",
                    raw(py, &codes, u32::to_ne_bytes)?,
                    texts.into_py_any(py)?,
                )
            }
        };
        all.push((name, kind, values, rest));
    }
    Ok(all)
}

fn raw<T: Copy, const N: usize>(
    py: Python<'_>,
    values: &[T],
    bytes_of: impl Fn(T) -> [u8; N],
) -> PyResult<Py<PyByteArray>> {
    let array = PyByteArray::new_with(py, N * values.len(), |room| {
        for (bytes, &value) in room.chunks_exact_mut(N).zip(values) {
            bytes.copy_from_slice(&bytes_of(value));
        }
        Ok(())
    })?;
    Ok(array.unbind())
}
