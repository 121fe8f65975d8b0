//! WebAssembly's 128-bit vectors. A module that has them runs only where they exist, so they are safe.

use std::arch::wasm32::*;

use super::{Plane, Portable, Products, Vectors};
use crate::game::PointSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128;

/// These compile to one load each.
#[inline(always)]
fn of_bytes(&[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: &[i8; 16]) -> v128 {
    i8x16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
}

#[inline(always)]
fn of_shorts(&[a, b, c, d, e, f, g, h]: &[i16; 8]) -> v128 {
    i16x8(a, b, c, d, e, f, g, h)
}

impl Vectors<i8> for Simd128 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn word_above(self, lanes: &[i8; 64], limit: i8) -> u64 {
        let mut word = 0;
        for (part, lanes) in lanes.as_chunks().0.iter().enumerate() {
            let above = i8x16_gt(of_bytes(lanes), i8x16_splat(limit));
            word |= u64::from(i8x16_bitmask(above)) << (16 * part);
        }
        word
    }

    #[inline(always)]
    fn greatest<const W: usize>(self, plane: &Plane<i8, W>, points: PointSet<W>) -> i8 {
        let spread = u64x2(0, 0x0101_0101_0101_0101);
        let bits = u64x2_splat(0x8040_2010_0804_0201);
        let least = i8x16_splat(i8::MIN);
        let mut greatest = least;
        for (part, lanes) in plane.0.as_flattened().as_chunks().0.iter().enumerate() {
            let wanted = u16x8_splat((points.0[part / 4] >> (part % 4 * 16)) as u16);
            let wanted = i8x16_eq(v128_and(i8x16_swizzle(wanted, spread), bits), bits);
            greatest = i8x16_max(greatest, v128_bitselect(of_bytes(lanes), least, wanted));
        }
        greatest = i8x16_max(greatest, i64x2_shuffle::<1, 0>(greatest, greatest));
        for shift in [32, 16, 8] {
            greatest = i8x16_max(greatest, u64x2_shr(greatest, shift));
        }
        i8x16_extract_lane::<0>(greatest)
    }
}

impl Vectors<i16> for Simd128 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn word_above(self, lanes: &[i16; 64], limit: i16) -> u64 {
        let mut word = 0;
        for (part, lanes) in lanes.as_chunks().0.iter().enumerate() {
            let above = i16x8_gt(of_shorts(lanes), i16x8_splat(limit));
            word |= u64::from(i16x8_bitmask(above)) << (8 * part);
        }
        word
    }

    #[inline(always)]
    fn greatest<const W: usize>(self, plane: &Plane<i16, W>, points: PointSet<W>) -> i16 {
        Portable.greatest(plane, points)
    }
}

impl Products for Simd128 {
    #[inline(always)]
    fn compiled<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn add_pair_products(self, sums: &mut [i32; 16], pair: [i16; 2], weights: &[[i16; 2]; 16]) {
        let both = i32x4_splat(i32::from(pair[0] as u16) | i32::from(pair[1]) << 16);
        let parts = sums.as_chunks_mut().0.iter_mut();
        for (sums, weights) in parts.zip(weights.as_flattened().as_chunks().0) {
            let [a, b, c, d] = *sums;
            let added = i32x4_add(i32x4(a, b, c, d), i32x4_dot_i16x8(both, of_shorts(weights)));
            *sums = [
                i32x4_extract_lane::<0>(added),
                i32x4_extract_lane::<1>(added),
                i32x4_extract_lane::<2>(added),
                i32x4_extract_lane::<3>(added),
            ];
        }
    }

    #[inline(always)]
    fn fraction_products(self, fractions: &[i16; 16], numbers: &[i16; 16]) -> [i16; 16] {
        let mut products = [0; 16];
        let factors = fractions.as_chunks().0.iter().zip(numbers.as_chunks().0);
        for (products, (fractions, numbers)) in products.as_chunks_mut().0.iter_mut().zip(factors) {
            let rounded = i16x8_q15mulr_sat(of_shorts(fractions), of_shorts(numbers));
            *products = [
                i16x8_extract_lane::<0>(rounded),
                i16x8_extract_lane::<1>(rounded),
                i16x8_extract_lane::<2>(rounded),
                i16x8_extract_lane::<3>(rounded),
                i16x8_extract_lane::<4>(rounded),
                i16x8_extract_lane::<5>(rounded),
                i16x8_extract_lane::<6>(rounded),
                i16x8_extract_lane::<7>(rounded),
            ];
        }
        products
    }
}
