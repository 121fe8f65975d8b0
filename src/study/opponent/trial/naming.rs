//! Whether a few held-out games tell who played them.

use rayon::prelude::*;

use super::evidence::{Evidence, Seen};
use super::predicting::loss;
use crate::study::opponent::{Decision, Parts, Shrinkage, Style};

pub(crate) const HELD_OUT: usize = 10;

/// For each reported player: whether, of all their models, the player's own explains the moves of
/// the held-out games best. No model has seen those games.
pub(crate) fn names_found(
    evidence: &Evidence<'_>,
    parts: Parts,
    shrinkage: Shrinkage,
) -> Vec<bool> {
    let players = evidence.group(true);
    let field = evidence.field_style(parts, |seen| !evidence.is_reported(seen.player));
    let style_of = |player: usize, held_out: &[usize]| {
        let known = evidence
            .free_moves_of(player)
            .filter(|seen| !held_out.contains(&seen.game));
        let decisions: Vec<&Decision> = known.map(|seen| &seen.decision).collect();
        shrinkage.own(&field, &decisions, parts)
    };
    let whole: Vec<Style> = players
        .par_iter()
        .map(|&player| style_of(player, &[]))
        .collect();
    let is_found = |&player: &usize| {
        let mut held_out: Vec<usize> = evidence.moves_of(player).map(|seen| seen.game).collect();
        held_out.dedup();
        held_out.truncate(HELD_OUT);
        let is_held_out = |seen: &&Seen| held_out.contains(&seen.game);
        let with_precedents = |seen| {
            (
                seen,
                evidence.precedents(seen, |game| !held_out.contains(&game)),
            )
        };
        let moves: Vec<_> = evidence
            .moves_of(player)
            .filter(is_held_out)
            .map(with_precedents)
            .collect();
        let total_loss = |(&suspect, whole): (&usize, &Style)| {
            let was_there = evidence.moves_of(suspect).any(|seen| is_held_out(&seen));
            let style = if was_there {
                style_of(suspect, &held_out)
            } else {
                whole.clone()
            };
            let losses = moves.iter().map(|(seen, precedents)| {
                let odds =
                    shrinkage.pulled(style.odds(&seen.decision.options), &precedents.of(suspect));
                loss(&odds, seen.decision.played)
            });
            (suspect, losses.sum::<f64>())
        };
        let totals = players.iter().zip(&whole).map(total_loss);
        totals
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .is_some_and(|best| best.0 == player)
    };
    players.par_iter().map(is_found).collect()
}
