use super::{Color, InvalidValue, Rule, Size};

/// Which game is played: the board, the rule and the length of a winning row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub size: Size,
    pub rule: Rule,
    pub k: u8,
}

impl Variant {
    pub const USUAL_K: u8 = 5;
    pub const K_RANGE: std::ops::RangeInclusive<u8> = 3..=5;

    pub fn new(size: Size, rule: Rule, k: u8) -> Result<Variant, InvalidValue> {
        let fault = if !Variant::K_RANGE.contains(&k) {
            format!("the winning length is {k}, but it must be 3, 4 or 5")
        } else if usize::from(k) > size.width().max(size.height()) {
            format!("{k} in a row do not fit on a {} board", size.in_full())
        } else if rule == Rule::Renju && k != Variant::USUAL_K {
            format!("renju is defined for five in a row, not for {k}")
        } else {
            return Ok(Variant { size, rule, k });
        };
        Err(InvalidValue(fault))
    }

    /// Whether an unbroken row of `length` stones wins for `color`.
    pub fn run_wins(self, length: u32, color: Color) -> bool {
        let exact = self.rule == Rule::Standard || self.has_fouls(color);
        length == u32::from(self.k) || (length > u32::from(self.k) && !exact)
    }

    /// Whether some points can be forbidden to `color`.
    pub fn has_fouls(self, color: Color) -> bool {
        self.rule == Rule::Renju && color == Color::Black
    }
}
