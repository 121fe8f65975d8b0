//! How long a search may take.

use std::time::{Duration, Instant};

use crate::support::cancel::Cancel;

/// How long the solver may work on one position.
///
/// ```
/// use std::time::Duration;
/// use gobang_scn::Budget;
///
/// let repeatable = Budget::nodes(100_000);
/// let timed = Budget::time(Duration::from_millis(200));
/// assert_ne!(repeatable, timed);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    nodes: u64,
    time: Option<Duration>,
}

impl Budget {
    /// What `analyze --prove` spends on one ply unless told otherwise.
    pub(crate) const NODES_PER_PLY: u64 = 60_000;
    /// What `solve` spends on one position unless told otherwise.
    pub(crate) const USUAL_NODES: u64 = 4_000_000;

    /// So many stones put on the board, and other work in the same measure. The same budget gives
    /// the same answer on any machine.
    pub fn nodes(nodes: u64) -> Budget {
        Budget { nodes, time: None }
    }

    /// So much time, counted from the start of each search.
    pub fn time(time: Duration) -> Budget {
        Budget {
            nodes: u64::MAX,
            time: Some(time),
        }
    }

    pub(crate) fn within(self, time: Duration) -> Budget {
        Budget {
            time: Some(time),
            ..self
        }
    }

    pub(crate) fn is_timed(self) -> bool {
        self.time.is_some()
    }

    pub(crate) fn divided_by(self, parts: u32) -> Budget {
        Budget {
            nodes: self.nodes / u64::from(parts),
            time: self.time.map(|time| time / parts),
        }
    }

    pub(crate) fn less(self, spent: Duration) -> Budget {
        let time = self.time.map(|time| time.saturating_sub(spent));
        Budget { time, ..self }
    }

    pub(crate) fn start(self, cancel: &Cancel) -> Limits<'_> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Limits {
            nodes: self.nodes,
            deadline,
            cancel,
        }
    }
}

/// When a search that is under way must stop.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub nodes: u64,
    deadline: Option<Instant>,
    cancel: &'a Cancel,
}

impl Limits<'_> {
    pub fn with_nodes(self, nodes: u64) -> Self {
        Limits { nodes, ..self }
    }

    pub fn are_reached(self, nodes: u64) -> bool {
        nodes >= self.nodes
            || self.cancel.is_cancelled()
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() > deadline)
    }
}
