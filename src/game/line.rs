//! One row, column or diagonal, as bits.

use super::Color;

/// How far along a line a stone can matter to a point: a five, and one more to tell an overline.
pub(crate) const REACH: u32 = 5;

/// A line of the board in two 32-bit halves: the points that Black could use in a five (its own
/// and the empty ones), then White's. A point off the board is in neither half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Line(u64);

impl Line {
    /// Clear bits below each half, so that a shift to any point brings in only walls.
    pub const MARGIN: u32 = 2 * REACH;

    /// The bit of `place` (counted from 0 along the line) in `color`'s half.
    pub const fn bit(place: u32, color: Color) -> u64 {
        1 << (Line::MARGIN + place + 32 * color as u32)
    }

    /// All the bits of `color`'s half.
    pub const fn half(color: Color) -> u64 {
        (u32::MAX as u64) << (32 * color as u32)
    }

    /// Makes `place` an empty point of the board.
    pub fn clear(&mut self, place: u32) {
        self.0 |= Line::bit(place, Color::Black) | Line::bit(place, Color::White);
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub fn toggle(&mut self, place: u32, color: Color) {
        self.0 ^= Line::bit(place, !color);
    }

    /// The whole line as `color` sees it.
    #[inline(always)]
    pub fn view(self, color: Color) -> View {
        let half = |color: Color| (self.0 >> (32 * color as u32)) as u32;
        View {
            own: half(color) & !half(!color),
            open: half(color),
        }
    }

    /// The points within `reach` (at most [`Line::MARGIN`]) of `place`, which becomes bit `reach`.
    #[inline(always)]
    pub fn around(self, place: u32, reach: u32) -> Line {
        let mask = (1u64 << (2 * reach + 1)) - 1;
        Line(self.0 >> (place + Line::MARGIN - reach) & (mask | mask << 32))
    }

    /// Black's view and White's of [`Line::MARGIN`] points each way, as if the board ended at the
    /// nearest enemy stones on both sides of the middle, which is empty.
    #[inline(always)]
    pub fn middle_stretches(self) -> [View; 2] {
        const MIDDLES: u64 = Line::bit(0, Color::Black) | Line::bit(0, Color::White);
        // A carry runs up through the open points, and doubling steps run down through them.
        let mut reached = (self.0 ^ (self.0 + MIDDLES)) & self.0;
        let mut passable = self.0;
        for step in [1, 2, 4, 8] {
            reached |= passable & reached >> step;
            passable &= passable >> step;
        }
        let own = reached & !self.0.rotate_left(32);
        let half = |shift: u32| View {
            own: (own >> shift) as u32,
            open: (reached >> shift) as u32,
        };
        [half(0), half(32)]
    }

    /// The bits themselves, as an exact key for tables.
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0
    }
}

/// A line from one player's side. Enemy stones and the edge look alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// The player's stones.
    pub own: u32,
    /// The player's stones and the empty points.
    pub open: u32,
}

/// Reads ten bits as digits in base three.
static TERNARY: [u16; 1024] = {
    let mut table = [0; 1024];
    let mut bits = 1;
    while bits < 1024 {
        table[bits] = 3 * table[bits >> 1] + (bits & 1) as u16;
        bits += 1;
    }
    table
};

impl View {
    /// The middle of a *window*: a view of the points within [`REACH`] of one point.
    pub const CENTRE: u32 = 1 << REACH;

    /// Every window with an empty centre, in the order of [`View::window_index`].
    pub fn windows() -> impl Iterator<Item = View> {
        let halves: Vec<View> = (0..3u32.pow(REACH))
            .map(|index| {
                let digits = (0..REACH).map(|place| (place, index / 3u32.pow(place) % 3));
                digits.fold(View { own: 0, open: 0 }, |view, (place, digit)| View {
                    own: view.own | u32::from(digit == 2) << place,
                    open: view.open | u32::from(digit > 0) << place,
                })
            })
            .collect();
        let count = halves.len();
        (0..count * count).map(move |index| {
            let low = halves[index % count];
            let high = halves[index / count];
            View {
                own: low.own | high.own << (REACH + 1),
                open: low.open | View::CENTRE | high.open << (REACH + 1),
            }
        })
    }

    /// Numbers a window by the ten points around its centre. Higher bits are ignored.
    #[inline(always)]
    pub fn window_index(self) -> usize {
        let digits = |bits: u32| usize::from(TERNARY[(bits & 0x1f | bits >> 1 & 0x3e0) as usize]);
        digits(self.own) + digits(self.open)
    }

    #[inline(always)]
    pub fn empty(self) -> u32 {
        self.open & !self.own
    }

    /// The view with own stones added.
    #[inline(always)]
    pub fn with(self, stones: u32) -> View {
        View {
            own: self.own | stones,
            open: self.open | stones,
        }
    }

    /// The view with enemy stones added.
    #[inline(always)]
    pub fn blocked(self, stones: u32) -> View {
        View {
            own: self.own & !stones,
            open: self.open & !stones,
        }
    }

    #[inline(always)]
    pub fn shifted(self, places: u32) -> View {
        View {
            own: self.own >> places,
            open: self.open >> places,
        }
    }

    /// A stretch of [`Line::MARGIN`] each way, as if the board ended `reach` from its middle.
    #[inline(always)]
    pub fn walled_beyond(self, reach: u32) -> View {
        self.blocked(!(((1 << (2 * reach + 1)) - 1) << (Line::MARGIN - reach)))
    }

    /// The unbroken run that a stone in a window's centre would be part of.
    #[inline(always)]
    pub fn centre_run(self) -> u32 {
        let above = (self.own >> (REACH + 1)).trailing_ones().min(REACH);
        let below = (self.own << (32 - REACH)).leading_ones();
        ((1 << (above + below + 1)) - 1) << (REACH - below)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_are_listed_in_index_order() {
        assert!(
            View::windows()
                .map(View::window_index)
                .eq(0..3usize.pow(10))
        );
    }
}
