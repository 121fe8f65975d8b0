use super::layout::{Span, WEIGHT_ONE};
use crate::vector::Products;

/// A fully connected layer, with the weights of two inputs side by side, as the instructions take
/// them. `OUTPUTS` is a multiple of 16.
pub(super) struct Layer<const OUTPUTS: usize> {
    pairs: Vec<[[i16; 2]; OUTPUTS]>,
    biases: [i32; OUTPUTS],
}

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    pub fn new(weights: &[i16], span: Span) -> Self {
        let rows = weights[span.weights()].as_chunks::<OUTPUTS>().0;
        let pair = |[first, second]: &[[i16; OUTPUTS]; 2]| {
            std::array::from_fn(|output| [first[output], second[output]])
        };
        let biases = &weights[span.biases()];
        Layer {
            pairs: rows.as_chunks().0.iter().map(pair).collect(),
            biases: std::array::from_fn(|output| i32::from(biases[output]) * WEIGHT_ONE),
        }
    }

    /// The outputs, none of them below `floor`.
    #[inline(always)]
    pub fn apply(&self, inputs: &[i16], floor: i16, products: impl Products) -> [i16; OUTPUTS] {
        let mut sums = self.biases;
        for (&pair, weights) in inputs.as_chunks().0.iter().zip(&self.pairs) {
            for (sums, weights) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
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
