use super::console::telling_monitor;
use crate::failure::{Done, Failure};
use crate::game::Position;
use crate::job::Origin;
use crate::record::{Inputs, ReadOptions};
use crate::text::quoted;

/// The position after the moves of `--at`.
pub(super) fn position_at(at: Option<&str>, options: &ReadOptions) -> Done<Position> {
    let Some(moves) = at.filter(|moves| !moves.trim().is_empty()) else {
        return Ok(Position::new(options.variant()?));
    };
    let wrong = |cause: String| Failure::Usage(format!("--at: {cause}"));
    let typed = Inputs::of_moves(&moves.replace(['\n', '\r'], " "), options)
        .ok_or_else(|| {
            wrong(format!(
                "{} is no list of moves, such as \"h8 h9 i9\"",
                quoted(moves)
            ))
        })?
        .map_err(|stop| wrong(stop.message()))?;
    let game = Origin::Records(typed.into()).first_game(&telling_monitor(true));
    Ok(game
        .map_err(|fault| wrong(fault.to_string()))?
        .game()
        .final_position())
}
