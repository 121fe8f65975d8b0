//! A board that keeps each player's fives and fours at hand, and looks lesser threats up.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::line_threats::{LineRules, LineThreats};
use crate::game::{
    Board, ByColor, Color, DIRECTIONS, Line, Point, PointSet, Position, Prospect, REACH, Rule,
    Seat, Size, Threat, Variant, foul,
};
use crate::search::vector::{InstructionSet, with_products};

/// A point's index on the largest board, so that steps along a line are the same on all.
pub(crate) type Spot = usize;
pub(crate) const SPOTS: usize = Size::LONGEST * Size::LONGEST;
pub(crate) type Spots = PointSet<{ SPOTS.div_ceil(64) }>;

pub(crate) fn spot(point: Point) -> Spot {
    Size::LARGEST.index(point)
}

pub(crate) fn point(spot: Spot) -> Point {
    Size::LARGEST.point(spot)
}

/// The spot at a window's place along one of the [`DIRECTIONS`].
fn along(spot: Spot, direction: usize, place: u32) -> Spot {
    let (dx, dy) = DIRECTIONS[direction];
    spot.wrapping_add_signed(
        ((place as i32 - REACH as i32) * (dx + dy * Size::LONGEST as i32)) as isize,
    )
}

struct Site {
    keys: ByColor<u128>,
    seats: [Seat; 4],
    /// The points that could be in one five with this one.
    lines: Spots,
}

static SITES: LazyLock<Vec<Site>> = LazyLock::new(|| {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let site = |point: Point| {
        let lines = DIRECTIONS
            .into_iter()
            .flat_map(|way| (-4..=4).flat_map(move |steps| Size::LARGEST.step(point, way, steps)));
        Site {
            keys: ByColor::from_fn(|_| random.random()),
            seats: Board::seats(point),
            lines: lines.map(spot).collect(),
        }
    };
    Size::LARGEST.points().map(site).collect()
});

/// The points where one player would win, and where the player would make at least a four.
#[derive(Clone, Copy)]
struct Urgent {
    fives: Spots,
    fours: Spots,
}

struct Undo {
    spot: Spot,
    color: Color,
    urgent: ByColor<Urgent>,
    lines: LineThreats<4>,
}

pub(crate) struct ThreatBoard {
    variant: Variant,
    stones: Board,
    pub(super) instructions: InstructionSet,
    rules: LineRules,
    prospects: ByColor<&'static [Prospect]>,
    sites: &'static [Site],
    /// In the order of [`Board::lines`].
    line_threats: LineThreats<{ Board::LINES }>,
    urgent: ByColor<Urgent>,
    pub empty: Spots,
    /// 128 random bits for each stone, so that two positions alike in it are beyond all chance.
    pub key: u128,
    path: Vec<Undo>,
    /// The stones put so far.
    pub nodes: u64,
}

impl ThreatBoard {
    pub fn new(position: &Position) -> ThreatBoard {
        let variant = position.variant;
        let rules = LineRules::new(variant);
        let mut board = ThreatBoard {
            variant,
            stones: position.board.clone(),
            instructions: InstructionSet::fastest(),
            rules,
            prospects: ByColor::from_fn(|color| Prospect::table(variant, color)),
            sites: &SITES,
            line_threats: rules.threats(*position.board.lines()),
            urgent: ByColor::from_fn(|_| Urgent {
                fives: Spots::EMPTY,
                fours: Spots::EMPTY,
            }),
            empty: position.empty_points().map(spot).collect(),
            key: 0,
            path: Vec::new(),
            nodes: 0,
        };
        for spot in board.empty {
            for color in Color::ALL {
                board.note_urgency(spot, color);
            }
        }
        board
    }

    pub fn stones(&self) -> &Board {
        &self.stones
    }

    #[inline(always)]
    fn window(&self, spot: Spot, direction: usize) -> Line {
        self.stones.around(self.sites[spot].seats[direction], REACH)
    }

    #[inline(always)]
    fn prospect(&self, spot: Spot, direction: usize, color: Color) -> Prospect {
        let window = self.window(spot, direction);
        if self.variant.is_hemmed_in(window, color) {
            return Prospect::default();
        }
        self.prospects[color][window.view(color).window_index()]
    }

