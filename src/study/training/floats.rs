//! Arithmetic on short lists of floats, in an order that is the same on every processor.

use std::ops::{Deref, DerefMut};

use crate::search::network::layout::Layer;

/// Floats that start on a cache line, so that no vector of them lies across two.
pub(super) struct Aligned {
    room: Vec<f32>,
    start: usize,
}

impl Aligned {
    const LINE_BYTES: usize = 64;

    pub fn zeros(count: usize) -> Aligned {
        let mut room = vec![0.0; count + Aligned::LINE_BYTES];
        let start = room.as_ptr().align_offset(Aligned::LINE_BYTES) % Aligned::LINE_BYTES;
        room.truncate(start + count);
        Aligned { room, start }
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.room[self.start..]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.room[self.start..]
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], parts: &[f32; N], factor: f32) {
    // A copy shows the compiler that the two do not overlap.
    let mut new = *sums;
    for (sum, part) in new.iter_mut().zip(parts) {
        *sum += factor * part;
    }
    *sums = new;
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], parts: &[f32; N]) {
    add_scaled(sums, parts, 1.0);
}

#[inline(always)]
pub(super) fn products<const N: usize>(left: &[f32; N], right: &[f32; N]) -> [f32; N] {
    let mut products = *left;
    for (product, factor) in products.iter_mut().zip(right) {
        *product *= factor;
    }
    products
}

/// Adds in an order that vector instructions can follow.
#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const LANES: usize = 8;
    if N < LANES {
        return products(left, right).iter().sum();
    }
    let mut sums = [0.0; LANES];
    for (left, right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
        add(&mut sums, &products(left, right));
    }
    // Seeing through to the last sum, the compiler would use two lanes of the eight.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(sums);
    ((a + e) + (b + f)) + ((c + g) + (d + h))
}

/// A layer's outputs, none of them below `floor`.
#[inline(always)]
pub(super) fn apply<const N: usize>(
    weights: &[f32],
    layer: Layer,
    inputs: &[f32],
    floor: f32,
) -> [f32; N] {
    let mut outputs = layer.biases.of(weights)[0];
    for (row, &input) in layer.weights.of(weights).iter().zip(inputs) {
        add_scaled(&mut outputs, row, input);
    }
    for output in &mut outputs {
        *output = output.max(floor);
    }
    outputs
}

/// Adds a layer's gradient, and the slope in each of its inputs.
#[inline(always)]
pub(super) fn retrace<const N: usize>(
    weights: &[f32],
    gradient: &mut [f32],
    layer: Layer,
    inputs: &[f32],
    slopes: &[f32; N],
    input_slopes: &mut [f32],
) {
    add(&mut layer.biases.of_mut(gradient)[0], slopes);
    let rows = layer.weights.of(weights);
    let sums = layer.weights.of_mut(gradient);
    for (place, &input) in inputs.iter().enumerate() {
        // A unit that is exactly 0 is idle, and passes no slope on.
        if input != 0.0 {
            add_scaled(&mut sums[place], slopes, input);
            input_slopes[place] += dot(&rows[place], slopes);
        }
    }
}
