//! x86-64 vector instructions, chosen at run time. All of the crate's `unsafe` is here.
//!
//! A token ([`Avx2`], [`Avx512`]) exists only if the processor has its features, which
//! makes the intrinsics sound to call. Every load and store is of a whole chunk of a borrowed
//! array.

use std::arch::x86_64::*;

use super::{Plane, Products, Star, Vectors};
use crate::game::PointSet;

macro_rules! token {
    ($name:ident: $($feature:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $name(());

        impl $name {
            pub fn detect() -> Option<$name> {
                if $(is_x86_feature_detected!($feature))&&* { Some($name(())) } else { None }
            }

            #[inline(always)]
            fn enter<R>(self, work: impl FnOnce() -> R) -> R {
                $(#[target_feature(enable = $feature)])*
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: the token proves that the processor has these features.
                unsafe { with_features(work) }
            }
        }
    };
}
token!(Avx2: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt");
token!(
    Avx512: "avx2" "bmi1" "bmi2" "lzcnt" "popcnt"
    "avx512f" "avx512bw" "avx512vl" "avx512dq" "avx512vpopcntdq" "avx512vbmi"
);

/// Implements [`Vectors`] from the bodies of its operations.
macro_rules! vectors {
    (
        $token:ident,
        $lane:ty,
        |$lanes:ident, $limit:ident| $above:block,
        |$plane:ident, $points:ident| $greatest:block
        $(, |$planes:ident, $stars:ident, $places:ident| $spread:block)?
    ) => {
        impl Vectors<$lane> for $token {
            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                self.enter(work)
            }

            #[inline(always)]
            fn word_above(self, $lanes: &[$lane; 64], $limit: $lane) -> u64 {
                // SAFETY: see the top of the file.
                unsafe { $above }
            }

            #[inline(always)]
            fn greatest<const W: usize>(
                self,
                $plane: &Plane<$lane, W>,
                $points: PointSet<W>,
            ) -> $lane {
                // SAFETY: see the top of the file.
                unsafe { $greatest }
            }

            $(
                const SPREADS: bool = true;

                #[inline(always)]
                fn spread<const W: usize, const N: usize>(
                    self,
                    $planes: [&mut Plane<$lane, W>; N],
                    $stars: [Star<$lane>; N],
                    $places: &Plane<i8, W>,
                ) {
                    // SAFETY: see the top of the file.
                    unsafe { $spread }
                }
            )?
        }
    };
}

macro_rules! load128 {
    ($slice:expr) => {
        _mm_loadu_si128($slice.as_ptr().cast())
    };
}

macro_rules! load256 {
    ($slice:expr) => {
        _mm256_loadu_si256($slice.as_ptr().cast())
    };
}

macro_rules! load512 {
    ($slice:expr) => {
        _mm512_loadu_si512($slice.as_ptr().cast())
    };
}

#[inline(always)]
unsafe fn greatest_of_16(lanes: __m256i) -> i16 {
    // SAFETY: the callers hold a token.
    unsafe {
        let half = _mm_max_epi16(
            _mm256_castsi256_si128(lanes),
            _mm256_extracti128_si256::<1>(lanes),
        );
        // The one horizontal instruction finds an unsigned minimum, so reverse the order for
        // it.
        _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_xor_si128(
            half,
            _mm_set1_epi16(i16::MAX),
        ))) as i16
            ^ i16::MAX
    }
}

#[inline(always)]
unsafe fn greatest_of_32(lanes: __m256i) -> i8 {
    // SAFETY: the callers hold a token.
    unsafe { (greatest_of_16(_mm256_max_epi8(lanes, _mm256_slli_epi16::<8>(lanes))) >> 8) as i8 }
}

vectors!(
    Avx2,
    i8,
    |lanes, limit| {
        let limit = _mm256_set1_epi8(limit);
        let low = _mm256_movemask_epi8(_mm256_cmpgt_epi8(load256!(lanes[..32]), limit)) as u32;
        let high = _mm256_movemask_epi8(_mm256_cmpgt_epi8(load256!(lanes[32..]), limit)) as u32;
        u64::from(low) | u64::from(high) << 32
    },
    |plane, points| {
        const EACH: i64 = 0x0101_0101_0101_0101;
        let spread = _mm256_setr_epi64x(0, EACH, 2 * EACH, 3 * EACH);
        let bits = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
        let mut greatest = _mm256_set1_epi8(i8::MIN);
        for (part, lanes) in plane.0.as_flattened().chunks_exact(32).enumerate() {
            let wanted = _mm256_set1_epi32((points.0[part / 2] >> (part % 2 * 32)) as i32);
            let wanted = _mm256_cmpeq_epi8(
                _mm256_and_si256(_mm256_shuffle_epi8(wanted, spread), bits),
                bits,
            );
            greatest = _mm256_max_epi8(
                greatest,
                _mm256_blendv_epi8(_mm256_set1_epi8(i8::MIN), load256!(lanes), wanted),
            );
        }
        greatest_of_32(greatest)
    }
);

