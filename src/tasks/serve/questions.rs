use serde::Deserialize;

use crate::game::Position;
use crate::output::pages::Line;
use crate::search::engine::is_trained_for;
use crate::tasks::Error;

/// The position after so many of a line's moves.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Place {
    pub line: Line,
    pub done: usize,
}

impl Place {
    pub(super) fn position(&self) -> Result<Position, Error> {
        Ok(self.line.position(self.done)?)
    }

    /// The position, if the engine can move in it.
    pub(super) fn for_the_engine(&self) -> Result<Position, Error> {
        let position = self.position()?;
        position.check_not_won()?;
        if !is_trained_for(position.variant) {
            return Err(Error::cannot(
                "the engine plays only five in a row, under freestyle, standard and renju",
            ));
        }
        Ok(position)
    }
}

pub(super) fn no_move() -> Error {
    Error::cannot("there is no legal move")
}
