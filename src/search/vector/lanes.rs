//! One small number per point, and the few things that the search asks of all points at once.

use std::hash::Hash;
use std::ops::{Index, IndexMut};

use crate::game::PointSet;

/// An integer type for a point's gain. The narrower it is, the more points an instruction takes.
pub(crate) trait Lane: Copy + Ord + Hash + Default + Send + Into<i32> + 'static {
    const LEAST: i32;
    const MOST: i32;

    /// The low bits of `value`.
    fn wrap(value: i32) -> Self;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::wrap(self.into().wrapping_add(other.into()))
    }

    /// The nearest lane value. No point holds the least one, so a comparison keeps its outcome.
    #[inline(always)]
    fn saturate(value: i32) -> Self {
        Self::wrap(value.clamp(Self::LEAST, Self::MOST))
    }
}

macro_rules! lane {
    ($type:ty, $least:expr, $most:expr) => {
        impl Lane for $type {
            const LEAST: i32 = $least;
            const MOST: i32 = $most;

            #[inline(always)]
            fn wrap(value: i32) -> $type {
                value as $type
            }
        }
    };
}
lane!(i8, i8::MIN as i32, i8::MAX as i32);
lane!(i16, i16::MIN as i32, i16::MAX as i32);
// Far inside the type, so that adding a value to a lane cannot overflow.
lane!(i32, -(1 << 28), 1 << 28);

/// A lane for each point.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Plane<L, const W: usize>(pub [[L; 64]; W]);

impl<L: Lane, const W: usize> Plane<L, W> {
    pub fn zeroed() -> Self {
        Plane([[L::default(); 64]; W])
    }

    #[inline(always)]
    pub fn add(&mut self, point: usize, change: L) {
        self[point] = self[point].plus(change);
    }
}

impl<L, const W: usize> Index<usize> for Plane<L, W> {
    type Output = L;

    #[inline(always)]
    fn index(&self, point: usize) -> &L {
        &self.0.as_flattened()[if W.is_power_of_two() {
            point % (64 * W)
        } else {
            point
        }]
    }
}

impl<L, const W: usize> IndexMut<usize> for Plane<L, W> {
    #[inline(always)]
    fn index_mut(&mut self, point: usize) -> &mut L {
        &mut self.0.as_flattened_mut()[if W.is_power_of_two() {
            point % (64 * W)
        } else {
            point
        }]
    }
}

/// The changes along one line, padded to fill a vector register. The last is always 0.
pub(crate) const LINE_SLOTS: usize = 16;
/// The changes along a point's four lines.
pub(crate) type Star<L> = [[L; LINE_SLOTS]; 4];

/// Whole-board operations on lanes of type `L`, in one instruction set.
pub(crate) trait Vectors<L: Lane>: Copy + Send + 'static {
    /// Whether [`Vectors::spread`] is quicker than making a star's few changes one by one.
    const SPREADS: bool = false;

    /// Adds to each lane of each plane the change at that point's place in the plane's star.
    #[inline(always)]
    fn spread<const W: usize, const N: usize>(
        self,
        planes: [&mut Plane<L, W>; N],
        stars: [Star<L>; N],
        places: &Plane<i8, W>,
    ) {
        for (plane, star) in planes.into_iter().zip(stars) {
            for (point, &place) in places.0.as_flattened().iter().enumerate() {
                plane.add(point, star.as_flattened()[place as usize]);
            }
        }
    }

    /// Runs `work`, compiled for this instruction set as far as it is inlined.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// A bit for each of 64 lanes that is greater than `limit`.
    fn word_above(self, lanes: &[L; 64], limit: L) -> u64;

    /// The greatest lane among `points`; at most [`Lane::LEAST`] if there is none.
    fn greatest<const W: usize>(self, plane: &Plane<L, W>, points: PointSet<W>) -> L;

    /// The points whose lane is greater than `limit`.
    #[inline(always)]
    fn above<const W: usize>(self, plane: &Plane<L, W>, limit: L) -> PointSet<W> {
        let mut set = PointSet::EMPTY;
        for (word, lanes) in set.0.iter_mut().zip(&plane.0) {
            *word = self.word_above(lanes, limit);
        }
        set
    }
}

/// Safe code for any processor, and the twin that the vector code is tested against.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl<L: Lane> Vectors<L> for Portable {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn word_above(self, lanes: &[L; 64], limit: L) -> u64 {
        /// Multiplying by this gathers the low bits of eight bytes in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags = lanes.map(|lane| u8::from(lane > limit));
        let bytes = flags
            .as_chunks()
            .0
            .iter()
            .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56);
        bytes
            .enumerate()
            .fold(0, |word, (place, byte)| word | byte << (8 * place))
    }

    #[inline(always)]
    fn greatest<const W: usize>(self, plane: &Plane<L, W>, points: PointSet<W>) -> L {
        let mut greatest = L::wrap(L::LEAST);
        for (lanes, mut word) in plane.0.iter().zip(points.0) {
            while word != 0 {
                greatest = greatest.max(lanes[word.trailing_zeros() as usize % 64]);
                word &= word - 1;
            }
        }
        greatest
    }
}
