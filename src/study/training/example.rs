//! One position of a lesson, as the network's inputs.

use super::lesson::{Lesson, Target};
use crate::game::{Board, ByColor, Color, Rule, Variant};
use crate::search::network::{EDGE_CLASSES, Role, ShapeCache, edge_class, tracks};
use crate::search::threats::{Spot, Spots, nearby, point};

/// A shape of one player's, at a point and on one of its lines.
#[derive(Clone, Copy)]
pub(super) struct Input {
    spot: u16,
    line: u16,
    row: u16,
}

impl Input {
    pub fn spot(&self) -> Spot {
        self.spot.into()
    }

    pub fn line(&self) -> usize {
        self.line.into()
    }

    pub fn row(&self) -> usize {
        self.row.into()
    }
}

/// It is filled again for each position, to keep its memory.
pub(super) struct Example {
    caches: Vec<(Rule, ShapeCache)>,
    /// The player to move, then the opponent.
    pub roles: [Role; 2],
    pub inputs: [Vec<Input>; 2],
    /// The points that have an input or are moves, by their [`edge_class`].
    pub points: [Vec<Spot>; EDGE_CLASSES],
    pub moves: Vec<Spot>,
    pub target: Target,
}

impl Example {
    pub fn new() -> Example {
        let cache = |rule: Rule| (rule, ShapeCache::new(Variant::from(rule)));
        Example {
            caches: [Rule::Freestyle, Rule::Standard, Rule::Renju]
                .map(cache)
                .into(),
            roles: [Role::Freestyle; 2],
            inputs: Default::default(),
            points: Default::default(),
            moves: Vec::new(),
            target: Target {
                plies: 0,
                chance: 0.0,
                best: None,
            },
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, lesson: &Lesson, target: Target) {
        let mut board = Board::new(lesson.size);
        let mut stones = Spots::EMPTY;
        let mut near = Spots::EMPTY;
        for (ply, &spot) in lesson.moves[..target.plies.into()].iter().enumerate() {
            board.toggle(point(spot.into()), Color::after(ply));
            stones.set(spot.into(), true);
            near = near | nearby(spot.into());
        }
        let mut moves = near - stones;
        if let Some(best) = target.best {
            moves.set(best.into(), true);
        }
        let turn = Color::after(target.plies.into());
        self.roles = [turn, !turn].map(|color| Role::of(lesson.rule.into(), color));
        self.target = target;
        let shaped = self.read_lines(&board, lesson.rule, turn);
        self.moves.clear();
        self.points.iter_mut().for_each(Vec::clear);
        for spot in shaped | moves {
            if lesson.size.contains(point(spot)) {
                self.points[edge_class(point(spot), lesson.size)].push(spot);
                self.moves.extend(moves.contains(spot).then_some(spot));
            }
        }
    }

    /// Returns the points that have an input.
    #[inline(always)]
    fn read_lines(&mut self, board: &Board, rule: Rule, turn: Color) -> Spots {
        let place = self.caches.iter().position(|cache| cache.0 == rule);
        let cache = &mut self.caches[place.unwrap_or(0)].1;
        let mut shaped = Spots::EMPTY;
        self.inputs.iter_mut().for_each(Vec::clear);
        let sides = ByColor::from_fn(|color| usize::from(color != turn));
        for (index, (&line, track)) in (0..).zip(board.lines().iter().zip(tracks())) {
            if line.view(Color::Black).own | line.view(Color::White).own == 0 {
                continue;
            }
            let shapes = cache.of(line);
            for color in Color::ALL {
                let mut filled = 0u32;
                for (place, shapes) in shapes.iter().enumerate() {
                    filled |= u32::from(shapes[color as usize] != 0) << place;
                }
                while filled != 0 {
                    let place = filled.trailing_zeros() as usize;
                    filled &= filled - 1;
                    let spot = track.points[place];
                    let row = track.first_row + shapes[place][color as usize];
                    self.inputs[sides[color]].push(Input {
                        spot,
                        line: index,
                        row,
                    });
                    shaped.set(spot.into(), true);
                }
            }
        }
        shaped
    }
}
