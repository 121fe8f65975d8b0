//! Works through a stream of games in parallel, in order and in bounded memory.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Row;
use crate::game::Game;

/// A game with its rows, fresh from the search or read back from a results folder.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysed {
    pub number: u64,
    pub source: Arc<str>,
    pub index: u64,
    pub game: Game,
    pub rows: Vec<Row>,
}

/// Gathers items into chunks that take about a second each, so that threads seldom wait for one
/// another and an interrupted run loses little.
pub(crate) struct Batch<T> {
    waiting: Vec<T>,
    chunk: usize,
}

impl<T: Send> Batch<T> {
    const GOAL: Duration = Duration::from_millis(500);

    pub fn new() -> Self {
        Batch { waiting: Vec::new(), chunk: 1 }
    }

    /// Returns whether it is time to [`Batch::work`].
    pub fn add(&mut self, item: T) -> bool {
        self.waiting.push(item);
        self.waiting.len() >= self.chunk
    }

    pub fn work<R: Send>(&mut self, each: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
        let start = Instant::now();
        let results = self.waiting.par_drain(..).with_max_len(1).map(each).collect();
        if start.elapsed() < Self::GOAL {
            self.chunk = (2 * self.chunk).min(256 * rayon::current_num_threads());
        } else if start.elapsed() > 4 * Self::GOAL {
            self.chunk = self.chunk.div_ceil(2);
        }
        results
    }
}
