//! Bounds on the nodes of one search that several move orders reach.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::tree::Node;

/// At which levels of the tree the transposition table is used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TableUse {
    /// Nowhere.
    Off,
    /// From the third ply to three plies from the horizon, as in an analysis.
    // Before that no two move orders meet, and after it a search is quicker than a look.
    #[default]
    Deep,
    /// At every node that is at least two plies from the horizon.
    All,
}

/// Which number of a node an entry bounds.
#[derive(Clone, Copy)]
pub(super) enum Question {
    M,
    Scn(u16),
}

/// The number is at least `low` and at most `high`.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    pub low: i32,
    pub high: i32,
}

/// An entry names its node in full, not by a hash, so a hit is never wrong.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The search's number and the question.
    stamp: u64,
    bounds: Bounds,
}

pub(super) struct Table {
    entries: Vec<Entry>,
    plies: Range<u8>,
    search: u64,
}

impl Table {
    pub fn new(table_use: TableUse, bytes: usize, depth: u8) -> Table {
        let plies = match table_use {
            TableUse::Off => 0..0,
            TableUse::Deep => 3..depth.saturating_sub(2),
            TableUse::All => 1..depth.saturating_sub(1),
        };
        // A shallow search fills few entries, and a small table stays in the processor's cache.
        let count = if plies.is_empty() {
            0
        } else {
            (bytes / size_of::<Entry>()).min(64 << (2 * plies.end))
        };
        Table {
            entries: vec![Entry::default(); count],
            plies: if count == 0 { 0..0 } else { plies },
            search: 0,
        }
    }

    /// Starts a new search. Keys count from its root, so no older entry applies.
    pub fn forget(&mut self) {
        self.search += 1;
    }

    /// Each side's moves since the root, sorted, if the table is used at this node. At most seven
    /// moves of nine bits get here. After a capture the moves no longer tell the position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn key<L, const W: usize>(&self, node: &Node<L, W>, path: &[u16]) -> Option<u64> {
        if self.plies.contains(&node.ply) && !node.after_capture {
            Some(sorted_moves(&path[..node.ply.into()]))
        } else {
            None
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, key: Option<u64>, question: Question) -> Option<Bounds> {
        let (slot, stamp) = self.place(key?, question);
        let entry = self.entries[slot];
        if Some(entry.key) == key && entry.stamp == stamp {
            Some(entry.bounds)
        } else {
            None
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put(&mut self, key: Option<u64>, question: Question, bounds: Bounds) {
        if let Some(key) = key {
            let (slot, stamp) = self.place(key, question);
            self.entries[slot] = Entry { key, stamp, bounds };
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&self, key: u64, question: Question) -> (usize, u64) {
        let question = match question {
            Question::M => 0,
            Question::Scn(number) => u64::from(number) + 1,
        };
        // A node's questions lie side by side, and so mostly in one cache line.
        let hash = u128::from(key.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let slot = ((hash * self.entries.len() as u128) >> 64) as usize + question as usize;
        (
            if slot < self.entries.len() {
                slot
            } else {
                slot % self.entries.len()
            },
            self.search << 17 | question,
        )
    }
}

fn sorted_moves(path: &[u16]) -> u64 {
    let mut moves = [0; 7];
    moves[..path.len()].copy_from_slice(path);
    for last in 2..path.len() {
        for place in (2..=last).rev().step_by(2) {
            let earlier = moves[place - 2];
            moves[place - 2] = earlier.min(moves[place]);
            moves[place] = earlier.max(moves[place]);
        }
    }
    moves[..path.len()]
        .iter()
        .fold(0, |key, &point| key << 9 | u64::from(point + 1))
}
