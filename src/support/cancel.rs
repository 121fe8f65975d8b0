//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A signal to stop. Clones share it, so one can be handed to the thread that decides.
///
/// A search that is given the signal ends within about 50 ms, and yields no number.
///
/// ```
/// use gobang_scn::{Analyzer, AnalysisError, Cancel, Position, Radius, Rule, Settings};
///
/// let settings = Settings::default().with_depth(8)?.with_radius(Radius::All);
/// let position = Position::from_moves(Rule::Renju.into(), ["h8".parse()?])?;
/// let cancel = Cancel::new();
/// let signal = cancel.clone();
/// let search = std::thread::spawn(move || Analyzer::new(settings).search(&position, &signal));
/// cancel.cancel();
/// assert!(matches!(search.join().unwrap(), Err(AnalysisError::Cancelled(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A signal that has not been given.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Gives the signal. It cannot be taken back.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the signal has been given.
    #[inline(always)]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

/// The work was stopped by its [`Cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was cancelled")]
#[non_exhaustive]
pub struct Cancelled;
