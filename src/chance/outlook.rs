//! What the engine's network says of a board, with no search.

use std::cell::RefCell;

use crate::game::{Position, Variant};
use crate::network::{Evaluator, Network, UNIT};

thread_local! {
    /// The last position's. The next is usually the same but for a few lines.
    static EVALUATOR: RefCell<Option<(Variant, Evaluator)>> = const { RefCell::new(None) };
}

/// The log-odds that the player to move wins.
pub(super) fn outlook(position: &Position) -> f32 {
    let variant = position.variant;
    EVALUATOR.with_borrow_mut(|kept| {
        kept.take_if(|kept| kept.0 != variant);
        let make = || (variant, Evaluator::new(Network::built_in(), variant));
        let evaluator = &mut kept.get_or_insert_with(make).1;
        evaluator.value(&position.board, position.turn) as f32 / UNIT as f32
    })
}

#[cfg(test)]
mod tests {
    use crate::game::{Point, Position, Rule};

    #[test]
    fn the_board_alone_tells_who_has_an_open_four() {
        let outlook = |moves: &str| {
            let position = Position::from_moves(Rule::Renju.into(), Point::list(moves).unwrap());
            super::outlook(&position.unwrap())
        };
        assert!(outlook("h8 h9 i8 g9 j8 g11 k8") < -1.0);
        assert!(outlook("h8 h9 i8 g9 j8 g11 k8 g8") > 1.0);
        assert!(outlook("h9 h8 g9 i8 g11 j8 k11 k8") < -1.0);
    }
}
