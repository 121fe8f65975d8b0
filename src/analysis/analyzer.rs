use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::examiner::{Examiner, Findings};
use super::mark::mark;
use super::{Resources, Row, Settings, Situation};
use crate::chance::{WinModel, probability};
use crate::game::{Game, Move, Position};
use crate::search::Values;

/// Computes games' rows. Keep one for many games, since it remembers the positions that it has seen.
/// It may be shared between threads, and spreads each game over the current rayon pool.
pub struct Analyzer {
    pub(crate) examiner: Examiner,
    plies_done: AtomicU64,
}

impl Analyzer {
    /// An analyser that has seen nothing yet.
    pub fn new(settings: Settings) -> Analyzer {
        Analyzer::with_resources(settings, Resources::default())
    }

    pub(crate) fn with_resources(settings: Settings, resources: Resources) -> Analyzer {
        Analyzer { examiner: Examiner::new(settings, resources), plies_done: 0.into() }
    }

    /// What is computed for each ply.
    pub fn settings(&self) -> &Settings {
        &self.examiner.settings
    }

    /// One row for each of the game's moves.
    pub fn analyze(&self, game: &Game) -> Vec<Row> {
        let mut plies: Vec<(Position, Move)> = game.plies().collect();
        if self.settings().proof_nodes.is_some() && !game.ends_in_win() {
            // The last move is judged by what it leads to, like any other.
            let last = game.final_position();
            plies.push((last.clone(), Move { color: last.turn, point: None }));
        }
        let examined = plies.par_iter().enumerate().map(|(done, (position, played))| {
            let findings = self.examiner.examine(position);
            let (clues, row) = (findings.clues, self.row(done + 1, position, *played, findings));
            self.plies_done.fetch_add((done < game.moves.len()).into(), Relaxed);
            (clues, row)
        });
        let (clues, mut rows): (Vec<_>, Vec<Row>) = examined.unzip();

        let (place, head) = (self.settings().situation_place(), self.examiner.head(game.variant));
        for now in 0..rows.len() {
            let before = now.checked_sub(1).filter(|&before| rows[before].player() != rows[now].player());
            rows[now].situation = before.map(|before| Situation::of(rows[now].scn[place], rows[before].scn[place]));
            rows[now].win_chance = head.zip(clues[now]).map(|(head, ours)| {
                let odds = head.output(&ours.inputs(before.and_then(|before| clues[before].as_ref())));
                let has_searched = self.settings().proof_nodes.is_some();
                probability(if has_searched {
                    WinModel::built_in().with_verdict(odds, rows[now].verdict())
                } else {
                    odds
                })
            });
        }
        if let Some(nodes) = self.settings().proof_nodes {
            let pairs = rows.par_windows(2).zip(plies.par_windows(2));
            let marks: Vec<_> =
                pairs.map(|(rows, plies)| mark(&rows[0], &rows[1], [&plies[0].0, &plies[1].0], nodes)).collect();
            rows.iter_mut().zip(marks).for_each(|(row, mark)| row.mark = mark);
        }
        rows.truncate(game.moves.len());
        rows
    }

    fn row(&self, ply: usize, position: &Position, played: Move, findings: Findings) -> Row {
        let Findings { static_value, values: Values { m, mut best_move, mut scn }, proof, .. } = findings;
        let m_played = played.point.map(|point| {
            if best_move == Some(point) {
                return m;
            }
            let (value, _) =
                self.examiner.with_searcher(position.variant, |searcher| searcher.search_line(position, &[point], &[]));
            if value == m && position.foul(point).is_none() {
                best_move = Some(point);
            }
            value
        });
        scn.truncate(self.settings().thresholds().len());
        Row {
            ply,
            played,
            static_value,
            m,
            m_played,
            best_move,
            scn,
            win_chance: None,
            situation: None,
            proof,
            mark: None,
        }
    }

    pub(crate) fn plies_done(&self) -> u64 {
        self.plies_done.load(Relaxed)
    }
}
