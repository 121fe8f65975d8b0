use std::sync::Arc;

use super::{Method, Row};
use crate::game::Game;
use crate::review::Remark;

/// A game with its rows and how they were computed, fresh from the search or read back from
/// [`Results`](crate::Results). It can be drawn, and written as SGF with its values as comments.
///
/// ```
/// use gobang_scn::{Analyzer, Cancel, Game, Point, Rule, Settings};
///
/// let game = Game::from_moves(Rule::Renju.into(), Point::list("h8 h9 i9 g7")?)?;
/// let analyzed = Analyzer::new(Settings::default()).try_analyze(&game, &Cancel::new())?;
/// assert_eq!(analyzed.rows().len(), 4);
/// assert!(analyzed.to_sgf().contains("For White, before this move: M "));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct AnalyzedGame {
    pub(crate) number: u64,
    pub(crate) source: Arc<str>,
    pub(crate) index: u64,
    pub(crate) game: Game,
    pub(crate) rows: Vec<Row>,
    pub(crate) method: Arc<Method>,
    /// What went wrong with an outside engine. A results folder keeps it among the problems.
    pub(crate) remarks: Vec<Remark>,
}

impl AnalyzedGame {
    /// Its number in its batch, from 1. A game analysed on its own is number 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The file that it came from; empty for a game analysed on its own.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Its place in that file, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The game itself.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// One for each move.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// How the rows were computed.
    pub fn method(&self) -> &Method {
        &self.method
    }
}
