use crate::game::{Color, Position};
use crate::search::{Scn, WIN};

/// What the model takes from one position, scaled to about 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clues {
    findings: [f32; 8],
    stage: [f32; 2],
}

/// Who is to move, and how full the board is.
pub(super) fn stage(position: &Position) -> [f32; 2] {
    [if position.turn == Color::Black { 0.5 } else { -0.5 }, position.stone_count().min(90) as f32 / 30.0 - 1.0]
}

impl Clues {
    pub const INPUTS: usize = 18;

    /// `scn` is for the evaluation's own three thresholds.
    pub fn new(position: &Position, outlook: f32, static_value: i32, m: i32, scn: [Scn; 3]) -> Clues {
        let squashed = |value: i32| 3.0 * value as f32 / (value.abs() as f32 + 20_000.0);
        let [low, middle, high] = scn.map(|scn| libm::log1pf(scn.finite().unwrap_or(u64::MAX).min(5000) as f32) / 4.0);
        let [wins, loses] = [WIN, -WIN].map(|end| f32::from(m == end));
        let findings = [outlook.clamp(-8.0, 8.0), squashed(static_value), squashed(m), wins, loses, low, middle, high];
        Clues { findings, stage: stage(position) }
    }

    /// The head's inputs. `previous` is the opponent's row before this one, if there is one.
    pub fn inputs(&self, previous: Option<&Clues>) -> [f32; Clues::INPUTS] {
        let previous = previous.copied().unwrap_or_default();
        let mut all = self.findings.into_iter().chain(previous.findings).chain(self.stage);
        std::array::from_fn(|_| all.next().unwrap_or_default())
    }
}
