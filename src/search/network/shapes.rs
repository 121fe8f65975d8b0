//! The network's inputs: the shape of a player's stones along one line through an empty point.

use std::sync::LazyLock;

use crate::game::{Board, Color, Line, Point, REACH, Size, Variant, View};

/// How far a shape reaches to each side: as far as a five.
const SIDE: u32 = 4;
/// Up to four points before a wall or an enemy stone, each of them empty or not.
const SIDES: usize = (1 << (SIDE + 1)) - 1;
/// Two sides, in either order.
pub(super) const SHAPES: usize = SIDES * (SIDES + 1) / 2;
/// Diagonals have rows of their own.
pub(super) const ROWS: usize = 2 * SHAPES;

/// A point is 0 to [`SIDE`] or more from the nearest edge across, and likewise up.
pub(crate) const EDGE_CLASSES: usize = ((SIDE + 1) * (SIDE + 2) / 2) as usize;

fn unordered_pair(one: u32, other: u32) -> usize {
    let (low, high) = if one < other {
        (one, other)
    } else {
        (other, one)
    };
    (high * (high + 1) / 2 + low) as usize
}

/// Shapes tell of the edges only on lines that have stones. A point off the board has any class.
pub(crate) fn edge_class(point: Point, size: Size) -> usize {
    let distance = |place: u8, length: usize| {
        let beyond = length.saturating_sub(usize::from(place) + 1) as u32;
        beyond.min(place.into()).min(SIDE)
    };
    unordered_pair(
        distance(point.x, size.width()),
        distance(point.y, size.height()),
    )
}

/// Black's shape and White's at each place of a line. Shape 0 adds nothing: the point is taken, or
/// the player has no stone there that could be part of a five.
pub(crate) type LineShapes = [[u16; 2]; Size::LONGEST];

/// Where one of a board's lines runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Track {
    /// The embedding's row for shape 0.
    pub first_row: u16,
    pub direction: u8,
    /// The index on the largest board of each place.
    pub points: [u16; Size::LONGEST],
}

/// In the order of [`Board::lines`].
pub(crate) fn tracks() -> &'static [Track; Board::LINES] {
    static TRACKS: LazyLock<[Track; Board::LINES]> = LazyLock::new(|| {
        let mut tracks = [Track::default(); Board::LINES];
        for point in Size::LARGEST.points() {
            for (direction, seat) in Board::seats(point).into_iter().enumerate() {
                let track = &mut tracks[usize::from(seat.line)];
                track.first_row = (direction / 2 * SHAPES) as u16;
                track.direction = direction as u8;
                track.points[usize::from(seat.place)] = Size::LARGEST.index(point) as u16;
            }
        }
        tracks
    });
    &TRACKS
}

/// One side of a point, with the nearest neighbour as the lowest bit.
struct Flank {
    room: u32,
    stones: u32,
}

impl Flank {
    fn new(own: u32, open: u32, is_exact: bool) -> Flank {
        let mut room = open.trailing_ones().min(SIDE);
        // A five that ended just before an own stone would be too long.
        if is_exact && room == SIDE && own >> (SIDE - 1) & 0b11 == 0b10 {
            room -= 1;
        }
        Flank {
            room,
            stones: own & ((1 << room) - 1),
        }
    }

    fn number(&self) -> u32 {
        (1 << self.room | self.stones) - 1
    }
}

fn shape(window: View, is_exact: bool) -> u16 {
    let turned = |bits: u32| bits.reverse_bits() >> (32 - REACH);
    let below = Flank::new(turned(window.own), turned(window.open), is_exact);
    let beyond = window.shifted(REACH + 1);
    let above = Flank::new(beyond.own, beyond.open, is_exact);
    if below.room + above.room < SIDE || below.stones | above.stones == 0 {
        return 0;
    }
    unordered_pair(below.number(), above.number()) as u16
}

/// The shapes of the lines that were seen lately.
pub(crate) struct ShapeCache {
    variant: Variant,
    slots: Vec<(Line, LineShapes)>,
}

impl ShapeCache {
    const SLOT_BITS: u32 = 11;

    pub fn new(variant: Variant) -> ShapeCache {
        ShapeCache {
            variant,
            slots: vec![Default::default(); 1 << ShapeCache::SLOT_BITS],
        }
    }

    #[inline(always)]
    pub fn of(&mut self, line: Line) -> &LineShapes {
        let hash = line.bits().wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.slots[(hash >> (64 - ShapeCache::SLOT_BITS)) as usize];
        if slot.0 != line {
            *slot = (line, work_out(line, self.variant));
        }
        &slot.1
    }
}

#[inline(never)]
fn work_out(line: Line, variant: Variant) -> LineShapes {
    let mut shapes = LineShapes::default();
    for color in Color::ALL {
        let view = line.view(color);
        let is_exact = variant.is_exact(color);
        let near = (1..=SIDE).fold(0, |near, step| near | view.own << step | view.own >> step);
        let mut places = (near & view.empty()) >> Line::MARGIN;
        while places != 0 {
            let place = places.trailing_zeros();
            places &= places - 1;
            let window = line.around(place, REACH);
            if !variant.is_hemmed_in(window, color) {
                shapes[place as usize][color as usize] = shape(window.view(color), is_exact);
            }
        }
    }
    shapes
}
