use std::sync::Arc;

use rayon::prelude::*;

use super::reviewing::{is_advised, review};
use super::{
    AnalysisError, AnalyzedGame, Method, PositionAnalyzer, Resources, Row, Settings, Situation,
};
use crate::analysis::review::{Ply, Remark};
use crate::game::{Game, Move, Position};
use crate::search::engine::Variation;
use crate::search::exact::{Asked, Values};
use crate::support::cancel::{Cancel, Cancelled};

/// Computes M and the SCNs of games and positions. Keep one for many games, since it remembers the
/// positions that it has seen.
///
/// Any number of threads may share it. [`search`](Analyzer::search) runs on the calling thread.
/// A game or an explanation is spread over the current rayon pool, and waits its turn there: work
/// that must answer promptly beside a long batch needs a pool of its own.
///
/// ```
/// use gobang_scn::{Analyzer, Cancel, Game, Point, Scn, Settings, Variant, WIN};
///
/// let analyzer = Analyzer::new(Settings::default());
/// let game = Game::from_moves(Variant::default(), Point::list("h8 a1 i8 a3 j8 a5 k8")?)?;
/// let analyzed = analyzer.try_analyze(&game, &Cancel::new())?;
/// // Before its last move, Black has an open three.
/// assert_eq!(analyzed.rows()[6].m, WIN);
/// assert_eq!(analyzed.rows()[6].scn, [Scn::ZERO; 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Analyzer {
    pub(crate) positions: PositionAnalyzer,
    method: Arc<Method>,
}

/// What one position and its move show by themselves.
struct Examined {
    row: Row,
    first_look: Option<Variation>,
}

impl Analyzer {
    /// An analyser that has seen nothing yet.
    pub fn new(settings: Settings) -> Analyzer {
        Analyzer::with_resources(settings, Resources::default())
    }

    pub(crate) fn with_resources(settings: Settings, resources: Resources) -> Analyzer {
        Analyzer {
            method: Arc::new(settings.method.clone()),
            positions: PositionAnalyzer::new(settings, resources),
        }
    }

    /// What is computed for each ply.
    pub fn settings(&self) -> &Settings {
        &self.positions.settings
    }

    /// The rows of [`try_analyze`](Analyzer::try_analyze), for a short program that never stops it.
    ///
    /// # Panics
    ///
    /// If the settings do not [suit](Settings::check) the game. The default ones suit every game.
    pub fn analyze(&self, game: &Game) -> Vec<Row> {
        let analyzed = self.try_analyze(game, &Cancel::new());
        analyzed.unwrap_or_else(|error| panic!("{error}")).rows
    }

    /// The game with one row for each move, provided that the settings suit it.
    pub fn try_analyze(&self, game: &Game, cancel: &Cancel) -> Result<AnalyzedGame, AnalysisError> {
        self.settings().check(game.variant)?;
        Ok(self.analyzed(game, cancel, &|| {})?)
    }

