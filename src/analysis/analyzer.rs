use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::examiner::{Examiner, Findings, prove};
use super::mark::DICTATED;
use super::{Mark, Row, Settings, Situation};
use crate::chance::{WinModel, probability};
use crate::game::{Game, Move, Position};
use crate::proof::{Goal, Verdict};
use crate::search::{Tuning, Values};

/// The memory and the instructions that an [`Analyzer`] may use. They change no result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub tuning: Tuning,
    pub cache_bytes: usize,
}

impl Resources {
    pub const DEFAULT_MEGABYTES: u32 = 128;

    /// Half for the position cache, and half for the threads' transposition tables.
    pub fn with_hash(megabytes: u32) -> Resources {
        let half = (megabytes as usize).saturating_mul(1 << 19);
        Resources {
            tuning: Tuning { table_bytes: half / rayon::current_num_threads(), ..Tuning::default() },
            cache_bytes: half,
        }
    }
}

/// Computes games' rows. Keep one for many games, since it remembers the positions that it has seen.
/// It may be shared between threads, and spreads each game over the current rayon pool.
pub struct Analyzer {
    pub(crate) examiner: Examiner,
    plies_done: AtomicU64,
}

impl Analyzer {
    /// An analyser that has seen nothing yet.
    pub fn new(settings: Settings) -> Analyzer {
        Analyzer::with_resources(settings, Resources::with_hash(Resources::DEFAULT_MEGABYTES))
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
        if self.settings().proof_nodes.is_some() && !game.is_over() {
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
            if value == m && position.clone().foul(point).is_none() {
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

/// What there is to say about the move from `row` to `next`.
fn mark(row: &Row, next: &Row, [before, after]: [&Position; 2], nodes: u64) -> Option<Mark> {
    /// A loss is harder to prove than a win, so a move gets this many budgets more before it is blamed.
    const SECOND_LOOK: u64 = 5;
    let is_lost = |row: &Row, position: &Position| match row.verdict() {
        Some(verdict) => verdict == Verdict::Loss,
        None => prove(position, Goal::Loss, nodes.saturating_mul(SECOND_LOOK)).is_some(),
    };
    let drop = row.win_chance.zip(next.win_chance).map(|(ours, theirs)| ours - (1.0 - theirs));
    if row.ply <= DICTATED || row.player() == next.player() || row.verdict() == Some(Verdict::Loss) {
        None
    } else if row.played.point.is_some_and(|point| before.clone().foul(point).is_some()) {
        Some(Mark::Blunder)
    } else if let Some(proof) = &row.proof {
        (proof.line.first() != row.played.point.as_ref() && !is_lost(next, after)).then_some(Mark::MissedWin)
    } else if next.verdict() == Some(Verdict::Win) {
        (!is_lost(row, before)).then_some(Mark::AllowedWin)
    } else {
        drop.and_then(Mark::for_drop)
    }
}
