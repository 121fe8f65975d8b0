//! What a stone changes along one line, remembered by the stones around it.
//!
//! A stone changes the windows of ten points on each line, but the values of only a few. Each
//! player's share of those changes depends only on the stretch between the nearest enemy stones.
//! Few such stretches occur, so their changes are worked out once and stay in the CPU's cache.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Radius;
use crate::game::{ByColor, Color, Line, REACH, Rule, View};
use crate::search::evaluation::Tables;
use crate::search::vector::{LINE_SLOTS, Lane, Star};

/// The points that a stone affects on a line, as steps from it. Masks below follow this order.
pub(super) const STEPS: [i32; 10] = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, align(64))]
pub(super) struct Effect<L> {
    pub owner_gains: [L; LINE_SLOTS],
    pub opponent_gains: [L; LINE_SLOTS],
    pub hazards: [i8; LINE_SLOTS],
    /// The steps at which anything may change.
    pub touched: u16,
    /// The steps at which the gain of the stone's opponent may change.
    pub replies: u16,
    /// The steps that become or cease to be wins for the stone's owner.
    pub wins: u16,
}

impl<L: Lane> Effect<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn none() -> Self {
        Effect {
            owner_gains: [L::default(); LINE_SLOTS],
            opponent_gains: [L::default(); LINE_SLOTS],
            hazards: [0; LINE_SLOTS],
            touched: 0,
            replies: 0,
            wins: 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plus(&self, other: &Self) -> Self {
        let mut sum = *self;
        for slot in 0..LINE_SLOTS {
            sum.owner_gains[slot] = sum.owner_gains[slot].plus(other.owner_gains[slot]);
        }
        for slot in 0..LINE_SLOTS {
            sum.opponent_gains[slot] = sum.opponent_gains[slot].plus(other.opponent_gains[slot]);
        }
        for slot in 0..LINE_SLOTS {
            sum.hazards[slot] = sum.hazards[slot].wrapping_add(other.hazards[slot]);
        }
        sum.touched |= other.touched;
        sum.replies |= other.replies;
        sum.wins |= other.wins;
        sum
    }

    /// What a stone of `owner` in the middle of `before` changes in the windows of `viewer`.
    fn seen_by(viewer: Color, before: View, owner: Color, tables: &Tables) -> Self {
        let stone = 1 << Line::MARGIN;
        let after = if viewer == owner {
            before.with(stone)
        } else {
            before.blocked(stone)
        };
        let mut effect = Effect::none();
        for (slot, step) in STEPS.into_iter().enumerate() {
            let shift = (REACH as i32 + step) as u32;
            if before.shifted(shift).empty() & View::CENTRE == 0 {
                continue;
            }
            let old = tables.value(before.shifted(shift), viewer);
            let new = tables.value(after.shifted(shift), viewer);
            let built = new.built - old.built;
            let spoiled = new.spoiled - old.spoiled;
            let (owner_gain, opponent_gain) = if viewer == owner {
                (built, spoiled)
            } else {
                (spoiled, built)
            };
            let hazard = new.hazard - old.hazard;
            effect.owner_gains[slot] = L::wrap(owner_gain);
            effect.opponent_gains[slot] = L::wrap(opponent_gain);
            effect.hazards[slot] = hazard;
            effect.touched |= u16::from(built != 0 || spoiled != 0 || hazard != 0) << slot;
            effect.replies |= u16::from(opponent_gain != 0) << slot;
            effect.wins |= u16::from(viewer == owner && old.wins != new.wins) << slot;
        }
        effect
    }
}

/// A gain is a sum over patterns of at most six points, or runs with room, so what a stone does to
/// it depends on no point further away than this. Renju's threes are no such sum.
const LOCAL: u32 = REACH + 1;
const SLOT_BITS: u32 = 16;
const SLOTS: usize = 1 << SLOT_BITS;
/// The bits of a stretch's points.
const STRETCH_BITS: u32 = 2 * Line::MARGIN + 1;
const NUMBER_BITS: u32 = 16;
const WHOLE_LINE_BITS: u32 = 12;
const WHOLE_LINES: usize = 1 << WHOLE_LINE_BITS;

/// Both players' shares added up, by the whole line. Far from the stones most lines are alike, and
/// one look here is then quicker than two among the shares.
struct WholeLines<L> {
    keys: [u64; WHOLE_LINES],
    effects: Vec<Effect<L>>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn slot_of(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
}

/// The effects met lately.
pub(super) struct Effects<L> {
    /// A key, above the number of its share. It holds the whole stretch, so a hit is never wrong.
    slots: Box<[u64; SLOTS]>,
    /// Players' shares of effects. Most stretches have one of a few.
    shares: Vec<Effect<L>>,
    numbers: FxHashMap<Effect<L>, u16>,
    /// For each colour as MAX and as the viewer, a number that equal window values share.
    viewers: ByColor<ByColor<u64>>,
    /// Only where every empty point is a move.
    whole_lines: Option<Box<WholeLines<L>>>,
    has_fouls: bool,
    /// Whether anything that lies beyond an enemy stone can matter.
    sees_past_stones: bool,
}

impl<L: Lane> Effects<L> {
    /// `tables` are for each colour as MAX.
    pub fn new(rule: Rule, radius: Radius, tables: &ByColor<Arc<Tables>>) -> Self {
        let viewer = |max: Color, color: Color| {
            let is_mirrored = tables[max].windows(color) == tables[!max].windows(!color);
            let max_counts = !is_mirrored && max == Color::White;
            u64::from(color == max) << 1 | u64::from(max_counts) << 2
        };
        Effects {
            shares: Vec::new(),
            numbers: FxHashMap::default(),
            slots: vec![0; SLOTS]
                .into_boxed_slice()
                .try_into()
                .unwrap_or_else(|_| unreachable!("the length is right")),
            viewers: ByColor::from_fn(|max| ByColor::from_fn(|color| viewer(max, color))),
            whole_lines: match radius {
                Radius::All => Some(Box::new(WholeLines {
                    keys: [0; WHOLE_LINES],
                    effects: vec![Effect::none(); WHOLE_LINES],
                })),
                Radius::Steps(_) => None,
            },
            has_fouls: rule == Rule::Renju,
            sees_past_stones: rule == Rule::Capture
                || tables[Color::Black].scorer.sees_past_stones(),
        }
    }

