use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::cache::{Key, PositionCache};
use super::{Row, Settings};
use crate::game::{Game, Move, Position, Variant};
use crate::search::{Searcher, Tuning, Values};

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
    settings: Settings,
    tuning: Tuning,
    cache: PositionCache,
    /// Each thread's searchers, the latest used first.
    searchers: Vec<Mutex<Vec<Searcher>>>,
    plies_done: AtomicU64,
    nodes: AtomicU64,
}

impl Analyzer {
    /// An analyser that has seen nothing yet.
    pub fn new(settings: Settings) -> Analyzer {
        Analyzer::with_resources(settings, Resources::with_hash(Resources::DEFAULT_MEGABYTES))
    }

    pub(crate) fn with_resources(settings: Settings, resources: Resources) -> Analyzer {
        Analyzer {
            cache: PositionCache::new(resources.cache_bytes, settings.thresholds().len()),
            settings,
            tuning: resources.tuning,
            searchers: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
            plies_done: 0.into(),
            nodes: 0.into(),
        }
    }

    /// What is computed for each ply.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// One row for each of the game's moves.
    pub fn analyze(&self, game: &Game) -> Vec<Row> {
        let plies: Vec<(Position, Move)> = game.plies().collect();
        plies
            .into_par_iter()
            .enumerate()
            .map(|(done, (position, played))| self.row(done + 1, position, played))
            .collect()
    }

    fn row(&self, ply: usize, mut position: Position, played: Move) -> Row {
        let Values { m, mut best_move, scn } = self.values(&position);
        let m_played = played.point.map(|point| {
            if best_move == Some(point) {
                return m;
            }
            let (value, _) =
                self.with_searcher(position.variant, |searcher| searcher.search_move(&position, point, &[]));
            if value == m && position.foul(point).is_none() {
                best_move = Some(point);
            }
            value
        });
        self.plies_done.fetch_add(1, Relaxed);
        Row {
            ply,
            played,
            static_value: self.settings.evaluation.value(&position, position.turn),
            m,
            m_played,
            best_move,
            scn,
        }
    }

    /// M, the best move and the SCNs of a position, from the cache if it is there.
    pub(crate) fn values(&self, position: &Position) -> Values {
        let ((key, frame), size) = (Key::of(position), position.variant.size);
        let is_cached = position.stone_count() <= PositionCache::MOST_STONES;
        if let Some(values) = is_cached.then(|| self.cache.get(&key)).flatten() {
            return Values { best_move: values.best_move.map(|point| frame.undo(point, size)), ..values };
        }
        let values = self
            .with_searcher(position.variant, |searcher| searcher.search(position, self.settings.thresholds(), frame));
        if is_cached {
            self.cache.insert(
                key,
                Values { best_move: values.best_move.map(|point| frame.apply(point, size)), ..values.clone() },
            );
        }
        values
    }

    pub(crate) fn with_searcher<R>(&self, variant: Variant, work: impl FnOnce(&mut Searcher) -> R) -> R {
        /// Collections mix few boards and rules, and each searcher holds some megabytes.
        const KEPT: usize = 3;
        let thread = rayon::current_thread_index().unwrap_or(0) % self.searchers.len();
        let mut searchers = self.searchers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        match searchers.iter().position(|searcher| searcher.variant() == variant) {
            Some(place) => searchers[..=place].rotate_right(1),
            None => {
                searchers.truncate(KEPT - 1);
                searchers.insert(0, Searcher::new(&self.settings.evaluation, variant, self.settings.tree, self.tuning));
            }
        }
        let before = searchers[0].nodes();
        let result = work(&mut searchers[0]);
        self.nodes.fetch_add(searchers[0].nodes() - before, Relaxed);
        result
    }

    pub(crate) fn plies_done(&self) -> u64 {
        self.plies_done.load(Relaxed)
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}
