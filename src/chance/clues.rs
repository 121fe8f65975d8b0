//! The inputs of a head, put together here alone, for fitting and for use.

use super::outlook::outlook;
use crate::game::{Color, Position};
use crate::search::{Scn, WIN};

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
