use gobang_scn::tasks::explain::{self, Explained};
use gobang_scn::tasks::options::Threads;
use gobang_scn::tasks::solve::Solved;
use gobang_scn::tasks::{advise, read};
use gobang_scn::{Color, Columnar, Point, Scn, Variant};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::attending::attend;
use crate::errors::{IllegalMoveError, raising, safely};
use crate::frames::arrays;
use crate::picture::Picture;
use crate::settings::options;

#[pyclass(eq, module = "gobang_scn._native")]
#[derive(PartialEq)]
pub struct Position(pub gobang_scn::Position);

pub fn words(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

fn point_or_pass(word: &str) -> PyResult<Option<Point>> {
    match word.trim().to_lowercase().as_str() {
        "pass" => Ok(None),
        word => word
            .parse()
            .map(Some)
            .map_err(|fault| PyValueError::new_err(format!("{fault}"))),
    }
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
            let variant = Variant::new(size.parse()?, rule.parse()?, k)?;
            let position = gobang_scn::Position::from_stones(variant, &stones, turn);
            Ok(Position(position?))
        })
    }

    fn copy(&self) -> Position {
        Position(self.0.clone())
    }

    fn moves_in(&self, text: &str) -> PyResult<Vec<String>> {
        let plain = words(text.replace(',', " ").split_whitespace());
        // Plain moves go to the rules one by one, so that an illegal one is refused as such.
        if plain.iter().all(|word| point_or_pass(word).is_ok()) {
            return Ok(plain);
        }
        raising(|| Ok(words(read::typed_position(text, self.0.variant())?.moves())))
    }

    fn play(&mut self, word: &str) -> PyResult<()> {
        let point = point_or_pass(word)?;
        let verdict = safely(|| match point {
            Some(point) => self.0.try_play(point),
            None => self.0.try_pass(),
        })?;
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
        let figure = raising(|| Ok(self.0.figure(&Point::list(line)?)))?;
        Ok(Picture::new(move |format| figure.render(format)))
    }

    /// The verdict, the line and a sentence.
    fn solve(
        &self,
        settings: &str,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<(Option<String>, Vec<String>, String)> {
        let effort = options(settings)?;
        let solved = attend(observer, |watch| {
            Solved::of(&self.0, &effort, &watch.monitor())
        })?;
        let sentence = solved.in_words();
        Ok(match solved.proof {
            Some(proof) => (Some(proof.verdict.to_string()), words(proof.line), sentence),
            None => (None, Vec::new(), sentence),
        })
    }

    /// The fields of `gobang_scn.Advice`, with its table as arrays.
    fn advise<'py>(
        &self,
        settings: &str,
        observer: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = observer.py();
        let options = options(settings)?;
        let advice = attend(observer, |watch| {
            advise::run(&self.0, &options, &watch.monitor())
        })?;
        let best = advice.choices.first();
        let proof = advice.proof.as_ref();
        let line = best
            .map(|best| &best.line)
            .or(proof.map(|proof| &proof.line));
        let fields = PyDict::new(py);
        fields.set_item(
            "move",
            line.and_then(|line| line.first()).map(Point::to_string),
        )?;
        fields.set_item("chance", best.map(|best| best.chance))?;
        fields.set_item("line", words(line.into_iter().flatten()))?;
        fields.set_item(
            "verdict",
            proof.map_or("unknown".into(), |proof| proof.verdict.to_string()),
        )?;
        fields.set_item(
            "choices",
            arrays(py, Columnar::of_rows(&advise::columns(), &advice.choices))?,
        )?;
        Ok(fields)
    }

    /// The fields of `gobang_scn.Explanation`, with its tables as arrays.
    fn explain<'py>(
        &self,
        settings: &str,
        observer: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let py = observer.py();
        let search = options(settings)?;
        let explained = attend(observer, |watch| {
            Threads::default().install(|| Explained::of(&self.0, &search, &watch.monitor()))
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
        let table = |first, branches| {
            arrays(
                py,
                Columnar::of_rows(&explain::columns(first, method), branches),
            )
        };
        fields.set_item(
            "candidates",
            table("move", &explained.explanation.candidates)?,
        )?;
        fields.set_item("replies", table("reply", &explained.explanation.replies)?)?;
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
