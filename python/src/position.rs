use gobang_scn::bindings::{self, Failure};
use gobang_scn::{Color, Point, Scn};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Settings, keywords};
use crate::attending::attend;
use crate::errors::{IllegalMoveError, raising, safely};
use crate::frames::arrays;
use crate::picture::Picture;

#[pyclass(eq, module = "gobang_scn._native")]
#[derive(PartialEq)]
pub struct Position(pub gobang_scn::Position);

pub fn words(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

#[pymethods]
impl Position {
    #[staticmethod]
    fn set_up(
        rule: &str,
        size: &str,
        k: u8,
        black: &str,
        white: &str,
        is_white_to_move: bool,
    ) -> PyResult<Position> {
        raising(|| {
            let mut stones = Vec::new();
            for (points, color) in [(black, Color::Black), (white, Color::White)] {
                stones.extend(Point::list(points)?.into_iter().map(|point| (point, color)));
            }
            let turn = if is_white_to_move {
                Color::White
            } else {
                Color::Black
            };
            let variant = bindings::variant(rule, size, k)?;
            let position = gobang_scn::Position::from_stones(variant, &stones, turn);
            position.map(Position).map_err(Failure::usage)
        })
    }

    fn copy(&self) -> Position {
        Position(self.0.clone())
    }

    fn moves_in(&self, text: &str) -> PyResult<Vec<String>> {
        raising(|| bindings::moves_in(text, self.0.variant()))
    }

    fn play(&mut self, word: &str) -> PyResult<()> {
        let verdict = raising(|| Ok(bindings::play(&mut self.0, word)?))?;
        verdict.map_err(|illegal| IllegalMoveError::new_err(illegal.to_string()))
    }

    fn undo(&mut self) -> PyResult<Option<String>> {
        safely(|| self.0.undo().map(|step| step.to_string()))
    }

    /// The rule, the size and the winning length.
    fn variant(&self) -> (String, String, u8) {
        let variant = self.0.variant();
        (
            variant.rule().to_string(),
            variant.size().to_string(),
            variant.k(),
        )
    }

    fn turn(&self) -> String {
        self.0.turn().to_string()
    }

    fn moves(&self) -> Vec<String> {
        words(self.0.moves())
    }

    fn stones(&self) -> PyResult<Vec<(String, String)>> {
        let named = |(point, color): (Point, Color)| (point.to_string(), color.to_string());
        safely(|| self.0.stones().map(named).collect())
    }

    fn legal_moves(&self) -> PyResult<Vec<String>> {
        safely(|| words(self.0.legal_moves()))
    }

    fn forbidden_points(&self) -> PyResult<Vec<String>> {
        safely(|| words(self.0.forbidden_points()))
    }

    fn outcome(&self) -> PyResult<Option<String>> {
        safely(|| self.0.outcome().map(|outcome| outcome.to_string()))
    }

    fn diagram(&self, line: &str) -> PyResult<String> {
        raising(|| Ok(self.0.diagram(&Point::list(line)?)))
    }

    fn picture(&self, line: &str) -> PyResult<Picture> {
        raising(|| Ok(bindings::Picture::of_position(&self.0, &Point::list(line)?))).map(Picture)
    }

    /// The verdict, the line and a sentence.
    fn solve(
        &self,
        settings: Settings,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<(Option<String>, Vec<String>, String)> {
        let keywords = keywords(settings);
        let solved = attend(observer, |watch| bindings::solve(&self.0, &keywords, watch))?;
        Ok(match solved.proof {
            Some(proof) => (
                Some(proof.verdict.to_string()),
                words(proof.line),
                solved.sentence,
            ),
            None => (None, Vec::new(), solved.sentence),
        })
    }

    /// The fields of `gobang_scn.Explanation`, with its tables as arrays.
    fn explain<'py>(
        &self,
        settings: Settings,
        observer: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = observer.py();
        let keywords = keywords(settings);
        let explained = attend(observer, |watch| {
            bindings::explain(&self.0, &keywords, watch)
        })?;
        let method = &explained.method;
        let values = &explained.explanation.values;
        let fields = PyDict::new(py);
        fields.set_item("m", values.m)?;
        fields.set_item("scn", counts(py, method.thresholds(), &values.scn)?)?;
        fields.set_item("rise", counts(py, method.margins(), &values.rise)?)?;
        fields.set_item("fall", counts(py, method.margins(), &values.fall)?)?;
        fields.set_item(
            "principal_line",
            words(&explained.explanation.principal_line),
        )?;
        fields.set_item("candidates", arrays(py, explained.candidates)?)?;
        fields.set_item("replies", arrays(py, explained.replies)?)?;
        Ok(fields)
    }
}

/// Each count under its threshold or margin.
fn counts<'py>(py: Python<'py>, keys: &[i32], counts: &[Scn]) -> PyResult<Bound<'py, PyDict>> {
    let all = PyDict::new(py);
    for (key, count) in keys.iter().zip(counts) {
        match count.finite() {
            Some(count) => all.set_item(key, count)?,
            None => all.set_item(key, f64::INFINITY)?,
        }
    }
    Ok(all)
}
