//! The multiplication that a network's layers are made of.

use super::Portable;

pub(crate) trait Products: Copy {
    /// Runs `work`, compiled for this instruction set as far as it is inlined.
    fn compiled<R>(self, work: impl FnOnce() -> R) -> R;

    /// Adds to each sum the two inputs times its own two weights. Sums wrap around.
    fn add_pair_products(self, sums: &mut [i32; 16], pair: [i16; 2], weights: &[[i16; 2]; 16]);

    /// Each number times its fraction, rounded. A fraction counts 32,768ths, and is not negative.
    fn fraction_products(self, fractions: &[i16; 16], numbers: &[i16; 16]) -> [i16; 16];
}

impl Products for Portable {
    #[inline(always)]
    fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add_pair_products(self, sums: &mut [i32; 16], pair: [i16; 2], weights: &[[i16; 2]; 16]) {
        for (sum, weights) in sums.iter_mut().zip(weights) {
            let first = i32::from(pair[0]) * i32::from(weights[0]);
            let second = i32::from(pair[1]) * i32::from(weights[1]);
            *sum = sum.wrapping_add(first.wrapping_add(second));
        }
    }

    #[inline(always)]
    fn fraction_products(self, fractions: &[i16; 16], numbers: &[i16; 16]) -> [i16; 16] {
        let mut products = [0; 16];
        for (product, (&fraction, &number)) in
            products.iter_mut().zip(fractions.iter().zip(numbers))
        {
            *product = ((i32::from(fraction) * i32::from(number) + (1 << 14)) >> 15) as i16;
        }
        products
    }
}

/// Compiles `$work` once for each instruction set, and runs the one for `$set`, with `$products`
/// as its [`Products`]. A closure cannot be generic, so this is a macro.
macro_rules! with_products {
    ($set:expr, |$products:ident| $work:expr) => {{
        use $crate::search::vector::{InstructionSet, Portable, Products};
        match $set {
            InstructionSet::Portable => {
                let $products = Portable;
                $products.compiled(|| $work)
            }
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2($products) => $products.compiled(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512($products) => $products.compiled(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_feature = "simd128")]
            InstructionSet::Simd128($products) => $work,
        }
    }};
}
pub(crate) use with_products;
