use crate::game::{Color, Game, Move, Outcome};

/// The game as one line, or the reason why a move list would distort it.
pub(crate) fn move_list(game: &Game) -> Result<String, &'static str> {
    let moves: Vec<&Move> = game.moves.iter().chain(&game.unplayed).collect();
    if !game.setup.is_empty() {
        return Err("a move list cannot hold set-up stones");
    } else if moves.first().is_some_and(|first| first.color == Color::White) {
        return Err("a move list cannot start with White");
    } else if moves.iter().enumerate().any(|(ply, step)| step.color != Color::after(ply)) {
        return Err("a move list cannot hold two moves in a row by one player");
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
