use crate::game::Point;

/// What a review makes of one position and its move.
/// [`Settings::with_review`](crate::Settings::with_review) has an example.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The best move that was found, and the play that is expected after it. It is empty only if no
    /// move is legal.
    pub line: Vec<Point>,
    /// The share of the point that the player can expect with good play on both sides, a draw being
    /// half. Only a proof gives 0 or 1.
    pub chance: f64,
    /// How much of that chance the played move gave up. `None` where the same player moves again.
    pub cost: Option<f64>,
}

impl Advice {
    /// The advised move.
    pub fn point(&self) -> Option<Point> {
        self.line.first().copied()
    }
}