    /// The effects of `owner`'s stone on the empty middle point of four lines.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(
        &mut self,
        lines: [Line; 4],
        owner: Color,
        tables: &Tables,
        max: Color,
    ) -> [Effect<L>; 4] {
        if self.whole_lines.is_some() {
            return [
                self.on_whole_line(lines[0], owner, tables, max),
                self.on_whole_line(lines[1], owner, tables, max),
                self.on_whole_line(lines[2], owner, tables, max),
                self.on_whole_line(lines[3], owner, tables, max),
            ];
        }
        [
            self.on_line(lines[0], owner, tables, max),
            self.on_line(lines[1], owner, tables, max),
            self.on_line(lines[2], owner, tables, max),
            self.on_line(lines[3], owner, tables, max),
        ]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn on_whole_line(
        &mut self,
        line: Line,
        owner: Color,
        tables: &Tables,
        max: Color,
    ) -> Effect<L> {
        // A stretch leaves these bits clear, and its empty middle makes no key 0.
        let key = line.bits() | (owner as u64) << 30 | (max as u64) << 31;
        let slot = slot_of(key, WHOLE_LINE_BITS);
        match &self.whole_lines {
            Some(known) if known.keys[slot] == key => known.effects[slot],
            _ => self.learn_whole_line(key, line, owner, tables, max),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn_whole_line(
        &mut self,
        key: u64,
        line: Line,
        owner: Color,
        tables: &Tables,
        max: Color,
    ) -> Effect<L> {
        let effect = self.on_line(line, owner, tables, max);
        if let Some(known) = &mut self.whole_lines {
            let slot = slot_of(key, WHOLE_LINE_BITS);
            known.keys[slot] = key;
            known.effects[slot] = effect;
        }
        effect
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn on_line(&mut self, line: Line, owner: Color, tables: &Tables, max: Color) -> Effect<L> {
        let [black, white] = if self.sees_past_stones {
            [line.view(Color::Black), line.view(Color::White)]
        } else {
            line.middle_stretches()
        };
        let may_hold_three =
            self.has_fouls && black.own.count_ones() + u32::from(owner == Color::Black) >= 2;
        let black = black.walled_beyond(if may_hold_three { Line::MARGIN } else { LOCAL });
        let white = white.walled_beyond(LOCAL);
        let for_black = *self.share(Color::Black, black, owner, tables, max);
        for_black.plus(self.share(Color::White, white, owner, tables, max))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn share(
        &mut self,
        viewer: Color,
        view: View,
        owner: Color,
        tables: &Tables,
        max: Color,
    ) -> &Effect<L> {
        let players = self.viewers[max][viewer] | u64::from(viewer == owner);
        let key =
            (players << STRETCH_BITS | u64::from(view.own)) << STRETCH_BITS | u64::from(view.open);
        let slot = slot_of(key, SLOT_BITS);
        if self.slots[slot] >> NUMBER_BITS != key {
            let number = self.work_out(viewer, view, owner, tables);
            self.slots[slot] = key << NUMBER_BITS | u64::from(number);
        }
        &self.shares[usize::from(self.slots[slot] as u16)]
    }

    /// Returns the share's number.
    #[cold]
    #[inline(never)]
    fn work_out(&mut self, viewer: Color, view: View, owner: Color, tables: &Tables) -> u16 {
        if self.shares.len() == 1 << NUMBER_BITS {
            self.slots.fill(0);
            self.shares.clear();
            self.numbers.clear();
        }
        let share = Effect::seen_by(viewer, view, owner, tables);
        *self.numbers.entry(share).or_insert_with(|| {
            self.shares.push(share);
            (self.shares.len() - 1) as u16
        })
    }
}

/// One kind of change from four effects.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn star<L, K>(
    effects: &[Effect<L>; 4],
    pick: impl Fn(&Effect<L>) -> [K; LINE_SLOTS],
) -> Star<K> {
    [
        pick(&effects[0]),
        pick(&effects[1]),
        pick(&effects[2]),
        pick(&effects[3]),
    ]
}

/// Visits the `(direction, slot)` of every bit that `mask` picks from four effects, in one loop.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn for_each_change<L>(
    effects: &[Effect<L>; 4],
    mask: impl Fn(&Effect<L>) -> u16,
    mut visit: impl FnMut(usize, usize),
) {
    let mut changes = (0..4).fold(0, |all, direction| {
        all | u64::from(mask(&effects[direction])) << (LINE_SLOTS * direction)
    });
    while changes != 0 {
        let bit = changes.trailing_zeros() as usize;
        visit(bit / LINE_SLOTS % 4, bit % LINE_SLOTS);
        changes &= changes - 1;
    }
}
