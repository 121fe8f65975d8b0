//! Lessons from the engine's games against itself.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::Lesson;
use super::lesson::Target;
use crate::game::{Point, Position, Rule, Size, Variant};
use crate::search::budget::Budget;
use crate::search::engine::{Player, Question, Score};
use crate::search::network::Network;
use crate::search::threats::{point, spot};
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::random::stream;

/// The games that share one player, which takes longer to make than a quick move.
const GAMES_PER_PLAYER: usize = 16;
const TABLE_BYTES: usize = 1 << 18;
/// A game is broken off at one of these plies. The late positions of long games are much alike.
const LAST_PLIES: Range<usize> = 36..110;
/// The share of moves that are the best of the rest, since a search meets worse ones too.
const STRAYING: f64 = 0.1;
/// How much of a position's target comes from later in the game, rather than its own search.
const HINDSIGHT: f32 = 0.6;

pub(super) fn play_lessons(
    network: &Network,
    openings: Openings<'_>,
    games: usize,
    nodes: u64,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<Lesson>, Cancelled> {
    let series = |number: usize| {
        let mut random = stream(seed, number as u64);
        let variant = Openings::variant(&mut random);
        let mut player = Player::new(network, variant, TABLE_BYTES, 1);
        let mut lessons = Vec::new();
        while lessons.len() < GAMES_PER_PLAYER.min(games - number * GAMES_PER_PLAYER) {
            let opening = openings.draw(variant, &mut random);
            lessons.extend(play(&mut player, opening, nodes, &mut random, cancel));
            cancel.check()?;
        }
        Ok(lessons)
    };
    let all = (0..games.div_ceil(GAMES_PER_PLAYER))
        .into_par_iter()
        .map(series);
    Ok(all.collect::<Result<Vec<_>, Cancelled>>()?.concat())
}

/// What the search said of one position, and whether the game followed it.
struct Step {
    target: Target,
    has_strayed: bool,
}

/// `None` for most of the openings that are far from even.
fn play(
    player: &mut Player,
    mut position: Position,
    nodes: u64,
    random: &mut impl Rng,
    cancel: &Cancel,
) -> Option<Lesson> {
    let mut steps: Vec<Step> = Vec::new();
    let last_ply = random.random_range(LAST_PLIES);
    while position.winner().is_none() && position.stone_count() < last_ply {
        let question = Question::best(Budget::nodes(nodes));
        let Some(best) = player.think(&position, question, cancel).pop() else {
            break;
        };
        if steps.is_empty() && is_uneven(best.score) && random.random_bool(0.85) {
            return None;
        }
        let is_forced = has_five_on_offer(&position, best.first());
        let mut played = best.first();
        if !is_forced && !best.score.is_win() && random.random_bool(STRAYING) {
            let question = Question {
                without: &[played],
                ..Question::best(Budget::nodes(nodes / 20))
            };
            if let Some(other) = player.think(&position, question, cancel).pop()
                && !other.score.is_loss()
            {
                played = other.first();
            }
        }
        steps.push(Step {
            target: Target {
                plies: position.stone_count() as u16,
                chance: best.score.chance() as f32,
                best: (!is_forced && !best.score.is_loss()).then_some(spot(best.first()) as u16),
            },
            has_strayed: played != best.first(),
        });
        position.play_unchecked(played);
    }
    let mut lesson = Lesson::empty(position.variant);
    let points = position.moves().filter_map(|step| step.point);
    lesson.moves = points.map(|point| spot(point) as u16).collect();
    lesson.targets = with_hindsight(steps);
    (!lesson.targets.is_empty()).then_some(lesson)
}

fn has_five_on_offer(position: &Position, best: Point) -> bool {
    position.wins(best, position.turn) || position.wins(best, !position.turn)
}

fn with_hindsight(mut steps: Vec<Step>) -> Vec<Target> {
    for now in (0..steps.len().saturating_sub(1)).rev() {
        let later = 1.0 - steps[now + 1].target.chance;
        let step = &mut steps[now];
        // After a stray move, the best one is still worth at least what followed.
        if !step.has_strayed || later > step.target.chance {
            step.target.chance += HINDSIGHT * (later - step.target.chance);
        }
    }
    steps.into_iter().map(|step| step.target).collect()
}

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
