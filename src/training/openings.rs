//! Where the engine's own games start: part of the way through a record, or among random stones.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Lesson;
use crate::engine::Score;
use crate::game::{Point, Position, Rule, Size, Variant};
use crate::proof::point;

#[derive(Clone, Copy)]
pub(super) struct Openings<'a> {
    pub records: &'a [Lesson],
}

impl Openings<'_> {
    /// Half of the games are renju, and some of the freestyle ones are on Gomocup's large board.
    pub fn variant(random: &mut impl Rng) -> Variant {
        match random.random_range(0..20) {
            0..10 => Rule::Renju.into(),
            10..13 => Rule::Standard.into(),
            13..19 => Rule::Freestyle.into(),
            _ => Variant {
                size: Size::LARGEST,
                ..Variant::default()
            },
        }
    }

    /// A position that is not over, though it may be far from even.
    pub fn draw(self, variant: Variant, random: &mut impl Rng) -> Position {
        loop {
            let moves = match self.records.choose(random) {
                Some(record) if random.random_bool(0.45) => start_of(record, random),
                _ => random_stones(variant.size, random),
            };
            if let Ok(position) = Position::from_moves(variant, moves)
                && position.outcome().is_none()
            {
                return position;
            }
        }
    }
}

fn start_of(record: &Lesson, random: &mut impl Rng) -> Vec<Point> {
    let plies = random.random_range(3..24);
    let spots = record.moves.iter().take(plies);
    spots.map(|&spot| point(spot.into())).collect()
}

fn random_stones(size: Size, random: &mut impl Rng) -> Vec<Point> {
    let centre = size.point(random.random_range(0..size.area()));
    let spread = random.random_range(2..=4);
    let count = random.random_range(2..=7);
    let stone = || {
        let way = [0; 2].map(|_| random.random_range(-spread..=spread));
        size.step(centre, way.into(), 1)
    };
    std::iter::repeat_with(stone)
        .flatten()
        .take(count)
        .collect()
}

pub(super) fn is_uneven(score: Score) -> bool {
    score.log_odds().abs() > 1.2
}
