use serde::Serialize;

use super::Appearance;
use crate::analysis::Row;
use crate::analysis::review::Mark;
use crate::game::{Color, Point};
use crate::study::statistics::rounded;

const SHOWN: usize = 12;

/// A marked move of a player's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CostlyMove {
    pub game: u64,
    pub ply: usize,
    pub side: Color,
    pub opponent: String,
    pub played: String,
    pub mark: Mark,
    /// Without a review, the drop in the win chance.
    pub cost: Option<f64>,
    pub advice: Option<Point>,
}

/// The worst move of each of the games that have the worst.
pub(super) fn costliest(games: &[Appearance<'_>]) -> Vec<CostlyMove> {
    let by_cost = |one: &CostlyMove, other: &CostlyMove| {
        other
            .cost
            .unwrap_or(0.0)
            .total_cmp(&one.cost.unwrap_or(0.0))
    };
    let worst = |&one: &Appearance<'_>| {
        one.rows()
            .filter_map(|row| marked(one, row))
            .min_by(by_cost)
    };
    let mut all: Vec<CostlyMove> = games.iter().filter_map(worst).collect();
    all.sort_by(by_cost);
    all.truncate(SHOWN);
    all
}

fn marked(one: Appearance<'_>, row: &Row) -> Option<CostlyMove> {
    let drop = || rounded(row.win_chance? - (1.0 - one.analyzed?.rows.get(row.ply)?.win_chance?));
    Some(CostlyMove {
        mark: row.mark?,
        game: one.number,
        ply: row.ply,
        side: one.side,
        opponent: one.game.player(!one.side).to_owned(),
        played: row.played.to_string(),
        cost: row.advice.as_ref().map_or_else(drop, |advice| advice.cost),
        advice: row.advice.as_ref().and_then(|advice| advice.point()),
    })
}
