//! The engine's threads, and the table that they share.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::search::Search;
use super::table::Table;
use super::worker::Worker;
use super::{Question, Thought, Variation};
use crate::game::{Position, Variant};
use crate::search::network::Network;
use crate::support::cancel::Cancel;

/// Whether the network was trained for a game: five in a row, under freestyle, standard or renju.
/// The engine also plays caro, but its chances are rough there.
pub(crate) fn is_trained_for(variant: Variant) -> bool {
    variant.k == Variant::USUAL_K && variant.rule.is_plain()
}

/// Plays one variant, and remembers its earlier searches.
pub(crate) struct Player {
    table: Table,
    main: Worker,
    helpers: Vec<Worker>,
}

impl Player {
    /// About what a thread needs beside the table.
    pub const BYTES_PER_THREAD: usize = 2 << 20;

    pub fn new(network: &Network, variant: Variant, table_bytes: usize, threads: usize) -> Player {
        Player {
            table: Table::new(table_bytes),
            main: Worker::new(network, variant),
            helpers: (1..threads)
                .map(|_| Worker::new(network, variant))
                .collect(),
        }
    }

    /// The best moves of a position that has not been won, the best first; none if no move is
    /// legal. After the signal it returns what it has.
    pub fn think(
        &mut self,
        position: &Position,
        question: Question<'_>,
        cancel: &Cancel,
    ) -> Vec<Variation> {
        self.think_aloud(position, question, cancel, None)
    }

    /// The same, with a `listener` who hears of each depth.
    pub fn think_aloud(
        &mut self,
        position: &Position,
        question: Question<'_>,
        cancel: &Cancel,
        listener: Option<&mut dyn FnMut(&Thought)>,
    ) -> Vec<Variation> {
        let limits = question.budget.start(cancel);
        self.table.grow_older();
        let table = &self.table;
        let is_over = AtomicBool::new(false);
        let work = |worker: &mut Worker, listener: Option<&mut dyn FnMut(&Thought)>| {
            let root = worker.set_up(position);
            let mut search = Search {
                worker,
                table,
                limits: None,
                is_over: &is_over,
                next_look: 0,
            };
            search.deepen(root, question, limits, listener)
        };
        // Threads race, so a count of nodes repeats only on one.
        if !question.budget.is_timed() || self.helpers.is_empty() {
            return work(&mut self.main, listener);
        }
        std::thread::scope(|scope| {
            for helper in &mut self.helpers {
                scope.spawn(|| work(helper, None));
            }
            let variations = work(&mut self.main, listener);
            is_over.store(true, Relaxed);
            variations
        })
    }
}
