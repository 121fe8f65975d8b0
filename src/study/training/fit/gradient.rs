//! The gradient of the win model's heads.

use rand::Rng;

use crate::analysis::win_chance::{Layer, logistic};
use crate::study::training::random_weights;

pub(super) fn random_layer(inputs: usize, random: &mut impl Rng) -> Layer {
    Layer {
        weights: random_weights((inputs + 2) * Layer::UNITS, 0.2, random),
    }
}

/// Adds the gradient of one row's log loss.
pub(super) fn learn<const N: usize>(
    layer: &Layer,
    inputs: &[f32; N],
    has_won: bool,
    gradient: &mut [f32],
) {
    let error = logistic(layer.output(inputs).into()) as f32 - f32::from(has_won);
    let units = layer.units(inputs);
    let rows = gradient.as_chunks_mut::<{ Layer::UNITS }>().0;
    let slopes: [f32; Layer::UNITS] = std::array::from_fn(|unit| {
        if unit == 0 || units[unit] > 0.0 {
            error * layer.output_weights()[unit]
        } else {
            0.0
        }
    });
    for (row, input) in rows.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        for (sum, slope) in row.iter_mut().zip(slopes) {
            *sum += slope * input;
        }
    }
    for (sum, unit) in rows[N + 1].iter_mut().zip(units) {
        *sum += error * unit;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let layer = random_layer(3, &mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let inputs = [1.5, -2.0, 0.7];
        let mut gradient = vec![0.0; layer.weights.len()];
        learn(&layer, &inputs, true, &mut gradient);
        let loss = |layer: &Layer| -logistic(layer.output(&inputs).into()).ln();
        for (place, slope) in gradient.into_iter().enumerate() {
            let mut nudged = layer.clone();
            nudged.weights[place] += 1e-3;
            assert!(((loss(&nudged) - loss(&layer)) / 1e-3 - f64::from(slope)).abs() < 2e-3);
        }
    }
}
