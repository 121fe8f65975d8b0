use crate::game::{Color, Rule};

/// What a player is playing for. Each role has its own weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Freestyle,
    Standard,
    RenjuBlack,
    RenjuWhite,
}

impl Role {
    pub const COUNT: usize = 4;

    pub fn of(rule: Rule, color: Color) -> Role {
        match (rule, color) {
            (Rule::Renju, Color::Black) => Role::RenjuBlack,
            (Rule::Renju, Color::White) => Role::RenjuWhite,
            (Rule::Standard, _) => Role::Standard,
            _ => Role::Freestyle,
        }
    }
}
