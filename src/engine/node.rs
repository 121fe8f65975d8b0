use crate::game::Color;
use crate::proof::Spots;

/// The depth that an ordinary move uses up. Others use a fraction of it, or more.
pub(super) const PLY: i32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub turn: Color,
    pub ply: usize,
    pub depth: i32,
    /// The points around the stones.
    pub near: Spots,
    pub may_pass: bool,
}

/// The scores that matter to the caller lie between these.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: i32,
    pub beta: i32,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    pub fn above(alpha: i32) -> Window {
        Window {
            alpha,
            beta: alpha + 1,
        }
    }

    /// Whether the score itself is wanted, and with it the line.
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub fn turned(self) -> Window {
        Window {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }
}
