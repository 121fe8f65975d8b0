//! A fully connected layer in integers.

use super::layout::{Layer, WEIGHT_ONE};
use crate::search::vector::Products;

/// It has the weights of two inputs side by side, as the instructions take them. `OUTPUTS` is a
/// multiple of 16.
pub(super) struct Dense<const OUTPUTS: usize> {
    pairs: Vec<Pairs<OUTPUTS>>,
    biases: [i32; OUTPUTS],
}

#[repr(align(64))]
struct Pairs<const OUTPUTS: usize>([[i16; 2]; OUTPUTS]);

impl<const OUTPUTS: usize> Dense<OUTPUTS> {
    /// `input` and `output` give the place among the weights of each input and each output.
    pub fn new(
        weights: &[i16],
        layer: Layer,
        input: impl Fn(usize) -> usize,
        output: impl Fn(usize) -> usize,
    ) -> Self {
        let outputs: [usize; OUTPUTS] = std::array::from_fn(output);
        let rows = layer.weights.of::<_, OUTPUTS>(weights);
        let pair = |first: usize| {
            let pair = [&rows[input(first)], &rows[input(first + 1)]];
            Pairs(outputs.map(|output| [pair[0][output], pair[1][output]]))
        };
        let biases = layer.biases.of::<_, OUTPUTS>(weights)[0];
        Dense {
            pairs: (0..rows.len()).step_by(2).map(pair).collect(),
            biases: outputs.map(|output| i32::from(biases[output]) * WEIGHT_ONE),
        }
    }

    /// The outputs, none of them below `floor`.
    #[inline(always)]
    pub fn apply(&self, inputs: &[i16], floor: i16, products: impl Products) -> [i16; OUTPUTS] {
        let mut sums = self.biases;
        for (&pair, weights) in inputs.as_chunks().0.iter().zip(&self.pairs) {
            for (sums, weights) in sums
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(weights.0.as_chunks().0)
            {
                products.add_pair_products(sums, pair, weights);
            }
        }
        let mut outputs = [0; OUTPUTS];
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output = (sum >> WEIGHT_ONE.ilog2()).clamp(floor.into(), i16::MAX.into()) as i16;
        }
        outputs
    }
}
