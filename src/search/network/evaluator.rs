//! The network at work. It keeps the sums of the last board, and redoes only the lines that differ.

use std::sync::Arc;

use super::layout::{
    CEILING, CHANNELS, FIRST_UNITS, LINE_CHANNELS, LINE_START, ONE, POOLING, WEIGHT_ONE, joined,
};
use super::shapes::{EDGE_CLASSES, LineShapes, edge_class};
use super::side::{Gates, Side, owner_and_place};
use super::{Network, ShapeCache, Track, tracks};
use crate::game::{Board, ByColor, Color, Line, Point, Size, Variant};
use crate::search::vector::{InstructionSet, Products, with_products};

/// One unit of log-odds, in values and in ranks.
pub(crate) const UNIT: i32 = 256;

/// What is kept of a point.
#[derive(Clone, Copy)]
#[repr(C)]
struct Site {
    sums: [i16; CHANNELS],
    /// By direction: those of both players' shapes, added.
    gates: [Gates; 4],
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct LineSums([i16; LINE_CHANNELS]);

pub(crate) struct Evaluator {
    pub instructions: InstructionSet,
    sides: ByColor<Arc<Side>>,
    cache: ShapeCache,
    tracks: &'static [Track; Board::LINES],
    lines: [Line; Board::LINES],
    shapes: Vec<LineShapes>,
    /// By a point's index on the largest board.
    sites: Vec<Site>,
    /// The four lines of each point.
    crossings: Vec<[u8; 4]>,
    line_sums: Box<[LineSums; Board::LINES]>,
    /// The clipped sums of all points, less those of an empty board.
    total: [i32; CHANNELS],
}

impl Evaluator {
    /// The variant must be one of five in a row.
    pub fn new(network: &Network, variant: Variant) -> Evaluator {
        let sides = ByColor::from_fn(|color| network.side(variant, color));
        let site_of_class = |class: usize| {
            let start = |channel: usize| {
                let (owner, place) = owner_and_place(channel);
                sides[owner].starts[class][place]
            };
            Site {
                sums: std::array::from_fn(start),
                gates: Default::default(),
            }
        };
        let by_class: [Site; EDGE_CLASSES] = std::array::from_fn(site_of_class);
        let site = |point: Point| by_class[edge_class(point, variant.size)];
        let crossing = |point: Point| Board::seats(point).map(|seat| seat.line);
        Evaluator {
            instructions: InstructionSet::fastest(),
            sides,
            cache: ShapeCache::new(variant),
            tracks: tracks(),
            lines: [Line::default(); Board::LINES],
            shapes: vec![LineShapes::default(); Board::LINES],
            sites: Size::LARGEST.points().map(site).collect(),
            crossings: Size::LARGEST.points().map(crossing).collect(),
            line_sums: Box::new([LineSums([LINE_START; LINE_CHANNELS]); Board::LINES]),
            total: [0; CHANNELS],
        }
    }

    /// The log-odds that the player to move wins, with a draw as half a win.
    pub fn value(&mut self, board: &Board, turn: Color) -> i32 {
        with_products!(self.instructions, |products| {
            let hidden = self.hidden(board, turn, products);
            let side = &self.sides[turn];
            let last = side.second.apply(&hidden, 0, products);
            dot(&last, &side.value).wrapping_add(side.value_bias) / (ONE * WEIGHT_ONE / UNIT)
        })
    }

    /// Tells `visit` the rank of each point: the logarithm of its odds of being the best move, plus
    /// a number that all of them share.
    pub fn rank(
        &mut self,
        board: &Board,
        turn: Color,
        points: impl Iterator<Item = usize>,
        mut visit: impl FnMut(usize, i32),
    ) {
        with_products!(self.instructions, |products| {
            let hidden = self.hidden(board, turn, products);
            let weights = self.sides[turn].ranking.apply(&hidden, i16::MIN, products);
            for point in points {
                let site = &self.sites[point];
                let mut received = [0; LINE_CHANNELS];
                for (gates, line) in site.gates.iter().zip(self.crossings[point]) {
                    let sums = clipped(&self.line_sums[usize::from(line) % Board::LINES].0);
                    received = added(&received, &gated(&sums, &gates.receiving, products));
                }
                let features = joined(&clipped(&site.sums), &received);
                visit(point, dot(&features, &weights) / (ONE * ONE / UNIT));
            }
        })
    }

