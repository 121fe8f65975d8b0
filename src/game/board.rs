use std::sync::LazyLock;

use super::{Color, Line, Point, REACH, Size, View};

/// Along a row, a column, a rising diagonal and a falling one.
pub(crate) const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Where a point lies on one of its four lines.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seat {
    pub line: u8,
    pub place: u8,
}

impl Seat {
    /// Its line's index, which the compiler can see to be in bounds.
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.line) % Board::LINES
    }
}

/// The stones, kept line by line so that any pattern is a shift and a mask away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    size: Size,
    lines: [Line; Board::LINES],
}

impl Board {
    /// Rows, columns and both kinds of diagonal, rounded up so that a mask bounds the index.
    pub const LINES: usize = 128;

    pub fn new(size: Size) -> Board {
        static STANDARD: LazyLock<Board> = LazyLock::new(|| Board::laid_out(Size::STANDARD));
        if size == Size::STANDARD {
            STANDARD.clone()
        } else {
            Board::laid_out(size)
        }
    }

    fn laid_out(size: Size) -> Board {
        let mut lines = [Line::default(); Board::LINES];
        for seat in size.points().flat_map(Board::seats) {
            lines[usize::from(seat.line)].clear(seat.place.into());
        }
        Board { size, lines }
    }

    /// A point's seats, in the order of [`DIRECTIONS`].
    #[inline(always)]
    pub fn seats(Point { x, y }: Point) -> [Seat; 4] {
        const SIDE: u8 = Size::LONGEST as u8;
        let seat = |line: u8, place: u8| Seat { line, place };
        [
            seat(y, x),
            seat(SIDE + x, y),
            seat(3 * SIDE + x - y, x),
            seat(4 * SIDE + x + y, x),
        ]
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Every line, by [`Seat::line`].
    #[inline(always)]
    pub fn lines(&self) -> &[Line; Board::LINES] {
        &self.lines
    }

    /// The whole line that a seat is on.
    #[inline(always)]
    pub fn line(&self, seat: Seat) -> Line {
        self.lines[seat.index()]
    }

    /// The stretch of a line within `reach` of a seat.
    #[inline(always)]
    pub fn around(&self, seat: Seat, reach: u32) -> Line {
        self.line(seat).around(seat.place.into(), reach)
    }

    /// What `color` sees from a point, in each of the [`DIRECTIONS`].
    #[inline(always)]
    pub fn windows(&self, point: Point, color: Color) -> [View; 4] {
        // Spelt out, because `array::map` is not inlined into the search's hot loops.
        let seats = Board::seats(point);
        let window = |direction: usize| self.around(seats[direction], REACH).view(color);
        [window(0), window(1), window(2), window(3)]
    }

    /// Every line that holds a stone of `color`, as `color` sees it.
    pub fn views(&self, color: Color) -> impl Iterator<Item = View> {
        self.lines
            .iter()
            .map(move |line| line.view(color))
            .filter(|view| view.own != 0)
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        let here = self.lines[point.row()].around(point.x.into(), 0);
        Color::ALL
            .into_iter()
            .find(|&color| here.view(color).own != 0)
    }

    /// Every stone, row by row from `a1`.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        (0..self.size.height()).flat_map(move |y| {
            let black = self.lines[y].view(Color::Black).own;
            let white = self.lines[y].view(Color::White).own;
            points_of_row(black | white, y).map(move |point| {
                let is_black = black >> (Line::MARGIN + u32::from(point.x)) & 1 == 1;
                (point, if is_black { Color::Black } else { Color::White })
            })
        })
    }

    /// Every empty point, row by row from `a1`.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.size.height())
            .flat_map(move |y| points_of_row(self.lines[y].view(Color::Black).empty(), y))
    }

    /// Whether `other` has all of this board's stones.
    pub fn is_part_of(&self, other: &Board) -> bool {
        let mut rows = self.lines.iter().zip(&other.lines).take(self.size.height());
        rows.all(|(ours, theirs)| theirs.bits() & !ours.bits() == 0)
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, color: Color) {
        self.toggle_seats(Board::seats(point), color);
    }

    #[inline(always)]
    pub fn toggle_seats(&mut self, seats: [Seat; 4], color: Color) {
        for seat in seats {
            self.lines[seat.index()].toggle(seat.place.into(), color);
        }
    }

    /// The enemy stones that a stone of `color` on `point` would flank in pairs.
    pub fn captures(&self, point: Point, color: Color) -> Vec<Point> {
        let mut taken = Vec::new();
        for (dx, dy) in DIRECTIONS {
            for way in [(dx, dy), (-dx, -dy)] {
                let holding = |steps: i32, wanted: Color| {
                    self.size
                        .step(point, way, steps)
                        .filter(|&at| self.stone(at) == Some(wanted))
                };
                if let Some(near) = holding(1, !color)
                    && let Some(far) = holding(2, !color)
                    && holding(3, color).is_some()
                {
                    taken.extend([near, far]);
                }
            }
        }
        taken
    }
}

/// The points whose bits are set in a view of row `y`.
fn points_of_row(bits: u32, y: usize) -> impl Iterator<Item = Point> {
    let mut left = bits >> Line::MARGIN;
    std::iter::from_fn(move || {
        if left == 0 {
            return None;
        }
        let x = left.trailing_zeros();
        left &= left - 1;
        Some(Point {
            x: x as u8,
            y: y as u8,
        })
    })
}
