//! The three stones with which a game of Swap2 starts.

use rand::seq::IndexedRandom;

use crate::game::{Point, Position, Variant};
use crate::search::engine::{Player, Question};
use crate::support::cancel::Cancel;
use crate::support::random::{USUAL_SEED, stream};

/// How many starts are weighed in each round, the most even going on to the next.
const ROUNDS: [usize; 3] = [64, 12, 3];
/// The stones lie so near to the first.
const SPREAD: u8 = 4;

/// The opponent will choose the colour, so the best start is the most even.
pub(super) fn even_start(
    player: &mut Player,
    variant: Variant,
    limits: Question<'_>,
    stop: &Cancel,
) -> Vec<Point> {
    let mut random = stream(USUAL_SEED, 0);
    let points: Vec<Point> = variant.size.points().collect();
    let draw = |centre: &Point| {
        let mut near = points.clone();
        near.retain(|point| point.distance(*centre) <= SPREAD);
        near.sample(&mut random, 3).copied().collect()
    };
    let centres = points.iter().cycle().step_by(points.len() / ROUNDS[0] + 1);
    let mut starts: Vec<Vec<Point>> = centres.take(ROUNDS[0]).map(draw).collect();
    for count in ROUNDS {
        starts.truncate(count);
        // One share is left over, since each search may run a little past its own.
        let shares = (ROUNDS.len() + 1) * count;
        let question = Question {
            budget: limits.budget.divided_by(shares as u32),
            ..limits
        };
        starts.sort_by_cached_key(|start| {
            let position = Position::from_moves(variant, start.clone()).ok();
            let best = position.and_then(|position| player.think(&position, question, stop).pop());
            best.map(|best| best.score.max(-best.score))
        });
    }
    starts.swap_remove(0)
}
