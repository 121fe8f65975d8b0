//! One position of one game, with every candidate move.

use std::time::Duration;

use super::{Error, Held, Monitor, Origin};
use crate::analysis::{AnalysisError, Analyzer, Branch, Explanation, Method, seconds_to_explain};
use crate::game::{Point, Position};
use crate::search::readable_m;
use crate::table::Column;

/// A search that seems to need longer than this says so.
const LONG_SEARCH: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExplainError {
    #[error(transparent)]
    Input(#[from] Error),
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
    #[error("--ply must be from 1 to {last} in this game")]
    NoSuchPly { last: usize },
}

pub(crate) struct Explained {
    pub chosen: Held,
    pub ply: usize,
    pub position: Position,
    /// Whether the move that was played here won or lost the game.
    pub ends_game: bool,
    pub played: Option<Point>,
    /// The played move's values, where it is no candidate.
    pub stray: Option<Branch>,
    pub explanation: Explanation,
}

/// The columns of candidates or replies. The first has this name.
pub(crate) fn columns(first: &str, method: &Method) -> Vec<Column<Branch>> {
    type BranchColumn = Column<Branch>;
    let mut columns = vec![
        BranchColumn::new(first, |branch| branch.point),
        BranchColumn::new("m", |branch| branch.m).shown_as(|branch| readable_m(branch.m)),
    ];
    for (place, count) in method.counts().into_iter().enumerate() {
        columns.push(BranchColumn::new(count.to_string(), move |branch| {
            let mut counts = branch.scn.iter().chain(&branch.rise).chain(&branch.fall);
            counts.nth(place).copied()
        }));
    }
    columns
}

/// Without a `ply`, it is the last position in which the game had not been won.
pub(crate) fn explain(
    origin: Origin,
    ply: Option<usize>,
    analyzer: &Analyzer,
    monitor: &Monitor<'_>,
) -> Result<Explained, ExplainError> {
    let chosen = origin.first_game(monitor)?;
    let game = chosen.game();
    analyzer
        .settings()
        .check(game.variant)
        .map_err(AnalysisError::from)?;
    let is_won = game.final_position().winner().is_some();
    let last = game.moves.len() + usize::from(!is_won);
    let ply = ply.unwrap_or(last);
    let position = match game.position_before(ply) {
        Some(position) if ply <= last => position,
        _ => return Err(ExplainError::NoSuchPly { last }),
    };
    let played = game.moves.get(ply - 1).and_then(|step| step.point);
    let expected = seconds_to_explain(analyzer.settings(), &position, &monitor.cancel)?;
    monitor.warn_of(expected, LONG_SEARCH);
    let explanation = analyzer.explain(&position, &monitor.cancel)?;
    let mut stray = None;
    if let Some(point) = played
        && explanation
            .candidates
            .iter()
            .all(|branch| branch.point != point)
    {
        stray = Some(analyzer.explain_move(&position, point, &monitor.cancel)?);
    }
    Ok(Explained {
        chosen,
        ply,
        position,
        ends_game: is_won && ply == last,
        played,
        stray,
        explanation,
    })
}
