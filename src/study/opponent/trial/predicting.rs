//! How well held-out moves are foretold.

use rayon::prelude::*;

use super::evidence::{Evidence, Seen};
use crate::analysis::review::COSTLY;
use crate::game::Point;
use crate::study::opponent::risk::risk;
use crate::study::opponent::{Decision, Parts, Precedent, Shrinkage, Style};
use crate::support::cancel::{Cancel, Cancelled};

const FOLDS: usize = 5;
/// The field's few weights are as well known from so many moves as from all.
const MOST_FOR_THE_FIELD: usize = 30_000;
const FIELD_FIRMNESS: f64 = 1.0;

pub(super) fn loss(odds: &[(Point, f64)], played: Point) -> f64 {
    -libm::log(
        odds.iter()
            .find(|one| one.0 == played)
            .map_or(0.0, |one| one.1),
    )
}

/// How one held-out move was foretold.
pub(crate) struct Outcome {
    pub game: usize,
    pub ply: usize,
    pub is_hit: bool,
    pub loss: f64,
}

type PlayerMoves<'a> = (usize, Vec<(&'a Seen, Precedent)>);

/// A group's moves, each with the habits that the other folds know.
pub(crate) struct Folds<'a> {
    evidence: &'a Evidence<'a>,
    players: Vec<PlayerMoves<'a>>,
}

impl Evidence<'_> {
    /// The field's style, from the moves that `is_known`.
    pub(super) fn field_style(&self, parts: Parts, is_known: impl Fn(&Seen) -> bool) -> Style {
        let known = self
            .seen
            .iter()
            .filter(|seen| seen.is_free() && is_known(seen));
        let decisions: Vec<&Decision> = known
            .take(MOST_FOR_THE_FIELD)
            .map(|seen| &seen.decision)
            .collect();
        Style::of_the_engine().adapted(&decisions, parts, FIELD_FIRMNESS)
    }

    /// The field's style for each fold, from the others.
    pub fn field_styles(&self, parts: Parts) -> Vec<Style> {
        let of_fold = |fold: usize| self.field_style(parts, |seen| seen.game % FOLDS != fold);
        (0..FOLDS).into_par_iter().map(of_fold).collect()
    }

    pub fn final_style(&self, parts: Parts) -> Style {
        self.field_style(parts, |_| true)
    }
}

impl<'a> Folds<'a> {
    pub fn new(evidence: &'a Evidence<'a>, group: &[usize]) -> Folds<'a> {
        let with_habits = |seen: &'a Seen| {
            let precedents = evidence.precedents(seen, |game| game % FOLDS != seen.game % FOLDS);
            (seen, precedents.of(seen.player))
        };
        let moves =
            |&player: &usize| (player, evidence.moves_of(player).map(with_habits).collect());
        Folds {
            evidence,
            players: group.par_iter().map(moves).collect(),
        }
    }

    /// Gives `judge` every move with its odds, always in the same order.
    fn each<T: Send>(
        &self,
        fields: &[Style],
        parts: Parts,
        shrinkage: Shrinkage,
        judge: impl Fn(&Seen, Vec<(Point, f64)>) -> T + Sync,
    ) -> Vec<T> {
        let of_player = |(player, moves): &PlayerMoves<'_>| -> Vec<T> {
            let style_of = |(fold, field): (usize, &Style)| {
                let known = self
                    .evidence
                    .free_moves_of(*player)
                    .filter(|seen| seen.game % FOLDS != fold);
                let decisions: Vec<&Decision> = known.map(|seen| &seen.decision).collect();
                shrinkage.own(field, &decisions, parts)
            };
            let styles: Vec<Style> = fields.iter().enumerate().map(style_of).collect();
            let judged = |(seen, precedent): &(&Seen, Precedent)| {
                let style = &styles[seen.game % styles.len()];
                judge(
                    seen,
                    shrinkage.pulled(style.odds(&seen.decision.options), precedent),
                )
            };
            moves.iter().map(judged).collect()
        };
        self.players.par_iter().flat_map_iter(of_player).collect()
    }

    pub fn outcomes(&self, fields: &[Style], parts: Parts, shrinkage: Shrinkage) -> Vec<Outcome> {
        self.each(fields, parts, shrinkage, |seen, odds| {
            let likeliest = odds
                .iter()
                .rev()
                .max_by(|one, other| one.1.total_cmp(&other.1));
            Outcome {
                game: seen.game,
                ply: seen.done + 1,
                is_hit: likeliest.is_some_and(|one| one.0 == seen.decision.played),
                loss: loss(&odds, seen.decision.played),
            }
        })
    }

    /// The settings with the least loss, each chosen after the one before it.
    pub fn tuned(&self, fields: &[Style], parts: Parts) -> Shrinkage {
        const TRUSTS: [f64; 9] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 10.0, 20.0];
        const FACED: [f64; 6] = [0.0, 0.1, 0.2, 0.3, 0.5, 1.0];
        const FIRMNESSES: [f64; 5] = [30.0, 100.0, 300.0, 1000.0, 3000.0];
        type Setter = fn(&mut Shrinkage, f64);
        let field_habits: Setter = |shrinkage, trust| shrinkage.field_habits = Some(trust);
        let own_habits: Setter = |shrinkage, trust| shrinkage.own_habits = Some(trust);
        let steps: [(&[f64], Setter); 5] = [
            (&TRUSTS, field_habits),
            (&TRUSTS, own_habits),
            (&FACED, |shrinkage, weight| shrinkage.faced = weight),
            (&TRUSTS, own_habits),
            (&FIRMNESSES, |shrinkage, firmness| {
                shrinkage.own_style = Some(firmness)
            }),
        ];
        let mut best = Shrinkage::default();
        for (values, set) in steps {
            let mut least = f64::INFINITY;
            for &value in values {
                let mut tried = best;
                set(&mut tried, value);
                let total = self
                    .outcomes(fields, parts, tried)
                    .iter()
                    .map(|one| one.loss)
                    .sum();
                if total < least {
                    least = total;
                    best = tried;
                }
            }
        }
        best
    }
}

/// For one move after the fifth stone in each of about so many `games`: the share of the odds that
/// lies on errors, and whether the move was one.
pub(crate) fn error_forecasts(
    folds: &Folds<'_>,
    fields: &[Style],
    parts: Parts,
    shrinkage: Shrinkage,
    games: usize,
    cancel: &Cancel,
) -> Result<Vec<(f64, bool)>, Cancelled> {
    let evidence = folds.evidence;
    let forecasts = folds.each(fields, parts, shrinkage, |seen, mut odds| {
        // The games are in a random order, so their places pick a ply as well as anything.
        let later_plies = evidence.games[seen.game]
            .moves
            .len()
            .saturating_sub(5)
            .max(1);
        if seen.game >= games || seen.done != 5 + seen.game % later_plies {
            return None;
        }
        let position = evidence.position(seen);
        let played = seen.decision.played;
        // Of the rest, only the played move is listed, which would give it away.
        odds.retain(|one| {
            seen.decision.options.points.contains(&one.0) && position.foul(one.0).is_none()
        });
        odds.sort_by(|one, other| other.1.total_cmp(&one.1));
        let found = risk(&position, &odds, Some(played), cancel);
        Some(found.map(|risk| (risk.share, risk.costs[risk.costs.len() - 1] >= COSTLY)))
    });
    forecasts.into_iter().flatten().collect()
}
