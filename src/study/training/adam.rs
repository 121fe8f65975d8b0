//! The Adam optimiser, and its schedule of learning rates.

use rand::{Rng, RngExt};

/// With decoupled weight decay (AdamW).
pub(crate) struct Adam {
    /// Added to by the caller, and used up by each step.
    pub gradient: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    decay: f32,
}

impl Adam {
    pub fn new(weights: usize, decay: f32) -> Adam {
        Adam {
            gradient: vec![0.0; weights],
            means: vec![0.0; weights],
            squares: vec![0.0; weights],
            decay,
        }
    }

    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], rate: f32) {
        let state = self
            .gradient
            .iter_mut()
            .zip(self.means.iter_mut().zip(&mut self.squares));
        for (weight, (gradient, (mean, square))) in weights.iter_mut().zip(state) {
            // The tiny terms keep idle weights away from subnormal numbers, which are very slow.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.999 * *square + 0.001 * *gradient * *gradient + 1e-20;
            *weight -= rate * (*mean / (square.sqrt() + 1e-3) + self.decay * *weight);
            *gradient = 0.0;
        }
    }
}

/// Rises at first, since Adam's averages start at zero, and then falls to nothing.
pub(crate) fn rate(peak: f32, step: usize, steps: usize) -> f32 {
    peak * (step as f32 / 500.0).min(1.0) * (1.0 - step as f32 / steps as f32)
}

pub(crate) fn random_weights(count: usize, spread: f32, random: &mut impl Rng) -> Vec<f32> {
    (0..count)
        .map(|_| random.random_range(-spread..spread))
        .collect()
}
