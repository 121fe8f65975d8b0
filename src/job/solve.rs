//! Forced wins in one position of each game.

use super::chunks::Chunks;
use super::{Held, Monitor, Origin};
use crate::cancel::Cancelled;
use crate::game::Position;
use crate::note::Note;
use crate::proof::{Budget, Proof, Verdict, can_solve, solve};
use crate::record::Counts;
use crate::results::FileError;
use crate::table::Column;

/// One game's position, and what was proven about it.
pub(crate) struct Solved {
    number: u64,
    pub position: Position,
    pub proof: Option<Proof>,
}

pub(crate) fn columns() -> [Column<Solved>; 4] {
    type SolvedColumn = Column<Solved>;
    [
        SolvedColumn::new("game", |one| one.number),
        SolvedColumn::new("verdict", |one| {
            one.proof
                .as_ref()
                .map_or("unknown".into(), |proof| proof.verdict.to_string())
        }),
        SolvedColumn::new("plies", |one| {
            one.proof.as_ref().map_or(0, |proof| proof.line.len())
        }),
        SolvedColumn::new("line", |one| one.proof.as_ref().map(Proof::written_line)),
    ]
}

/// The verdict, to stand beside a board on which the line is numbered.
pub(crate) fn in_words(position: &Position, proof: Option<&Proof>) -> String {
    let mover = position.turn().title();
    let other = (!position.turn()).title();
    let line = proof.map_or(&[][..], |proof| &proof.line);
    let sentence = match proof.map(|proof| proof.verdict) {
        None => format!("{mover} is to move. No forced win was found for either player."),
        Some(Verdict::Win) if line.is_empty() => {
            format!("The game is over: {other}'s last move is forbidden.")
        }
        Some(Verdict::Loss) if line.is_empty() => format!("The game is over: {other} has won."),
        Some(Verdict::Win) => format!(
            "{mover} is to move and wins. The numbers are the line; {mover} has the odd ones."
        ),
        Some(Verdict::Loss) => format!(
            "{mover} is to move and loses. The numbers are the longest defence that was met; \
             {mover} has the odd ones."
        ),
    };
    format!("{sentence} Rule: {}.", position.variant.rule)
}

pub(crate) struct Solving {
    pub counts: Counts,
    pub proven: u64,
    /// The games that end before the ply that was asked for.
    pub too_short: u64,
}

/// Solves the position before `ply`, or else the last one. It works on the games in parallel, and
/// gives them to `visit` in order.
pub(crate) fn solve_all<E: From<Cancelled> + From<FileError>>(
    origin: &Origin,
    ply: Option<usize>,
    budget: Budget,
    monitor: &Monitor<'_>,
    mut visit: impl FnMut(&Solved) -> Result<(), E>,
) -> Result<Solving, E> {
    let solve_one = |(number, position): (u64, Position)| {
        let proof = solve(&position, budget, &monitor.cancel)?;
        Ok::<Solved, Cancelled>(Solved {
            number,
            position,
            proof,
        })
    };
    let mut proven = 0;
    let mut knows_every_rule = true;
    let mut work = |chunks: &mut Chunks<(u64, Position)>| {
        for solved in chunks.work(solve_one) {
            let solved = solved?;
            proven += u64::from(solved.proof.is_some());
            knows_every_rule &= can_solve(solved.position.variant);
            visit(&solved)?;
        }
        Ok::<(), E>(())
    };
    let mut chunks = Chunks::new();
    let mut too_short = 0;
    let counts = origin.each_game(monitor, |held: Held| {
        let ply = ply.unwrap_or(held.game().moves.len() + 1);
        let Some(position) = held.game().position_before(ply) else {
            too_short += 1;
            return Ok(());
        };
        if chunks.add((held.number(), position)) {
            work(&mut chunks)
        } else {
            Ok(())
        }
    })?;
    work(&mut chunks)?;
    if !knows_every_rule {
        monitor.note(Note::NoProofs);
    }
    Ok(Solving {
        counts,
        proven,
        too_short,
    })
}