vectors!(
    Avx2,
    i16,
    |lanes, limit| {
        let limit = _mm256_set1_epi16(limit);
        let mut word = 0;
        for (part, lanes) in lanes.chunks_exact(32).enumerate() {
            let low = _mm256_cmpgt_epi16(load256!(lanes[..16]), limit);
            let high = _mm256_cmpgt_epi16(load256!(lanes[16..]), limit);
            let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            word |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * part);
        }
        word
    },
    |plane, points| {
        let bits = load256!(std::array::from_fn::<u16, 16, _>(|place| 1 << place));
        let mut greatest = _mm256_set1_epi16(i16::MIN);
        for (part, lanes) in plane.0.as_flattened().chunks_exact(16).enumerate() {
            let wanted = _mm256_set1_epi16((points.0[part / 4] >> (part % 4 * 16)) as i16);
            let wanted = _mm256_cmpeq_epi16(_mm256_and_si256(wanted, bits), bits);
            greatest = _mm256_max_epi16(
                greatest,
                _mm256_blendv_epi8(_mm256_set1_epi16(i16::MIN), load256!(lanes), wanted),
            );
        }
        greatest_of_16(greatest)
    }
);

vectors!(
    Avx512,
    i8,
    |lanes, limit| { _mm512_cmpgt_epi8_mask(load512!(lanes), _mm512_set1_epi8(limit)) },
    |plane, points| {
        let mut greatest = _mm512_set1_epi8(i8::MIN);
        for (lanes, wanted) in plane.0.iter().zip(points.0) {
            greatest = _mm512_mask_max_epi8(greatest, wanted, greatest, load512!(lanes));
        }
        greatest_of_32(_mm256_max_epi8(
            _mm512_castsi512_si256(greatest),
            _mm512_extracti64x4_epi64::<1>(greatest),
        ))
    },
    |planes, stars, places| {
        for plane in 0..N {
            let star = &stars[plane];
            let low = _mm256_set_m128i(load128!(star[1]), load128!(star[0]));
            let high = _mm256_set_m128i(load128!(star[3]), load128!(star[2]));
            let changes = _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high);
            for (lanes, places) in planes[plane].0.iter_mut().zip(&places.0) {
                let spread = _mm512_permutexvar_epi8(load512!(places), changes);
                let sums = _mm512_add_epi8(load512!(lanes), spread);
                _mm512_storeu_si512(lanes.as_mut_ptr().cast(), sums);
            }
        }
    }
);

vectors!(
    Avx512,
    i16,
    |lanes, limit| {
        let limit = _mm512_set1_epi16(limit);
        let low = _mm512_cmpgt_epi16_mask(load512!(lanes[..32]), limit);
        let high = _mm512_cmpgt_epi16_mask(load512!(lanes[32..]), limit);
        u64::from(low) | u64::from(high) << 32
    },
    |plane, points| {
        let mut greatest = _mm512_set1_epi16(i16::MIN);
        for (part, lanes) in plane.0.as_flattened().chunks_exact(32).enumerate() {
            let wanted = (points.0[part / 2] >> (part % 2 * 32)) as u32;
            greatest = _mm512_mask_max_epi16(greatest, wanted, greatest, load512!(lanes));
        }
        greatest_of_16(_mm256_max_epi16(
            _mm512_castsi512_si256(greatest),
            _mm512_extracti64x4_epi64::<1>(greatest),
        ))
    }
);

macro_rules! products {
    ($token:ident, $lanes:literal, $splat:ident, $multiply:ident, $add:ident, $load:ident, $store:ident) => {
        impl Products for $token {
            #[inline(always)]
            fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
                self.enter(work)
            }

            #[inline(always)]
            fn add_pair_products(
                self,
                sums: &mut [i32; 16],
                pair: [i16; 2],
                weights: &[[i16; 2]; 16],
            ) {
                let both = i32::from(pair[0] as u16) | i32::from(pair[1]) << 16;
                let sums = sums.as_chunks_mut::<$lanes>().0;
                for (sums, weights) in sums.iter_mut().zip(weights.as_chunks::<$lanes>().0) {
                    // SAFETY: see the top of the file.
                    unsafe {
                        let products = $multiply($splat(both), $load!(weights));
                        $store(sums.as_mut_ptr().cast(), $add($load!(sums), products));
                    }
                }
            }

            #[inline(always)]
            fn fraction_products(self, fractions: &[i16; 16], numbers: &[i16; 16]) -> [i16; 16] {
                let mut products = [0; 16];
                // SAFETY: see the top of the file.
                unsafe {
                    let fractions = _mm256_loadu_si256(fractions.as_ptr().cast());
                    let numbers = _mm256_loadu_si256(numbers.as_ptr().cast());
                    let rounded = _mm256_mulhrs_epi16(fractions, numbers);
                    _mm256_storeu_si256(products.as_mut_ptr().cast(), rounded);
                }
                products
            }
        }
    };
}
products!(
    Avx2,
    8,
    _mm256_set1_epi32,
    _mm256_madd_epi16,
    _mm256_add_epi32,
    load256,
    _mm256_storeu_si256
);
products!(
    Avx512,
    16,
    _mm512_set1_epi32,
    _mm512_madd_epi16,
    _mm512_add_epi32,
    load512,
    _mm512_storeu_si512
);
