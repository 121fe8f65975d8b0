//! The network's sizes, its fixed-point units, and where each part lies among one role's weights.

use std::ops::Range;

use super::shapes::{EDGE_CLASSES, ROWS};

/// A point's sums. The first half speaks of one player and the second of the other.
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HALF: usize = CHANNELS / 2;
/// A line's sums, in two halves too. They come from the first channels of each half of a point's.
pub(crate) const LINE_CHANNELS: usize = 16;
pub(crate) const LINE_HALF: usize = LINE_CHANNELS / 2;
/// A point's channels, then a line's.
pub(crate) const FEATURES: usize = CHANNELS + LINE_CHANNELS;
pub(crate) const FIRST_UNITS: usize = 64;
pub(crate) const SECOND_UNITS: usize = 32;

/// The integer for 1 in sums, biases and the layers' inputs.
pub(crate) const ONE: i32 = 512;
/// The integer for 1 in the layers' weights and in the gates.
pub(crate) const WEIGHT_ONE: i32 = 1024;
/// A whole board's total is divided by this, to fit 16 bits.
pub(crate) const POOLING: i16 = 8;
/// Where sums are clipped.
pub(crate) const CEILING: i16 = 127 * POOLING;
/// What a line's sums start from. It is below 0, so that one point alone may count for nothing.
pub(crate) const LINE_START: i16 = -64;

#[inline(always)]
pub(crate) fn joined<T: Copy + Default>(
    of_point: &[T; CHANNELS],
    of_line: &[T; LINE_CHANNELS],
) -> [T; FEATURES] {
    let mut features = [T::default(); FEATURES];
    features[..CHANNELS].copy_from_slice(of_point);
    features[CHANNELS..].copy_from_slice(of_line);
    features
}

/// Some rows of weights, all of one width.
#[derive(Clone, Copy)]
pub(crate) struct Matrix {
    start: usize,
    pub rows: usize,
    pub width: usize,
}

impl Matrix {
    const fn then(self, rows: usize, width: usize) -> Matrix {
        Matrix {
            start: self.range().end,
            rows,
            width,
        }
    }

    /// A fully connected layer: a row for each input, then one of biases.
    const fn then_layer(self, inputs: usize, outputs: usize) -> Layer {
        let weights = self.then(inputs, outputs);
        Layer {
            weights,
            biases: weights.then(1, outputs),
        }
    }

    pub const fn range(self) -> Range<usize> {
        self.start..self.start + self.rows * self.width
    }

    /// `WIDTH` must be the matrix's own.
    #[inline(always)]
    pub fn of<T, const WIDTH: usize>(self, weights: &[T]) -> &[[T; WIDTH]] {
        debug_assert_eq!(WIDTH, self.width);
        weights[self.range()].as_chunks().0
    }

    #[inline(always)]
    pub fn of_mut<T, const WIDTH: usize>(self, weights: &mut [T]) -> &mut [[T; WIDTH]] {
        debug_assert_eq!(WIDTH, self.width);
        weights[self.range()].as_chunks_mut().0
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub weights: Matrix,
    pub biases: Matrix,
}

/// What a shape adds to its point, with the half for the shape's owner first.
pub(crate) const EMBEDDING: Matrix = Matrix {
    start: 0,
    rows: ROWS,
    width: CHANNELS,
};
/// What the player's own half of a point's sums starts from, and more by its distance from the edges.
pub(crate) const START: Matrix = EMBEDDING.then(1, HALF);
pub(crate) const EDGES: Matrix = START.then(EDGE_CLASSES, HALF);
/// A shape's gates: how much of its point's sums goes to its line, and how much of the line's sums
/// comes back.
pub(crate) const SENDING: Matrix = EDGES.then(ROWS, LINE_CHANNELS);
pub(crate) const RECEIVING: Matrix = SENDING.then(ROWS, LINE_CHANNELS);
pub(crate) const FIRST: Layer = RECEIVING.then_layer(FEATURES, FIRST_UNITS);
pub(crate) const SECOND: Layer = FIRST.biases.then_layer(FIRST_UNITS, SECOND_UNITS);
pub(crate) const RANKING: Layer = SECOND.biases.then_layer(FIRST_UNITS, FEATURES);
pub(crate) const VALUE: Layer = RANKING.biases.then_layer(SECOND_UNITS, 1);
pub(crate) const LAYERS: [Layer; 4] = [FIRST, SECOND, RANKING, VALUE];
/// Rounded up, so that every role's rows lie alike in the processor's cache lines.
pub(crate) const WEIGHTS: usize = VALUE.biases.range().end.next_multiple_of(32);
