use serde::Deserialize;

use super::AppError;
use crate::engine::can_play;
use crate::game::Position;
use crate::view::Line;

/// The position after so many of a line's moves.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Place {
    pub line: Line,
    pub done: usize,
}

impl Place {
    pub fn position(&self) -> Result<Position, AppError> {
        Ok(self.line.position(self.done)?)
    }

    /// The position, if the engine can move in it.
    pub fn for_the_engine(&self) -> Result<Position, AppError> {
        let position = self.position()?;
        position.check_not_won()?;
        if !can_play(position.variant) {
            return Err(AppError::NoEngine);
        }
        Ok(position)
    }
}
