//! Games that must take no part in a fit, because it will be tested on them.

use std::collections::HashSet;

use crate::game::{Game, Key, Position, Rule};

/// Copies of a game differ in their last moves and in the order of others, so one is known by any
/// of its last few positions, up to symmetry.
#[derive(Default)]
pub(crate) struct HeldOut(HashSet<Key>);

fn last_positions(game: &Game) -> impl Iterator<Item = Key> {
    const LAST: usize = 4;
    /// Different games share openings of this length.
    const OPENING: usize = 12;
    let earlier = game
        .plies()
        .skip(game.moves.len().saturating_sub(LAST).max(OPENING))
        .map(|(position, _)| position);
    earlier
        .chain([game.final_position()])
        .map(|mut position: Position| {
            position.variant.rule = Rule::Freestyle;
            position.canonical_key().0
        })
}

impl HeldOut {
    pub fn add(&mut self, game: &Game) {
        self.0.extend(last_positions(game));
    }

    pub fn holds(&self, game: &Game) -> bool {
        !self.0.is_empty() && last_positions(game).any(|key| self.0.contains(&key))
    }
}
