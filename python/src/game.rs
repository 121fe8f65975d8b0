use std::sync::Arc;

use gobang_scn::tasks::read;
use gobang_scn::{Color, PlacedGame};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{raising, safely};
use crate::position::{Position, words};

#[pyclass(frozen, module = "gobang_scn._native")]
pub struct Game(pub Arc<PlacedGame>);

#[pymethods]
impl Game {
    #[staticmethod]
    fn of_position(position: &Position) -> PyResult<Game> {
        safely(|| Game(PlacedGame::from(&position.0).into()))
    }

    #[staticmethod]
    fn unpack(text: &str, source: &str, index: u64) -> PyResult<Game> {
        let game = raising(|| read::unpack(text))?;
        Ok(Game(Arc::new(PlacedGame {
            source: source.into(),
            index,
            game,
        })))
    }

    fn pack(&self) -> PyResult<String> {
        safely(|| read::pack(&self.0.game))
    }

    /// The fields of `gobang_scn.Game`.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let PlacedGame {
            source,
            index,
            game,
        } = &*self.0;
        let (id, day, opening) = safely(|| (game.id(), game.day(), game.opening()))?;
        let fields = PyDict::new(py);
        fields.set_item("id", id.to_string())?;
        fields.set_item("source", &**source)?;
        fields.set_item("index", index)?;
        fields.set_item("black", game.player(Color::Black))?;
        fields.set_item("white", game.player(Color::White))?;
        fields.set_item("result", game.result().map(|result| result.to_string()))?;
        fields.set_item("rule", game.rule().to_string())?;
        fields.set_item("size", game.size().to_string())?;
        fields.set_item("k", game.variant().k())?;
        fields.set_item("event", game.event())?;
        fields.set_item("date", game.date())?;
        fields.set_item("day", day)?;
        fields.set_item("opening", opening.map(|opening| opening.name()))?;
        fields.set_item("moves", words(game.moves()))?;
        Ok(fields)
    }

    fn position_before(&self, ply: usize) -> PyResult<Option<Position>> {
        safely(|| self.0.game.position_before(ply).map(Position))
    }

    fn final_position(&self) -> PyResult<Position> {
        safely(|| Position(self.0.game.final_position()))
    }

    fn to_sgf(&self) -> PyResult<String> {
        safely(|| self.0.game.to_sgf())
    }
}
