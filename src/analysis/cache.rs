//! Finished positions, shared by the threads. Real games share their openings.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;

use crate::game::{Color, Position, Size, Symmetry, Variant};
use crate::search::Scn;

/// A position up to symmetry, in full, so that a hit is never wrong.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    variant: Variant,
    turn: Color,
    /// Two bits for each point.
    stones: [u64; (2 * Size::LONGEST * Size::LONGEST).div_ceil(64)],
}

impl Key {
    /// The key, and the symmetry that turns `position` into the image that the key spells.
    pub fn of(position: &Position) -> (Key, Symmetry) {
        let size = position.variant.size;
        let stones: Vec<_> = position.board.stones().collect();
        let image = |symmetry: Symmetry| {
            let mut key = Key { variant: position.variant, turn: position.turn, stones: Default::default() };
            for &(point, color) in &stones {
                let bit = 2 * size.index(symmetry.apply(point, size)) + color as usize;
                key.stones[bit / 64] |= 1 << (bit % 64);
            }
            (key, symmetry)
        };
        let others = Symmetry::all(size).skip(1).map(image);
        others.fold(image(Symmetry::IDENTITY), |least, next| if next.0.stones < least.0.stones { next } else { least })
    }
}

struct Kept<T> {
    values: T,
    was_used: AtomicBool,
}

pub(super) struct PositionCache<T> {
    map: DashMap<Key, Kept<T>>,
    capacity: usize,
    len: AtomicUsize,
    sweeping: Mutex<()>,
}

impl<T: Clone> PositionCache<T> {
    /// Positions with more stones than this seldom come again.
    pub const MOST_STONES: usize = 30;

    pub fn new(bytes: usize, thresholds: usize) -> Self {
        // A hash table may be under half full, and for a moment holds its old array too.
        let entry_bytes = 5 * size_of::<(Key, Kept<T>)>() / 2 + (thresholds + 2) * size_of::<Scn>();
        PositionCache { map: DashMap::new(), capacity: bytes / entry_bytes, len: 0.into(), sweeping: Mutex::new(()) }
    }

    pub fn get(&self, key: &Key) -> Option<T> {
        let kept = self.map.get(key)?;
        kept.was_used.store(true, Relaxed);
        Some(kept.values.clone())
    }

    pub fn insert(&self, key: Key, values: T) {
        if self.len.load(Relaxed) >= self.capacity {
            self.sweep();
        } else if self.map.insert(key, Kept { values, was_used: false.into() }).is_none() {
            self.len.fetch_add(1, Relaxed);
        }
    }

    /// Keeps what has been used since the last sweep, up to half the capacity.
    fn sweep(&self) {
        let Ok(_only_sweeper) = self.sweeping.try_lock() else { return };
        let mut kept = 0;
        self.map.retain(|_, entry| {
            let stays = entry.was_used.swap(false, Relaxed) && kept < self.capacity / 2;
            kept += usize::from(stays);
            stays
        });
        self.len.store(kept, Relaxed);
    }
}