    /// M, the SCNs, rise, fall and a best move of one position that has not been won.
    ///
    /// ```
    /// use gobang_scn::{Analyzer, Cancel, Point, Position, Settings, Variant};
    ///
    /// let moves = Point::list("h8 g8 i8 a1 j8 a3 k8")?;
    /// let position = Position::from_moves(Variant::default(), moves)?;
    /// let values = Analyzer::new(Settings::default()).search(&position, &Cancel::new())?;
    /// assert_eq!(values.best_move, Some("l8".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(&self, position: &Position, cancel: &Cancel) -> Result<Values, AnalysisError> {
        self.settings().check(position.variant)?;
        position.check_not_won()?;
        Ok(self.positions.examine(position, cancel)?.values)
    }

    /// A row for each of some positions that follow one another, as it is whatever move comes next.
    /// It runs on the calling thread. The first row has no position before it to take account of.
    pub(crate) fn rows_along(
        &self,
        positions: &[Position],
        cancel: &Cancel,
    ) -> Result<Vec<Row>, AnalysisError> {
        let mut examined = Vec::new();
        for (done, position) in positions.iter().enumerate() {
            self.settings().check(position.variant)?;
            let nothing = Move {
                color: position.turn,
                point: None,
            };
            examined.push(self.examined(done + 1, position, nothing, cancel)?);
        }
        let mut rows: Vec<Row> = examined.into_iter().map(|one| one.row).collect();
        self.add_situations(&mut rows);
        Ok(rows)
    }

    pub(crate) fn analyzed(
        &self,
        game: &Game,
        cancel: &Cancel,
        after_ply: &(dyn Fn() + Sync),
    ) -> Result<AnalyzedGame, Cancelled> {
        let (rows, remarks) = self.rows(game, cancel, after_ply)?;
        Ok(self.with_findings(game, rows, remarks))
    }

    /// The game with what an analysis under the same settings found.
    pub(crate) fn with_findings(
        &self,
        game: &Game,
        rows: Vec<Row>,
        remarks: Vec<Remark>,
    ) -> AnalyzedGame {
        AnalyzedGame {
            number: 1,
            source: "".into(),
            index: 1,
            rows,
            remarks,
            game: game.clone(),
            method: self.method.clone(),
        }
    }

    fn rows(
        &self,
        game: &Game,
        cancel: &Cancel,
        after_ply: &(dyn Fn() + Sync),
    ) -> Result<(Vec<Row>, Vec<Remark>), Cancelled> {
        let mut plies: Vec<(Position, Move)> = game.plies().collect();
        if self.method.proof_nodes.is_some() {
            // The last move is judged by what it leads to, like any other.
            let last = game.position_after(game.moves.len());
            let nothing = Move {
                color: last.turn,
                point: None,
            };
            if !last.has_winning_row() {
                plies.push((last, nothing));
            }
        }
        // A review does most of its work later, and tells of its progress then.
        let is_advised = is_advised(self.settings(), game);
        let examined = plies
            .par_iter()
            .enumerate()
            .map(|(done, (position, played))| {
                let found = self.examined(done + 1, position, *played, cancel)?;
                if done < game.moves.len() && !is_advised {
                    after_ply();
                }
                Ok(found)
            });
        let examined: Vec<Examined> = examined.collect::<Result<_, Cancelled>>()?;
        let (mut rows, first_looks): (Vec<Row>, Vec<Option<Variation>>) = examined
            .into_iter()
            .map(|one| (one.row, one.first_look))
            .unzip();
        self.add_situations(&mut rows);

        let mut remarks = Vec::new();
        if self.method.proof_nodes.is_some() {
            let ply = |((position, played), first_look)| Ply::new(position, played, first_look);
            let plies = plies.into_iter().zip(first_looks).map(ply).collect();
            remarks = review(game, &mut rows, plies, self.settings(), cancel, after_ply)?;
        }
        rows.truncate(game.moves.len());
        Ok((rows, remarks))
    }

    fn examined(
        &self,
        ply: usize,
        position: &Position,
        played: Move,
        cancel: &Cancel,
    ) -> Result<Examined, Cancelled> {
        let findings = self.positions.examine(position, cancel)?;
        let mut row = Row {
            static_value: findings.static_value,
            m: findings.values.m,
            best_move: findings.values.best_move,
            scn: findings.values.scn,
            rise: findings.values.rise,
            fall: findings.values.fall,
            win_chance: findings.win_chance,
            proof: findings.proof,
            ..Row::blank(ply, played)
        };
        match played.point {
            None => {}
            Some(point) if row.best_move == Some(point) => row.m_played = Some(row.m),
            Some(point) => {
                let value = self
                    .positions
                    .search_line(position, &[point], Asked::default(), cancel)?
                    .m;
                row.m_played = Some(value);
                if value == row.m && position.foul(point).is_none() {
                    row.best_move = Some(point);
                }
            }
        }
        Ok(Examined {
            row,

            first_look: findings.first_look,
        })
    }

    fn add_situations(&self, rows: &mut [Row]) {
        let place = self.method.situation_place();
        for now in 1..rows.len() {
            if rows[now].player() != rows[now - 1].player() {
                rows[now].situation = Some(Situation::of(
                    rows[now].scn[place],
                    rows[now - 1].scn[place],
                    self.method.unit(),
                ));
            }
        }
    }
}
