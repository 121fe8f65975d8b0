//! What a review says of a whole game.

use super::{AnalyzedGame, Row};
use crate::game::Color;
use crate::review::{BLUNDER, LEVEL, dictated_plies};

/// A move that costs less than this is as good as the advice.
const ACCURATE: f64 = 0.05;
/// With less chance than this, a player is as good as beaten and has too little to lose.
const BEATEN: f64 = 0.10;

fn cost(row: &Row) -> Option<f64> {
    row.advice.as_ref()?.cost
}

impl Row {
    /// `None` without a review, and where the move could no longer matter.
    pub(crate) fn is_accurate(&self) -> Option<bool> {
        let advice = self
            .advice
            .as_ref()
            .filter(|advice| advice.chance >= BEATEN)?;
        Some(advice.cost? < ACCURATE)
    }
}

impl AnalyzedGame {
    /// A player's moves after the opening, if the game has advice.
    fn reviewed_rows(&self, color: Color) -> Option<impl Iterator<Item = &Row>> {
        self.rows.first()?.advice.as_ref()?;
        let rows = self.rows.iter().skip(dictated_plies(self.game.setup.len()));
        Some(rows.filter(move |row| row.player() == color))
    }

    /// The share of a player's moves that were accurate, among those that could still matter.
    pub(crate) fn accuracy(&self, color: Color) -> Option<f64> {
        let moves: Vec<bool> = self
            .reviewed_rows(color)?
            .filter_map(Row::is_accurate)
            .collect();
        let accurate = moves.iter().filter(|&&is_accurate| is_accurate).count();
        let share = accurate as f64 / moves.len() as f64;
        (!moves.is_empty()).then(|| (share * 1e3).round() / 1e3)
    }

    pub(crate) fn errors(&self, color: Color) -> Option<usize> {
        Some(
            self.reviewed_rows(color)?
                .filter(|row| row.mark.is_some())
                .count(),
        )
    }

    /// The errors that cost as much as a blunder, whatever their mark.
    pub(crate) fn blunders(&self, color: Color) -> Option<usize> {
        let is_blunder = |row: &&Row| row.mark.is_some() && cost(row) >= Some(BLUNDER);
        Some(self.reviewed_rows(color)?.filter(is_blunder).count())
    }

    /// The loser's costliest marked move, of those after which that player never stood level again.
    /// Without a result, the loser is whoever is lost at the end.
    pub(crate) fn deciding_ply(&self) -> Option<usize> {
        let loser = match self.game.result() {
            Some(result) => !result.winner()?,
            None => self.lost_at_the_end()?,
        };
        let rows: Vec<&Row> = self.reviewed_rows(loser)?.collect();
        let mut deciding: Option<&Row> = None;
        for row in rows.into_iter().rev() {
            let advice = row.advice.as_ref()?;
            if advice.chance - advice.cost.unwrap_or(0.0) >= LEVEL {
                break;
            }
            if row.mark.is_some() && cost(row) > deciding.and_then(cost) {
                deciding = Some(row);
            }
            if advice.chance >= LEVEL {
                break;
            }
        }
        deciding.map(|row| row.ply)
    }

    fn lost_at_the_end(&self) -> Option<Color> {
        let last = self.rows.last()?;
        let advice = last.advice.as_ref()?;
        match advice.chance - advice.cost? {
            kept if kept < BEATEN => Some(last.player()),
            kept if kept > 1.0 - BEATEN => Some(!last.player()),
            _ => None,
        }
    }
}
