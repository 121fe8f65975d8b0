//! The progress bar, and the early word that a run will be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::console::{duration, tell};

/// A run that seems to need longer than this says so.
const LONG: Duration = Duration::from_secs(20 * 60);
const FIRST_LOOK: Duration = Duration::from_millis(1500);
const TICK: Duration = Duration::from_millis(100);

pub(super) struct Progress<'a> {
    pub total: u64,
    pub unit: &'static str,
    pub quiet: bool,
    pub done: &'a (dyn Fn() -> u64 + Sync),
    /// A guess at the seconds that one unit takes on one thread, for when few have been done.
    pub guess: &'a (dyn Fn() -> f64 + Sync),
}

impl Progress<'_> {
    /// Watches from another thread while `work` runs. The bar is drawn only on a terminal.
    pub fn during<R>(&self, work: impl FnOnce() -> R) -> R {
        let threads = rayon::current_num_threads().min(std::thread::available_parallelism().map_or(1, Into::into));
        let (finished, signal) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || self.watch(&signal, threads));
            let _finished = finished;
            work()
        })
    }

    fn watch(&self, signal: &mpsc::Receiver<()>, threads: usize) {
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(self.total) };
        let template =
            format!("{{wide_bar}} {{human_pos}}/{{human_len}} {}, {{elapsed}} so far, ETA {{eta}}", self.unit);
        bar.set_style(ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        let (start, mut next_look) = (Instant::now(), Some(FIRST_LOOK));
        while signal.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            bar.set_position((self.done)());
            if let Some(look) = next_look.filter(|&look| start.elapsed() > look) {
                let expected = self.expected(start.elapsed(), threads, look == FIRST_LOOK);
                if expected > LONG {
                    bar.suspend(|| {
                        tell(&format!(
                            "note: this is a long run, roughly {} by a first estimate; it can be stopped with Ctrl-C",
                            duration(expected)
                        ))
                    });
                }
                next_look = (expected <= LONG).then_some(2 * look);
            }
        }
        bar.finish_and_clear();
    }

    fn expected(&self, elapsed: Duration, threads: usize, may_guess: bool) -> Duration {
        /// The first plies of a game are far cheaper than the rest, so a few tell little.
        const TELLING: u64 = 100;
        let done = (self.done)();
        let measured = elapsed.as_secs_f64() / done.max(1) as f64;
        let each = if done < TELLING && may_guess { measured.max((self.guess)() / threads as f64) } else { measured };
        Duration::try_from_secs_f64(each * self.total as f64).unwrap_or(Duration::MAX)
    }
}
