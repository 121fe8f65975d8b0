//! What a stone changes in the threats along one line, remembered by the stones around it.

use crate::game::{ByColor, Color, Line, Prospect, REACH, Threat, View};

const PLACES: u32 = 2 * REACH + 1;
/// The most changes on one line.
pub(super) const CHANGES: usize = 2 * PLACES as usize;
const SLOT_BITS: u32 = 12;

/// One point's new threat on the line.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// Twice the place in the stone's window, and 1 more for White.
    pub place_and_side: u8,
    pub threat: Threat,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Entry {
    key: u64,
    count: u8,
    /// A bit at the [`Change::place_and_side`] of each change by which a four comes or goes.
    pub urgent: u32,
    changes: [Change; CHANGES],
}

pub(super) struct ThreatCache {
    pub tables: ByColor<&'static [Prospect]>,
    slots: Vec<Entry>,
}

/// The search has no use for less than a two, and forgetting it leaves fewer changes.
pub(super) fn noticed(threat: Threat) -> Threat {
    if threat >= Threat::Two || threat == Threat::Overline {
        threat
    } else {
        Threat::Dead
    }
}

impl ThreatCache {
    pub fn new(tables: ByColor<&'static [Prospect]>) -> ThreatCache {
        ThreatCache {
            tables,
            slots: vec![
                Entry {
                    key: 0,
                    count: 0,
                    urgent: 0,
                    changes: Default::default()
                };
                1 << SLOT_BITS
            ],
        }
    }

    /// The changes from a stone of `color` on the empty middle of `line`, which reaches
    /// [`Line::MARGIN`].
    #[inline(always)]
    pub fn of(&mut self, line: Line, color: Color) -> &Entry {
        let key = line.bits() | (color as u64) << 31;
        let entry =
            &mut self.slots[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize];
        if entry.key != key {
            entry.work_out(key, line, color, self.tables);
        }
        entry
    }
}

impl Entry {
    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.changes[..self.count.into()]
    }

    #[inline(never)]
    fn work_out(&mut self, key: u64, line: Line, color: Color, tables: ByColor<&[Prospect]>) {
        self.key = key;
        self.count = 0;
        self.urgent = 0;
        let stone = 1 << Line::MARGIN;
        for side in Color::ALL {
            let before = line.view(side);
            let after = if side == color {
                before.with(stone)
            } else {
                before.blocked(stone)
            };
            let mut places = reached(before);
            while places != 0 {
                let place = places.trailing_zeros();
                places &= places - 1;
                let at_place =
                    |view: View| noticed(tables[side][view.shifted(place).window_index()].threat);
                let old = at_place(before);
                let threat = at_place(after);
                let place_and_side = 2 * place as u8 + side as u8;
                self.changes[usize::from(self.count)] = Change {
                    place_and_side,
                    threat,
                };
                self.count += u8::from(old != threat);
                let is_urgent = old != threat && old.max(threat) >= Threat::Four;
                self.urgent |= u32::from(is_urgent) << place_and_side;
            }
        }
    }
}

/// The other empty places of the middle's window that no enemy stone or wall parts from it.
fn reached(line: View) -> u32 {
    let window = line.shifted(REACH);
    let above = (window.open >> (REACH + 1)).trailing_ones().min(REACH);
    let below = (window.open << (32 - REACH)).leading_ones();
    let stretch = ((1 << (above + below + 1)) - 1) << (REACH - below);
    stretch & window.empty() & !View::CENTRE
}
