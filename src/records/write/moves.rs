use crate::game::{Color, Game, Move, Outcome};

/// Why a move list would not be the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Distortion {
    #[error("a move list cannot hold set-up stones")]
    Setup,
    #[error("a move list cannot start with White")]
    WhiteFirst,
    #[error("a move list cannot hold two moves in a row by one player")]
    OutOfTurn,
}

/// The game as one line.
pub(crate) fn move_list(game: &Game) -> Result<String, Distortion> {
    let moves: Vec<&Move> = game.moves.iter().chain(&game.unplayed).collect();
    if !game.setup.is_empty() {
        return Err(Distortion::Setup);
    } else if moves
        .first()
        .is_some_and(|first| first.color == Color::White)
    {
        return Err(Distortion::WhiteFirst);
    } else if game.header.last_turn.is_some()
        || moves
            .iter()
            .enumerate()
            .any(|(ply, step)| step.color != Color::after(ply))
    {
        return Err(Distortion::OutOfTurn);
    }
    let result = match game.result() {
        Some(Outcome::Black) => " 1-0",
        Some(Outcome::White) => " 0-1",
        Some(Outcome::Draw) => " 1/2-1/2",
        // Bare lines of one move each would be read back as one game.
        None if moves.len() == 1 => " *",
        None => "",
    };
    let words: Vec<String> = moves.iter().map(ToString::to_string).collect();
    Ok(format!("{}{result}\n", words.join(" ")))
}
