//! The exact values: along a line, and below each move of a position.

use serde::{Deserialize, Serialize};

use super::App;
use super::questions::Place;
use crate::analysis::{Branch, Unit};
use crate::game::{Point, Position};
use crate::output::pages::{Line, PlyValues, Scene, Search, scenes};
use crate::search::exact::Scn;
use crate::support::cancel::Cancel;
use crate::tasks::Error;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ValuesQuestion {
    /// It tells which of the searches is meant.
    unit: Unit,
    line: Line,
    /// The values are wanted after this many moves, and after each further one up to `to`.
    from: usize,
    to: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ValuesAnswer {
    /// Before the line's first move, and after each that can be played.
    scenes: Vec<Scene>,
    /// Why the next cannot be.
    fault: Option<String>,
    /// They stop short where the game is over.
    values: Vec<PlyValues>,
    /// The page may be older than the server, and expect other thresholds.
    searches: Vec<Search>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MapQuestion {
    unit: Unit,
    place: Place,
    /// The move whose replies are wanted; without one, the position's own moves are.
    candidate: Option<Point>,
}

/// A move with the values below it, from the side of the player to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MapMove {
    point: Point,
    m: i32,
    scn: Vec<Scn>,
    rise: Vec<Scn>,
    fall: Vec<Scn>,
}

impl App {
    pub(super) fn values(
        &self,
        question: ValuesQuestion,
        cancel: &Cancel,
    ) -> Result<ValuesAnswer, Error> {
        let (game, fault) = question.line.playable()?;
        // The situation also goes by the position before.
        let first = question.from.saturating_sub(1);
        let positions: Vec<Position> = game
            .positions()
            .take(question.to.saturating_add(1))
            .skip(first)
            .take_while(|position| position.winner().is_none() && !position.is_full())
            .collect();
        let rows = self
            .analyzer(question.unit)
            .rows_along(&positions, cancel)?;
        Ok(ValuesAnswer {
            scenes: scenes(game.first_position(), &game.moves),
            searches: self.searches(),
            fault: fault.map(|fault| fault.to_string()),
            values: rows
                .iter()
                .skip(question.from - first)
                .map(PlyValues::of)
                .collect(),
        })
    }

    pub(super) fn map(
        &self,
        question: MapQuestion,
        cancel: &Cancel,
    ) -> Result<Vec<MapMove>, Error> {
        let position = question.place.position()?;
        let branches = self.threads.install(|| {
            self.analyzer(question.unit)
                .branches(&position, question.candidate, cancel)
        })?;
        let shown = |branch: Branch| MapMove {
            point: branch.point,
            m: branch.m,
            scn: branch.scn,
            rise: branch.rise,
            fall: branch.fall,
        };
        Ok(branches.into_iter().map(shown).collect())
    }
}
