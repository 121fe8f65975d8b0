//! The inputs of a head, put together here alone, for fitting and for use.

use std::cell::RefCell;

use crate::game::{Color, Position, Variant};
use crate::search::exact::{Scn, WIN};
use crate::search::network::{Evaluator, Network, UNIT};

const FINDINGS: usize = 8;

/// This row's findings, those of the opponent's row before it, and the stage.
pub(crate) type HeadInputs = [f32; 2 * FINDINGS + 2];

/// What the model takes from one position, scaled to about 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clues {
    player: Color,
    findings: [f32; FINDINGS],
    stage: [f32; 2],
}

impl Clues {
    /// `scn` is for the evaluation's own three thresholds.
    pub fn new(position: &Position, static_value: i32, m: i32, scn: [Scn; 3]) -> Clues {
        let outlook = outlook(position).clamp(-8.0, 8.0);
        let squashed = |value: i32| 3.0 * value as f32 / (value.abs() as f32 + 20_000.0);
        let [low, middle, high] =
            scn.map(|scn| libm::log1pf(scn.finite().unwrap_or(u64::MAX).min(5000) as f32) / 4.0);
        let wins = f32::from(m == WIN);
        let loses = f32::from(m == -WIN);
        let findings = [
            outlook,
            squashed(static_value),
            squashed(m),
            wins,
            loses,
            low,
            middle,
            high,
        ];
        Clues {
            player: position.turn,
            findings,
            stage: stage(position),
        }
    }

    /// The inputs for each row of a game. None depends on a later row.
    pub fn inputs_of_game(game: &[Clues]) -> Vec<HeadInputs> {
        let mut all = Vec::with_capacity(game.len());
        let mut previous: Option<&Clues> = None;
        for clues in game {
            let mut inputs: HeadInputs = Default::default();
            inputs[..FINDINGS].copy_from_slice(&clues.findings);
            if let Some(previous) = previous
                && previous.player != clues.player
            {
                inputs[FINDINGS..2 * FINDINGS].copy_from_slice(&previous.findings);
            }
            inputs[2 * FINDINGS..].copy_from_slice(&clues.stage);
            all.push(inputs);
            previous = Some(clues);
        }
        all
    }
}

/// Who is to move, and how full the board is.
fn stage(position: &Position) -> [f32; 2] {
    let side = if position.turn == Color::Black {
        0.5
    } else {
        -0.5
    };
    [side, position.stone_count().min(90) as f32 / 30.0 - 1.0]
}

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
