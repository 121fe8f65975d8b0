//! Weights for line patterns, such that a position's value is the log-odds that its player wins.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::game::{Color, Game, Position, Variant, View};
use crate::search::evaluation::{Definition, HEAVIEST, Pattern, Weights};
use crate::study::statistics::Regression;

/// Puts values and thresholds on about the paper's scale.
pub(crate) const UNITS_PER_LOG_ODDS: f64 = 4000.0;
/// Weights are multiples of this. The fewer gains differ, the faster the search.
const GRAIN: f64 = 100.0;
/// Earlier positions say little about a game's result.
const LAST_PLIES: usize = 30;
/// More would change the weights by less than the grain, and cost memory.
const MOST_POSITIONS: usize = 2_000_000;

/// Every `k` points that hold two or more stones and could still win, alone and beside an empty
/// point, which tells open ends. Then the fours that would only make an overline.
fn patterns(k: u8) -> Vec<Pattern> {
    let k = u32::from(k);
    let pattern = |length: u32, own: u32| {
        Pattern::new(
            length,
            View {
                own,
                open: (1 << length) - 1,
            },
        )
    };
    let stones = (0..1u32 << k).filter(|own| (2..k).contains(&own.count_ones()));
    let overlines = (1..k).map(|gap| pattern(k + 1, (2 << k) - 1 - (1 << gap)));
    let all: BTreeSet<Pattern> = stones
        .flat_map(|own| [pattern(k, own), pattern(k + 1, own)])
        .chain(overlines)
        .collect();
    let mut patterns: Vec<Pattern> = all.into_iter().collect();
    patterns.sort_by_key(|pattern| (pattern.length(), pattern.stones()));
    patterns
}

/// Whether a pattern can only add to a position's worth, or only take from it.
fn sign(pattern: &Pattern, k: u8) -> f64 {
    if pattern.stones() == u32::from(k) {
        -1.0
    } else {
        1.0
    }
}

/// People resign before a five, so games seldom show that a four wins for the player to move.
fn prior_to_move(pattern: &Pattern, variant: Variant, turn: Color) -> f64 {
    let is_four =
        pattern.length() == u32::from(variant.k) && pattern.stones() + 1 == pattern.length();
    let is_false_four = sign(pattern, variant.k) < 0.0 && !variant.run_wins(pattern.length(), turn);
    if is_four || is_false_four { 4.0 } else { 0.0 }
}

/// How often each pattern occurs for the player to move, and then for the other.
fn counts(position: &Position, patterns: &[Pattern]) -> Vec<u8> {
    let of_color = |color: Color| {
        let views: Vec<View> = position
            .board
            .views(color)
            .filter(|view| view.own.count_ones() >= 2)
            .collect();
        patterns.iter().map(move |pattern| {
            views
                .iter()
                .map(|&view| pattern.occurrences(view).count_ones())
                .sum::<u32>()
                .min(255) as u8
        })
    };
    of_color(position.turn)
        .chain(of_color(!position.turn))
        .collect()
}

/// `games` are decisive, and all have the winning length `k`.
pub(crate) fn fit_patterns(games: &[Game], k: u8, name: String) -> Definition {
    let patterns = patterns(k);
    let stride = games
        .iter()
        .map(|game| game.moves.len().min(LAST_PLIES))
        .sum::<usize>()
        .div_ceil(MOST_POSITIONS)
        .max(1);
    let mut weights = vec![Weights::default(); patterns.len()];
    for turn in Color::ALL {
        let samples = |(number, game): (usize, &Game)| {
            let last = game
                .plies()
                .skip(game.moves.len().saturating_sub(LAST_PLIES))
                .filter(|ply| ply.0.turn == turn);
            let spread = last.skip(number % stride).step_by(stride);
            spread
                .map(|(position, _)| (counts(&position, &patterns), game.winner() == Some(turn)))
                .collect::<Vec<_>>()
        };
        let rows: Vec<(Vec<u8>, bool)> = games
            .par_iter()
            .enumerate()
            .flat_map_iter(samples)
            .collect();
        let prior = patterns
            .iter()
            .map(|pattern| prior_to_move(pattern, games[0].variant, turn));
        let prior = prior.chain(vec![0.0; patterns.len() + 1]).collect();
        let regression = Regression {
            prior,
            penalty: 100.0,
            never_negative: 2 * patterns.len(),
        };
        let signs: Vec<f64> = [1.0, -1.0]
            .iter()
            .flat_map(|side| patterns.iter().map(move |pattern| side * sign(pattern, k)))
            .collect();
        let fitted = regression.fit(&rows, |(counts, has_won), features| {
            let signed = counts
                .iter()
                .zip(&signs)
                .map(|(&count, sign)| f64::from(count) * sign);
            for (feature, value) in features.iter_mut().zip(signed.chain([1.0])) {
                *feature = value;
            }
            *has_won
        });
        let rounded = |odds: f64| {
            (((odds * UNITS_PER_LOG_ODDS / GRAIN).round() * GRAIN) as i32).min(HEAVIEST / 4)
        };
        for (place, weights) in weights.iter_mut().enumerate() {
            weights.0[Weights::place(turn, true)] = signs[place] as i32 * rounded(fitted[place]);
            weights.0[Weights::place(!turn, false)] =
                signs[place] as i32 * rounded(fitted[patterns.len() + place]);
        }
    }
    let patterns = patterns
        .into_iter()
        .zip(weights)
        .filter(|(_, weights)| *weights != Weights::default())
        .collect();
    Definition {
        name,
        k: Some(k),
        thresholds: vec![-2000, 0, 2000],
        enemy_weight: 1.0,
        runs: Default::default(),
        patterns,
    }
}
