//! Which game is played: the board, the rule and the winning length.

use std::fmt;
use std::str::FromStr;

use super::{Board, Color, Line, Point, REACH};
use crate::support::invalid::{Invalid, InvalidValue, serde_as_text};
use crate::support::table::cells_as_text;

/// Which game is played: the board, the rule and the length of a winning row. A [`Rule`] alone
/// converts to five in a row on 15x15, and the default is that under freestyle.
///
/// ```
/// use gobang_scn::{Rule, Size, Variant};
///
/// assert_eq!(Variant::from(Rule::Renju), Variant::new("15".parse()?, Rule::Renju, 5)?);
/// assert!(Variant::new(Size::new(3, 3)?, Rule::Freestyle, 4).is_err());
/// # Ok::<(), gobang_scn::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) k: u8,
    pub(crate) is_exact_caro: bool,
}

impl From<Rule> for Variant {
    fn from(rule: Rule) -> Variant {
        Variant {
            size: Size::STANDARD,
            rule,
            k: Variant::USUAL_K,
            is_exact_caro: false,
        }
    }
}

impl Default for Variant {
    fn default() -> Variant {
        Rule::Freestyle.into()
    }
}

impl Variant {
    pub(crate) const USUAL_K: u8 = 5;
    pub(crate) const K_RANGE: std::ops::RangeInclusive<u8> = 3..=5;

    /// `k` in a row win: 3, 4 or 5, and 5 under renju.
    pub fn new(size: Size, rule: Rule, k: u8) -> Result<Variant, InvalidValue> {
        if !Variant::K_RANGE.contains(&k) {
            Err(Invalid::WinningLength(k).into())
        } else if usize::from(k) > size.width().max(size.height()) {
            Err(Invalid::RowTooLong {
                k,
                width: size.width(),
                height: size.height(),
            }
            .into())
        } else if rule == Rule::Renju && k != Variant::USUAL_K {
            Err(Invalid::RenjuLength(k).into())
        } else {
            Ok(Variant {
                size,
                k,
                ..rule.into()
            })
        }
    }

    /// Gomocup's rule 9, which only the engine plays: caro in which more than five do not win.
    pub(crate) fn exact_caro() -> Variant {
        Variant {
            is_exact_caro: true,
            ..Rule::Caro.into()
        }
    }

    /// The board's size.
    pub fn size(self) -> Size {
        self.size
    }

    /// What wins, and what may be played.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The length of a winning row.
    pub fn k(self) -> u8 {
        self.k
    }

    /// "3 in a row on 3x3".
    pub(crate) fn board_phrase(self) -> String {
        format!("{} in a row on {}", self.k, self.size.in_full())
    }

    /// The same, with any rule other than freestyle.
    pub(crate) fn phrase(self) -> String {
        if self.rule == Rule::Freestyle {
            self.board_phrase()
        } else {
            format!("{}, {}", self.board_phrase(), self.rule)
        }
    }

    /// Whether a stone of `color` in the middle of a line, which reaches [`REACH`], wins on it.
    pub(crate) fn line_wins(self, line: Line, color: Color) -> bool {
        let run = line.view(color).centre_run();
        self.run_wins(run.count_ones(), color) && !self.is_blocked(run, line, color)
    }

    /// Whether the only row that `color` could make through the middle of a line is blocked at both
    /// ends. The line reaches [`REACH`].
    #[inline(always)]
    pub(crate) fn is_hemmed_in(self, line: Line, color: Color) -> bool {
        let view = line.view(color);
        self.rule == Rule::Caro && self.is_blocked(view.with(view.open).centre_run(), line, color)
    }

    /// Whether caro denies a row of `color` its win.
    fn is_blocked(self, row: u32, line: Line, color: Color) -> bool {
        let blocks = (row << 1 | row >> 1) & line.view(!color).own;
        self.rule == Rule::Caro && row.count_ones() == u32::from(self.k) && blocks.count_ones() == 2
    }

    /// Whether a stone of `color` on a point wins.
    pub(crate) fn wins(self, board: &Board, point: Point, color: Color) -> bool {
        let mut seats = Board::seats(point).into_iter();
        seats.any(|seat| self.line_wins(board.around(seat, REACH), color))
    }

