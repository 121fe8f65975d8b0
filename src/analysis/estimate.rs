//! Guesses the cost of a search that is too slow to try, from shallower ones.

use std::time::Instant;

use super::Settings;
use crate::game::{Position, Symmetry};
use crate::search::{Searcher, Tree, Tuning};

/// Roughly what one ply takes on one thread. Finding out takes a second or two.
pub(crate) fn seconds_per_ply(settings: &Settings, samples: &[Position]) -> f64 {
    /// The most that one depth's trial is expected to take, for all the samples.
    const BUDGET: f64 = 1.0;
    let Some(variant) = samples.first().map(|position| position.variant) else { return 0.0 };
    let samples: Vec<&Position> = samples.iter().filter(|position| position.variant == variant).collect();
    let trial = |depth: u8| {
        let mut searcher =
            Searcher::new(&settings.evaluation, variant, Tree { depth, ..settings.tree }, Tuning::default());
        let start = Instant::now();
        samples.iter().for_each(|position| _ = searcher.search(position, settings.thresholds(), Symmetry::IDENTITY));
        start.elapsed().as_secs_f64()
    };
    // In `bench`, two more plies cost about this many times the number of moves.
    const GROWTH_PER_MOVE: f64 = 0.8;
    let moves = samples.iter().map(|position| settings.tree.radius.moves(position).len()).sum::<usize>() as f64
        / samples.len() as f64;
    let goal = settings.tree.depth;
    let mut depth = if goal <= 4 { goal } else { 4 - goal % 2 };
    let (mut seconds, mut growth) = (trial(depth), GROWTH_PER_MOVE * moves);
    while depth < goal {
        depth += 2;
        let next = if seconds * growth < BUDGET { trial(depth) } else { seconds * growth };
        (seconds, growth) = (next, growth.max(next / seconds));
    }
    seconds / samples.len() as f64
}
