//! What the unit tests of several modules share.

use proptest::test_runner::{Config, RngSeed};
use rand::seq::IndexedRandom;

use crate::game::{Position, Variant};
use crate::support::random::stream;

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2012),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    }
}

/// So many random legal moves near the centre, where lines meet often. None of them wins.
pub(crate) fn crowded(variant: Variant, plies: usize, seed: u64) -> Position {
    let mut random = stream(seed, 0);
    let mut position = Position::new(variant);
    for _ in 0..plies {
        let mut moves = position.legal_moves();
        moves.retain(|&point| {
            point.distance(variant.size.centre()) <= 3 && !position.wins(point, position.turn)
        });
        let Some(&point) = moves.choose(&mut random) else {
            break;
        };
        position.play_unchecked(point);
    }
    position
}
