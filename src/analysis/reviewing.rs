//! Takes a game's rows through the review, and writes back what it finds.

use super::{Row, Settings};
use crate::analysis::review::{
    Effort, Ply, Remark, Searches, advise, find_only_moves, marks, take_second_opinion,
    thread_proofs,
};
use crate::analysis::win_chance::agreeing;
use crate::game::Game;
use crate::search::engine::is_trained_for;
use crate::support::cancel::Cancelled;

pub(super) fn is_advised(settings: &Settings, game: &Game) -> bool {
    settings.method.review_nodes.is_some() && is_trained_for(game.variant)
}

/// There is a ply for each row. `after_ply` hears of each move, if the game gets advice.
pub(super) fn review(
    game: &Game,
    rows: &mut [Row],
    mut plies: Vec<Ply>,
    settings: &Settings,
    searches: Searches<'_>,
    after_ply: &(dyn Fn() + Sync),
) -> Result<Vec<Remark>, Cancelled> {
    let effort = Effort {
        engine: settings.method.review_nodes.unwrap_or(0),
        solver: settings.method.proof_nodes.unwrap_or(0),
    };
    for (ply, row) in plies.iter_mut().zip(&mut *rows) {
        ply.proof = row.proof.take();
        ply.win_chance = row.win_chance;
    }
    thread_proofs(&mut plies, effort.solver, searches)?;

    let mut remarks = Vec::new();
    if is_advised(settings, game) {
        let moves = game.moves.len();
        advise(&mut plies, effort, searches, |place| {
            if place < moves && settings.engine.is_none() {
                after_ply();
            }
        })?;
        if let Some(engine) = &settings.engine {
            remarks = take_second_opinion(
                &mut plies[..moves],
                engine,
                effort,
                searches.cancel,
                after_ply,
            )?;
        }
        find_only_moves(&mut plies[..moves], effort, searches)?;
    }
    for (row, mark) in rows.iter_mut().zip(marks(&plies)) {
        row.mark = mark;
    }
    for (row, ply) in rows.iter_mut().zip(plies) {
        row.advice = ply.advice();
        row.proof = ply.proof;
        // Some proofs are found only with the help of a neighbouring ply.
        row.win_chance = row.win_chance.map(|chance| agreeing(chance, row.verdict()));
    }
    Ok(remarks)
}
