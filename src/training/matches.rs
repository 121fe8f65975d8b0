//! Matches between two networks.

use rayon::prelude::*;

use super::openings::{Openings, is_uneven};
use crate::cancel::{Cancel, Cancelled};
use crate::engine::{Player, Question};
use crate::game::Position;
use crate::network::Network;
use crate::proof::Budget;
use crate::random::stream;

const TABLE_BYTES: usize = 1 << 20;
/// A game that gets this far is called a draw.
const MOST_PLIES: usize = 100;
/// The last of so many openings is played, however uneven it looks.
const MOST_DRAWS: usize = 100;

/// The first side's share of the points. Each of `pairs` openings is played from both sides.
pub(super) fn play_match(
    sides: [&Network; 2],
    openings: Openings<'_>,
    pairs: usize,
    nodes: u64,
    seed: u64,
    cancel: &Cancel,
) -> Result<f64, Cancelled> {
    let question = Question::best(Budget::nodes(nodes));
    let play_pair = |number: usize| {
        let mut random = stream(seed, number as u64);
        let variant = Openings::variant(&mut random);
        let mut judge = Player::new(sides[1], variant, TABLE_BYTES, 1);
        let mut opening = openings.draw(variant, &mut random);
        for _ in 1..MOST_DRAWS {
            if !is_uneven(judge.think(&opening, question, cancel)[0].score) {
                break;
            }
            opening = openings.draw(variant, &mut random);
        }
        let moving_first = play(sides, opening.clone(), question, cancel);
        let moving_second = 1.0 - play([sides[1], sides[0]], opening, question, cancel);
        cancel.check()?;
        Ok(moving_first + moving_second)
    };
    let points: Result<f64, Cancelled> = (0..pairs).into_par_iter().map(play_pair).sum();
    Ok(points? / (2 * pairs) as f64)
}

/// The points of the side that moves first.
fn play(
    sides: [&Network; 2],
    mut position: Position,
    question: Question<'_>,
    cancel: &Cancel,
) -> f64 {
    let mut players = sides.map(|network| Player::new(network, position.variant, TABLE_BYTES, 1));
    let mut side = 0;
    while position.stone_count() < MOST_PLIES
        && let Some(best) = players[side].think(&position, question, cancel).pop()
    {
        position.play_unchecked(best.first());
        if position.winner().is_some() {
            return f64::from(side == 0);
        }
        side = 1 - side;
    }
    0.5
}
