//! The fives and fours on offer along a whole line, found for both players at once by shifts and masks.

use std::mem::swap;

use crate::game::{Board, Color, Line, Rule, Seat, Variant};

/// Empty places of `N` lines, as the bits of a [`Line`]: Black's in one half and White's in the other.
#[derive(Clone, Copy)]
pub(super) struct LineThreats<const N: usize> {
    pub fives: [u64; N],
    /// The places that make at least a four.
    pub fours: [u64; N],
}

impl LineThreats<{ Board::LINES }> {
    /// Sets those of the lines through one point, and returns what they were.
    #[inline(always)]
    pub fn replace(&mut self, seats: [Seat; 4], mut threats: LineThreats<4>) -> LineThreats<4> {
        for (direction, seat) in seats.into_iter().enumerate() {
            swap(&mut self.fives[seat.index()], &mut threats.fives[direction]);
            swap(&mut self.fours[seat.index()], &mut threats.fours[direction]);
        }
        threats
    }
}

#[derive(Clone, Copy)]
pub(super) struct LineRules {
    k: u8,
    /// The halves of the players for whom a longer row does not win.
    exact: u64,
    /// The halves of the players whose row must not be blocked at both ends.
    caro: u64,
}

impl LineRules {
    pub fn new(variant: Variant) -> LineRules {
        LineRules {
            k: variant.k,
            exact: Color::ALL
                .into_iter()
                .filter(|&color| variant.is_exact(color))
                .map(Line::half)
                .sum(),
            caro: if variant.rule == Rule::Caro {
                u64::MAX
            } else {
                0
            },
        }
    }

    /// Those of several lines, which vector instructions work out side by side.
    #[inline(always)]
    pub fn threats<const N: usize>(self, lines: [Line; N]) -> LineThreats<N> {
        // With a constant length, the inner loops are unrolled.
        if self.k == Variant::USUAL_K {
            self.threats_in_rows_of(Variant::USUAL_K, lines)
        } else {
            self.threats_in_rows_of(self.k, lines)
        }
    }

    #[inline(always)]
    fn threats_in_rows_of<const N: usize>(self, k: u8, lines: [Line; N]) -> LineThreats<N> {
        let [mut fives, mut fours] = [[0; N]; 2];
        for index in 0..N {
            [fives[index], fours[index]] = self.fives_and_fours(k, lines[index]);
        }
        LineThreats { fives, fours }
    }

    /// A row of `k` places is a bit at its first place.
    #[inline(always)]
    fn fives_and_fours(self, k: u8, line: Line) -> [u64; 2] {
        let open = line.bits();
        let empty = open & open.rotate_left(32);
        let own = open & !empty;
        let enemy = own.rotate_left(32);
        let too_long = (own << 1 | own >> k) & self.exact;
        let hemmed_in = enemy << 1 & enemy >> k & self.caro;
        let mut rows = !(too_long | hemmed_in);
        // The rows with at least so many empty places.
        let [mut one, mut two, mut three] = [0; 3];
        for place in 0..k {
            rows &= open >> place;
            three |= two & empty >> place;
            two |= one & empty >> place;
            one |= empty >> place;
        }
        let places = |rows: u64| (0..k).fold(0, |all, place| all | rows << place) & empty;
        [places(rows & !two), places(rows & !three)]
    }
}
