//! One position of a lesson, as the network's inputs.

use super::Lesson;
use super::lesson::Target;
use crate::engine::nearby;
use crate::game::{Board, ByColor, Color, Rule, Variant};
use crate::network::{Role, ShapeCache, tracks};
use crate::proof::{Spots, point};

/// A row of the embedding that is added to a point.
#[derive(Clone, Copy)]
pub(super) struct Input {
    pub spot: u16,
    pub row: u16,
}

/// It is filled again for each position, to keep its memory.
pub(super) struct Example {
    caches: Vec<(Rule, ShapeCache)>,
    /// The player to move, then the opponent.
    pub roles: [Role; 2],
    pub inputs: [Vec<Input>; 2],
    /// The points that have an input or are moves.
    pub points: Spots,
    pub moves: Spots,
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
            points: Spots::EMPTY,
            moves: Spots::EMPTY,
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
        let is_on_board = |&spot: &usize| lesson.size.contains(point(spot));
        self.moves = (near - stones).into_iter().filter(is_on_board).collect();
        if let Some(best) = target.best {
            self.moves.set(best.into(), true);
        }
        let turn = Color::after(target.plies.into());
        self.roles = [turn, !turn].map(|color| Role::of(lesson.rule, color));
        self.target = target;
        self.read_lines(&board, lesson.rule, turn);
    }

    #[inline(always)]
    fn read_lines(&mut self, board: &Board, rule: Rule, turn: Color) {
        let place = self.caches.iter().position(|cache| cache.0 == rule);
        let cache = &mut self.caches[place.unwrap_or(0)].1;
        self.points = self.moves;
        self.inputs.iter_mut().for_each(Vec::clear);
        let sides = ByColor::from_fn(|color| usize::from(color != turn));
        for (&line, track) in board.lines().iter().zip(tracks()) {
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
                    self.inputs[sides[color]].push(Input { spot, row });
                    self.points.set(spot.into(), true);
                }
            }
        }
    }
}
