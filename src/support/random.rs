//! Random numbers that do not depend on the threads.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub(crate) const USUAL_SEED: u64 = 1;

/// Each numbered piece of work has a stream of its own, so it does not matter which thread does it.
pub(crate) fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    random
}
