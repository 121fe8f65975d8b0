//! Where each part lies in one role's weights, for the file, for use and for training.

use std::ops::Range;

use super::shapes::ROWS;

/// A point's sums. The first half speaks of one player and the second of the other.
pub(crate) const CHANNELS: usize = 64;
pub(crate) const HALF: usize = CHANNELS / 2;
pub(crate) const HIDDEN: usize = 32;

/// The integer for 1 in sums, biases and the layers' inputs.
pub(crate) const ONE: i32 = 512;
/// The integer for 1 in the layers' weights.
pub(crate) const WEIGHT_ONE: i32 = 1024;
/// A whole board's total is divided by this, to fit 16 bits.
pub(crate) const POOLING: i16 = 8;
/// Where a point's sums are clipped.
pub(crate) const CEILING: i16 = 127 * POOLING;

/// A fully connected layer: a row of weights for each input, then the biases.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Span {
    const fn new(start: usize, inputs: usize, outputs: usize) -> Span {
        Span {
            start,
            inputs,
            outputs,
        }
    }

    pub const fn weights(self) -> Range<usize> {
        self.start..self.start + self.inputs * self.outputs
    }

    pub const fn biases(self) -> Range<usize> {
        self.weights().end..self.weights().end + self.outputs
    }
}

/// A row for each shape, with the half for the shape's owner first.
pub(crate) const EMBEDDING: Range<usize> = 0..ROWS * CHANNELS;
/// What the player's own half of a point's sums starts from.
pub(crate) const START: Range<usize> = EMBEDDING.end..EMBEDDING.end + HALF;
pub(crate) const FIRST: Span = Span::new(START.end, CHANNELS, HIDDEN);
pub(crate) const SECOND: Span = Span::new(FIRST.biases().end, HIDDEN, HIDDEN);
pub(crate) const RANKING: Span = Span::new(SECOND.biases().end, HIDDEN, CHANNELS);
pub(crate) const VALUE: Span = Span::new(RANKING.biases().end, HIDDEN, 1);
pub(crate) const LAYERS: [Span; 4] = [FIRST, SECOND, RANKING, VALUE];
pub(crate) const WEIGHTS: usize = VALUE.biases().end;
