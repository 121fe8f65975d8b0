//! A page's tree of moves as SGF.

use serde::Deserialize;

use super::App;
use crate::analysis::review::Mark;
use crate::game::{ByColor, IllegalMove, Move, Outcome};
use crate::output::pages::{Line, Turn};
use crate::records::write::SgfTree;
use crate::support::cancel::Cancel;
use crate::tasks::Error;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SaveQuestion {
    /// With no moves.
    start: Line,
    black: String,
    white: String,
    event: String,
    date: String,
    result: Option<Outcome>,
    /// Each comes after its parent, and the game's own before their siblings.
    moves: Vec<SavedMove>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct SavedMove {
    /// The place of the move before it, unless it is a first move.
    parent: Option<usize>,
    turn: Turn,
    /// Whether it is of the game, and not of a variation.
    is_game: bool,
    mark: Option<Mark>,
}

impl App {
    /// Moves that the rule does not allow are kept, as they are on the page.
    pub(super) fn sgf(&self, question: SaveQuestion, _: &Cancel) -> Result<String, Error> {
        let (mut game, _) = question.start.playable()?;
        game.header.players = ByColor::new(question.black, question.white);
        game.header.event = question.event;
        game.header.date = question.date;
        game.header.result = question.result;
        game.header.first_turn.take_if(|_| game.setup.is_empty());
        let mut tree = SgfTree::of(&game);
        let last_of_game = question.moves.iter().rposition(|saved| saved.is_game);
        let mut nodes = Vec::new();
        for (place, saved) in question.moves.iter().enumerate() {
            let step = Move::from(saved.turn);
            if let Some(point) = step.point.filter(|&point| !game.size().contains(point)) {
                return Err(IllegalMove::OffBoard(point, game.size()).into());
            }
            let parent = saved
                .parent
                .map_or(Some(SgfTree::ROOT), |parent| nodes.get(parent).copied());
            let node = tree.add_move(
                parent.ok_or_else(|| Error::call("a move comes before its parent"))?,
                step,
            );
            if let Some(mark) = saved.mark {
                tree.judge(node, mark.judgement());
            }
            if last_of_game == Some(place)
                && question
                    .moves
                    .iter()
                    .any(|other| other.parent == last_of_game)
            {
                tree.end_line(node);
            }
            nodes.push(node);
        }
        Ok(tree.write())
    }
}
