//! A game's rows as comments and variations, for other viewers.

use super::table::{m_cell, percent};
use crate::analysis::Row;
use crate::proof::Verdict;
use crate::record::write::Annotation;

pub(super) fn annotation(row: &Row, thresholds: &[i32]) -> Annotation {
    let (mover, other) = (row.player().title(), (!row.player()).title());
    let scns: Vec<String> =
        row.scn.iter().zip(thresholds).map(|(scn, threshold)| format!("{scn} at {threshold}")).collect();
    let verdict = row
        .verdict()
        .map(|verdict| format!("{} has a proven win", if verdict == Verdict::Win { mover } else { other }));
    let sentences = [
        row.mark.map(|mark| format!("{}: {mark}", row.played)),
        Some(format!("For {mover}, before this move: M {}; SCN {}", m_cell(row.m), scns.join(", "))),
        row.win_chance.map(|_| format!("Win chance {}", percent(row.win_chance))),
        row.situation.map(|situation| format!("Situation: {situation}")),
        row.best_move.map(|best| format!("Best move {best}")),
        row.m_played.map(|m| format!("M of the move played: {}", m_cell(m))),
        verdict.clone(),
    ];
    Annotation {
        comment: sentences.into_iter().flatten().collect::<Vec<_>>().join(". ") + ".",
        variation: row.proof.as_ref().map(|proof| proof.line.clone()).unwrap_or_default(),
        variation_comment: verdict.unwrap_or_default(),
    }
}