    #[inline(always)]
    fn hidden(
        &mut self,
        board: &Board,
        turn: Color,
        products: impl Products,
    ) -> [i16; FIRST_UNITS] {
        self.follow(board, products);
        // Saturating sums of numbers that are not negative come out the same in any order.
        let mut of_lines = [POOLING / 2; LINE_CHANNELS];
        for sums in self.line_sums.iter() {
            for (total, sum) in of_lines.iter_mut().zip(clipped(&sums.0)) {
                *total = total.saturating_add(sum);
            }
        }
        for total in &mut of_lines {
            *total >>= POOLING.ilog2();
        }
        let mut of_points = [0; CHANNELS];
        for (input, &total) in of_points.iter_mut().zip(&self.total) {
            let pooled = (total + i32::from(POOLING / 2)) >> POOLING.ilog2();
            *input = pooled.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        let inputs = joined(&of_points, &of_lines);
        self.sides[turn].first.apply(&inputs, 0, products)
    }

    #[inline(always)]
    fn follow(&mut self, board: &Board, products: impl Products) {
        const WORD: usize = u64::BITS as usize;
        for first in (0..Board::LINES).step_by(WORD) {
            let lines = &board.lines()[first..first + WORD];
            let mut changed = differences(lines, &self.lines[first..first + WORD]);
            while changed != 0 {
                let place = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                self.follow_line(first + place, lines[place], products);
            }
        }
    }

    #[inline(always)]
    fn follow_line(&mut self, index: usize, line: Line, products: impl Products) {
        let track = &self.tracks[index];
        let new = self.cache.of(line);
        let old = &mut self.shapes[index];
        let black = &self.sides[Color::Black].rows[track.first_row.into()..];
        let white = &self.sides[Color::White].rows[track.first_row.into()..];
        // The change along one line fits 16 bits.
        let mut change = [0i16; CHANNELS];
        let mut changed = differences(new, old);
        while changed != 0 {
            let place = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            let gone = [
                &black[usize::from(old[place][0])],
                &white[usize::from(old[place][1])],
            ];
            let come = [
                &black[usize::from(new[place][0])],
                &white[usize::from(new[place][1])],
            ];
            let point = usize::from(track.points[place]);
            let site = &mut self.sites[point];

            let before = sent(&site.sums);
            let mut sums = site.sums;
            for channel in 0..CHANNELS {
                let gone = gone[0].sums[channel].wrapping_add(gone[1].sums[channel]);
                let come = come[0].sums[channel].wrapping_add(come[1].sums[channel]);
                let sum = sums[channel].wrapping_sub(gone).wrapping_add(come);
                change[channel] = change[channel].wrapping_add(clip(sum) - clip(sums[channel]));
                sums[channel] = sum;
            }
            site.sums = sums;
            let after = sent(&site.sums);

            let mut messages = [[0; LINE_CHANNELS]; 4];
            for (message, gates) in messages.iter_mut().zip(&site.gates) {
                *message = gated(&before, &gates.sending, products);
            }
            site.gates[usize::from(track.direction) % 4] = Gates {
                sending: added(&come[0].gates.sending, &come[1].gates.sending),
                receiving: added(&come[0].gates.receiving, &come[1].gates.receiving),
            };
            for (direction, line) in self.crossings[point].into_iter().enumerate() {
                let message = gated(&after, &site.gates[direction].sending, products);
                let sums = &mut self.line_sums[usize::from(line) % Board::LINES].0;
                *sums = added(sums, &less(&message, &messages[direction]));
            }
        }
        for (total, change) in self.total.iter_mut().zip(change) {
            *total = total.wrapping_add(change.into());
        }
        *old = *new;
        self.lines[index] = line;
    }
}

/// What a point sends to its lines.
#[inline(always)]
fn sent(sums: &[i16; CHANNELS]) -> [i16; LINE_CHANNELS] {
    clipped(&sums.as_chunks().0[0])
}

/// Clipped sums, each times its gate.
#[inline(always)]
fn gated(
    sums: &[i16; LINE_CHANNELS],
    gates: &[i16; LINE_CHANNELS],
    products: impl Products,
) -> [i16; LINE_CHANNELS] {
    let as_fraction = |sum: i16, _| sum << (i16::BITS - 1 - WEIGHT_ONE.ilog2());
    products.fraction_products(&zipped(sums, sums, as_fraction), gates)
}

#[inline(always)]
fn zipped<const N: usize>(
    left: &[i16; N],
    right: &[i16; N],
    combine: impl Fn(i16, i16) -> i16,
) -> [i16; N] {
    let mut results = [0; N];
    for place in 0..N {
        results[place] = combine(left[place], right[place]);
    }
    results
}

#[inline(always)]
fn added<const N: usize>(left: &[i16; N], right: &[i16; N]) -> [i16; N] {
    zipped(left, right, i16::wrapping_add)
}

#[inline(always)]
fn less<const N: usize>(left: &[i16; N], right: &[i16; N]) -> [i16; N] {
    zipped(left, right, i16::wrapping_sub)
}

#[inline(always)]
fn clipped<const N: usize>(sums: &[i16; N]) -> [i16; N] {
    zipped(sums, sums, |sum, _| clip(sum))
}

#[inline(always)]
fn clip(sum: i16) -> i16 {
    sum.clamp(0, CEILING)
}

#[inline(always)]
fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    let mut sum = 0i32;
    for (&left, &right) in left.iter().zip(right) {
        sum = sum.wrapping_add(i32::from(left) * i32::from(right));
    }
    sum
}

/// A bit for each place at which two lists of at most 64 differ.
#[inline(always)]
fn differences<T: PartialEq>(left: &[T], right: &[T]) -> u64 {
    let mut bits = 0;
    for (place, (left, right)) in left.iter().zip(right).enumerate() {
        bits |= u64::from(left != right) << place;
    }
    bits
}
