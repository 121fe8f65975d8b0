//! A game's rows as comments and variations, for other viewers.

use super::table::{m_cell, percent, scn_list};
use crate::analysis::Row;
use crate::proof::Verdict;
use crate::record::write::Annotation;

pub(super) fn annotation(row: &Row, thresholds: &[i32]) -> Annotation {
    let (mover, other) = (row.player().title(), (!row.player()).title());
    let scns = scn_list(row.scn.iter().copied(), thresholds);
    let verdict = row
        .verdict()
        .map(|verdict| format!("{} has a proven win", if verdict == Verdict::Win { mover } else { other }));
    let sentences = [
        row.mark.map(|mark| format!("{}: {mark}", row.played)),
        Some(format!("For {mover}, before this move: M {}; SCN {}", m_cell(row.m), scns)),
        row.win_chance.map(|_| format!("Win chance {}", percent(row.win_chance))),
        row.situation.map(|situation| format!("Situation: {situation}")),
        row.best_move.map(|best| format!("Best by M, which sees only a few plies: {best}")),
        row.m_played.map(|m| format!("M of the move played: {}", m_cell(m))),
        verdict.as_ref().zip(row.proof.as_ref()).map(|(verdict, proof)| format!("{verdict}: {}", proof.written_line())),
    ];
    Annotation {
        comment: sentences.into_iter().flatten().collect::<Vec<_>>().join(". ") + ".",
        // Where the game follows the proof, a second branch would start with the same move.
        variation: row
            .proof
            .iter()
            .map(|proof| proof.line.clone())
            .find(|line| line.first() != row.played.point.as_ref())
            .unwrap_or_default(),
        variation_comment: verdict.unwrap_or_default(),
    }
}