    pub fn fives(&self, color: Color) -> Spots {
        self.urgent[color].fives
    }

    pub fn fours(&self, color: Color) -> Spots {
        self.urgent[color].fours
    }

    /// What a stone on an empty point would make in each of the [`DIRECTIONS`].
    #[inline]
    pub fn threats(&self, spot: Spot, color: Color) -> [Threat; 4] {
        // Spelt out, because `array::map` is not inlined into the search's hot loops.
        let threat = |direction: usize| self.prospect(spot, direction, color).threat;
        [threat(0), threat(1), threat(2), threat(3)]
    }

    pub fn lines(&self, spot: Spot) -> Spots {
        self.sites[spot].lines
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    /// The stone that was put `back` stones before the last.
    pub fn recent(&self, back: usize) -> Option<Spot> {
        self.path.iter().rev().nth(back).map(|undo| undo.spot)
    }

    /// Whether the last stone was put where the other player would have won.
    pub fn last_blocked_a_four(&self) -> bool {
        self.path
            .last()
            .is_some_and(|last| last.urgent[!last.color].fives.contains(last.spot))
    }

    /// How many of the stones that `color` has put had a five to stop.
    pub fn forced_blocks(&self, color: Color) -> usize {
        let was_forced =
            |undo: &&Undo| undo.color == color && !undo.urgent[!color].fives.is_empty();
        self.path.iter().filter(was_forced).count()
    }

    #[inline(always)]
    fn note_urgency(&mut self, spot: Spot, color: Color) {
        let [mut fives, mut fours] = [0; 2];
        for seat in self.sites[spot].seats {
            fives |= self.line_threats.fives[seat.index()] >> seat.place;
            fours |= self.line_threats.fours[seat.index()] >> seat.place;
        }
        let bit = Line::bit(0, color);
        self.urgent[color].fives.set(spot, fives & bit != 0);
        self.urgent[color].fours.set(spot, fours & bit != 0);
    }

    pub fn put(&mut self, spot: Spot, color: Color) {
        with_products!(self.instructions, |_products| self.put_inline(spot, color))
    }

    #[inline(always)]
    fn put_inline(&mut self, spot: Spot, color: Color) {
        let site = &self.sites[spot];
        let seats = site.seats;
        self.nodes += 1;
        self.key ^= site.keys[color];
        self.empty.set(spot, false);
        self.stones.toggle_seats(seats, color);
        let line = |direction: usize| self.stones.line(seats[direction]);
        let after = self.rules.threats([line(0), line(1), line(2), line(3)]);
        let before = self.line_threats.replace(seats, after);
        self.path.push(Undo {
            spot,
            color,
            urgent: self.urgent,
            lines: before,
        });
        // Each direction's window gets so many bits in one word of changes for each player.
        const STRIDE: u32 = 16;
        let mut changes = [0; 2];
        for (direction, seat) in seats.into_iter().enumerate() {
            let changed = (before.fives[direction] ^ after.fives[direction])
                | (before.fours[direction] ^ after.fours[direction]);
            let from_window = changed >> (u32::from(seat.place) + Line::MARGIN - REACH);
            for (half, changes) in changes.iter_mut().enumerate() {
                *changes |=
                    u64::from((from_window >> (32 * half)) as u16) << (STRIDE * direction as u32);
            }
        }
        for (color, mut changes) in Color::ALL.into_iter().zip(changes) {
            while changes != 0 {
                let bit = changes.trailing_zeros();
                changes &= changes - 1;
                self.note_urgency(along(spot, (bit / STRIDE) as usize, bit % STRIDE), color);
            }
        }
    }

    /// Takes stones back until `depth` are left.
    pub fn return_to(&mut self, depth: usize) {
        let Some(first) = self.path.get(depth) else {
            return;
        };
        self.urgent = first.urgent;
        for undo in self.path[depth..].iter().rev() {
            let site = &self.sites[undo.spot];
            self.line_threats.replace(site.seats, undo.lines);
            self.key ^= site.keys[undo.color];
            self.empty.set(undo.spot, true);
            self.stones.toggle_seats(site.seats, undo.color);
        }
        self.path.truncate(depth);
    }

    /// Whether the lines through a point look like a foul, before its threes are looked into.
    pub fn is_suspect(&self, spot: Spot, color: Color) -> bool {
        if !self.variant.has_fouls(color) {
            return false;
        }
        let threats = self.threats(spot, color);
        let count = |wanted: Threat| threats.iter().filter(|&&threat| threat == wanted).count();
        count(Threat::OpenThree) >= 2
            || count(Threat::Four) >= 2
            || count(Threat::OpenFour) + count(Threat::Overline) > 0
    }

    pub fn is_foul(&mut self, spot: Spot, color: Color) -> bool {
        self.is_suspect(spot, color) && foul(&mut self.stones, point(spot)).is_some()
    }

    pub fn legal_moves(&mut self, color: Color) -> Spots {
        if self.variant.has_fouls(color) {
            self.empty
                .into_iter()
                .filter(|&spot| !self.is_foul(spot, color))
                .collect()
        } else {
            self.empty
        }
    }

    pub fn is_caro(&self) -> bool {
        self.variant.rule == Rule::Caro
    }

    /// Under caro, the empty points at the ends of the rows that `color` could now complete.
    pub fn row_ends(&self, color: Color) -> Spots {
        let mut ends = Spots::EMPTY;
        for five in self.fives(color) {
            for (direction, threat) in self.threats(five, color).into_iter().enumerate() {
                let view = self.window(five, direction).view(color);
                let run = view.centre_run();
                let places = (run << 1 | run >> 1) & !run & view.empty();
                for place in (0..=2 * REACH)
                    .filter(|place| threat == Threat::Five && places >> place & 1 == 1)
                {
                    ends.set(along(five, direction, place), true);
                }
            }
        }
        ends
    }

    /// The legal moves that leave the opponent, who has a five on offer, with none. Only under caro
    /// is there a second, at a row's end.
    #[inline]
    pub fn blocks(&mut self, turn: Color) -> Option<(Spot, Option<Spot>)> {
        if self.is_caro() {
            return self.caro_blocks(turn);
        }
        let mut fives = self.fives(!turn).into_iter();
        match (fives.next(), fives.next()) {
            (Some(block), None) if !self.is_foul(block, turn) => Some((block, None)),
            _ => None,
        }
    }

    #[inline(never)]
    fn caro_blocks(&mut self, turn: Color) -> Option<(Spot, Option<Spot>)> {
        let fives = self.fives(!turn);
        let candidates = fives.into_iter().chain(self.row_ends(!turn) - fives);
        let mut blocks = candidates.filter(|&block| {
            self.stones.toggle(point(block), turn);
            let wins =
                |five: Spot| five != block && self.variant.wins(&self.stones, point(five), !turn);
            let holds = !fives.into_iter().any(wins);
            self.stones.toggle(point(block), turn);
            holds
        });
        Some((blocks.next()?, blocks.next()))
    }

    /// Whether a four on `spot` is open or double, or its block is on a point that may be forbidden.
    pub fn may_win_at_once(&self, spot: Spot, color: Color) -> bool {
        let mut directions = 0u32;
        for (direction, seat) in self.sites[spot].seats.into_iter().enumerate() {
            let fours = self.line_threats.fours[seat.index()] >> seat.place;
            directions |= u32::from(fours & Line::bit(0, color) != 0) << direction;
        }
        if !directions.is_power_of_two() {
            return directions != 0;
        }
        let direction = directions.trailing_zeros() as usize;
        let Prospect { threat, sequels } = self.prospect(spot, direction, color);
        threat != Threat::Four
            || self.is_suspect(along(spot, direction, sequels.trailing_zeros()), !color)
    }

    /// The points where a stone of `color` would change whether `spot` is forbidden to Black.
    pub fn foul_changers(&mut self, spot: Spot, color: Color) -> Spots {
        let board = &mut self.stones;
        let point_at_stake = point(spot);
        let before = foul(board, point_at_stake).is_some();
        let changes = |&other: &Spot| {
            board.toggle(point(other), color);
            let after = foul(board, point_at_stake).is_some();
            board.toggle(point(other), color);
            after != before
        };
        self.nodes += 30;
        self.empty
            .into_iter()
            .filter(|&other| other != spot)
            .filter(changes)
            .collect()
    }
}
