use crate::analysis::{AnalyzedGame, Row};
use crate::game::{Color, Game};

/// One player's side of one game.
#[derive(Clone, Copy)]
pub(crate) struct Appearance<'a> {
    pub number: u64,
    pub game: &'a Game,
    pub side: Color,
    /// `None` where only the result is used.
    pub analyzed: Option<&'a AnalyzedGame>,
}

impl<'a> Appearance<'a> {
    pub(super) fn rows(self) -> impl Iterator<Item = &'a Row> {
        let all = self
            .analyzed
            .into_iter()
            .flat_map(|analyzed| &analyzed.rows);
        all.filter(move |row| row.player() == self.side)
    }

    /// 1, 0, or a half for a draw.
    pub(super) fn points(self) -> Option<f64> {
        let winner = self.game.result()?.winner();
        Some(winner.map_or(0.5, |winner| f64::from(winner == self.side)))
    }
}