    /// Whether an unbroken row of `length` stones wins for `color`, if it is not blocked.
    pub(crate) fn run_wins(self, length: u32, color: Color) -> bool {
        length == u32::from(self.k) || (length > u32::from(self.k) && !self.is_exact(color))
    }

    /// Whether a row of more than `k` stones is no win for `color`.
    pub(crate) fn is_exact(self, color: Color) -> bool {
        self.is_exact_caro || self.rule == Rule::Standard || self.has_fouls(color)
    }

    /// Whether some points can be forbidden to `color`.
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self.rule == Rule::Renju && color == Color::Black
    }
}

/// What wins a game, and what may be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "lowercase"))]
pub enum Rule {
    /// Five or more in a row win.
    Freestyle,
    /// Exactly five win.
    Standard,
    /// Black needs exactly five and has forbidden points; White needs five or more.
    Renju,
    /// Five or more win, and a stone that flanks exactly two enemy stones removes them.
    Capture,
    /// Five win unless the opponent has a stone at both ends, and more than five always do. The
    /// edge blocks nothing.
    Caro,
}

impl Rule {
    pub(crate) const ALL: [Rule; 5] = [
        Rule::Freestyle,
        Rule::Standard,
        Rule::Renju,
        Rule::Capture,
        Rule::Caro,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
            Rule::Capture => "capture",
            Rule::Caro => "caro",
        }
    }

    /// Whether a row's length alone tells if it wins, and stones stay where they are put. The
    /// network and the lab rely on that.
    pub(crate) fn is_plain(self) -> bool {
        !matches!(self, Rule::Capture | Rule::Caro)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Rule, InvalidValue> {
        Rule::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| Invalid::Rule(text.into()).into())
    }
}

serde_as_text!(Rule);

/// A board's width and height, written `15` or `15x10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const SHORTEST: usize = 3;
    pub(crate) const LONGEST: usize = 20;
    pub(crate) const SMALLEST: Size = Size {
        width: Size::SHORTEST as u8,
        height: Size::SHORTEST as u8,
    };
    pub(crate) const STANDARD: Size = Size {
        width: 15,
        height: 15,
    };
    pub(crate) const LARGEST: Size = Size {
        width: Size::LONGEST as u8,
        height: Size::LONGEST as u8,
    };

    /// A board whose sides are each from 3 to 20 points long.
    pub fn new(width: usize, height: usize) -> Result<Size, InvalidValue> {
        let sides = Size::SHORTEST..=Size::LONGEST;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Size {
                width: width as u8,
                height: height as u8,
            })
        } else {
            Err(Invalid::Sides {
                width,
                height,
                least: Size::SHORTEST,
                most: Size::LONGEST,
            }
            .into())
        }
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    pub(crate) fn area(self) -> usize {
        self.width() * self.height()
    }

    pub(crate) fn centre(self) -> Point {
        Point {
            x: self.width / 2,
            y: self.height / 2,
        }
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        point.x < self.width && point.y < self.height
    }

    /// The point `steps` along `(dx, dy)`, if it is on the board.
    pub(crate) fn step(self, from: Point, (dx, dy): (i32, i32), steps: i32) -> Option<Point> {
        Point::new(
            i32::from(from.x) + dx * steps,
            i32::from(from.y) + dy * steps,
        )
        .filter(|&point| self.contains(point))
    }

    /// A point's place in [`Size::points`].
    pub(crate) fn index(self, point: Point) -> usize {
        point.row() * self.width() + point.column()
    }

    pub(crate) fn point(self, index: usize) -> Point {
        Point {
            x: (index % self.width()) as u8,
            y: (index / self.width()) as u8,
        }
    }

    /// Every point, row by row from `a1`.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point { x, y }))
    }

    /// Both sides, as in `15x15`.
    pub(crate) fn in_full(self) -> String {
        format!("{}x{}", self.width, self.height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.width == self.height {
            self.width.fmt(f)
        } else {
            f.pad(&self.in_full())
        }
    }
}

impl FromStr for Size {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Size, InvalidValue> {
        let (width, height) = text
            .split_once(['x', 'X', '×', ':'])
            .unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Size::new(width, height),
            _ => Err(Invalid::Size(text.into()).into()),
        }
    }
}

serde_as_text!(Size);

cells_as_text!(Rule, Size);
