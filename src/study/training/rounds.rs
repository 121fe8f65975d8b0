//! Training in rounds: play, fit, and keep the new network only if it beats the last.

use rand::RngExt;
use rayon::prelude::*;

use super::Lesson;
use super::fitting::{Schedule, fit};
use super::self_play::{Openings, is_uneven, play_lessons};
use crate::game::Position;
use crate::search::budget::Budget;
use crate::search::engine::{Player, Question};
use crate::search::network::Network;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::random::stream;

const RATE: f32 = 0.003;

/// The size of a round.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub games: usize,
    /// For each move, in the games and in the match.
    pub nodes: u64,
    /// How many positions are drawn to learn from.
    pub positions: usize,
    /// The openings of the match. Each is played from both sides.
    pub pairs: usize,
    pub seed: u64,
}

pub(crate) struct Trainer<'a> {
    pub plan: Plan,
    pub records: &'a [Lesson],
    pub cancel: &'a Cancel,
}

/// A newly fitted network, and its share of the points against the one that it started from.
pub(crate) struct Challenger {
    pub network: Network,
    pub score: f64,
}

impl Trainer<'_> {
    /// A network that knows only the records.
    pub fn first_network(&self) -> Result<Network, Cancelled> {
        self.fit(None, self.records, self.plan.seed)
    }

    pub fn play(&self, network: &Network, round: u64) -> Result<Vec<Lesson>, Cancelled> {
        let Plan { games, nodes, .. } = self.plan;
        let [seed, ..] = self.seeds(round);
        play_lessons(network, self.openings(), games, nodes, seed, self.cancel)
    }

    pub fn challenge(
        &self,
        network: &Network,
        lessons: &[Lesson],
        round: u64,
    ) -> Result<Challenger, Cancelled> {
        let Plan { pairs, nodes, .. } = self.plan;
        let [_, fitting_seed, match_seed] = self.seeds(round);
        let new = self.fit(Some(network), lessons, fitting_seed)?;
        let score = play_match(
            [&new, network],
            self.openings(),
            pairs,
            nodes,
            match_seed,
            self.cancel,
        )?;
        Ok(Challenger {
            network: new,
            score,
        })
    }

    fn seeds(&self, round: u64) -> [u64; 3] {
        stream(self.plan.seed, round).random()
    }

    fn openings(&self) -> Openings<'_> {
        Openings {
            records: self.records,
        }
    }

    fn fit(
        &self,
        start: Option<&Network>,
        lessons: &[Lesson],
        seed: u64,
    ) -> Result<Network, Cancelled> {
        let schedule = Schedule {
            lessons,
            positions: self.plan.positions,
            rate: RATE,
        };
        fit(start, &schedule, &mut stream(seed, 0), self.cancel)
    }
}

const TABLE_BYTES: usize = 1 << 20;
/// A game that gets this far is called a draw.
const MOST_PLIES: usize = 100;
/// The last of so many openings is played, however uneven it looks.
const MOST_DRAWS: usize = 100;

/// The first side's share of the points. Each of `pairs` openings is played from both sides.
pub(super) fn play_match(
    sides: [&Network; 2],
    openings: Openings<'_>,
    pairs: usize,
    nodes: u64,
    seed: u64,
    cancel: &Cancel,
) -> Result<f64, Cancelled> {
    let question = Question::best(Budget::nodes(nodes));
    let play_pair = |number: usize| {
        let mut random = stream(seed, number as u64);
        let variant = Openings::variant(&mut random);
        let mut judge = Player::new(sides[1], variant, TABLE_BYTES, 1);
        let mut opening = openings.draw(variant, &mut random);
        for _ in 1..MOST_DRAWS {
            if !is_uneven(judge.think(&opening, question, cancel)[0].score) {
                break;
            }
            opening = openings.draw(variant, &mut random);
        }
        let moving_first = play(sides, opening.clone(), question, cancel);
        let moving_second = 1.0 - play([sides[1], sides[0]], opening, question, cancel);
        cancel.check()?;
        Ok(moving_first + moving_second)
    };
    let points: Result<f64, Cancelled> = (0..pairs).into_par_iter().map(play_pair).sum();
    Ok(points? / (2 * pairs) as f64)
}

/// The points of the side that moves first.
fn play(
    sides: [&Network; 2],
    mut position: Position,
    question: Question<'_>,
    cancel: &Cancel,
) -> f64 {
    let mut players = sides.map(|network| Player::new(network, position.variant, TABLE_BYTES, 1));
    let mut side = 0;
    while position.stone_count() < MOST_PLIES
        && let Some(best) = players[side].think(&position, question, cancel).pop()
    {
        position.play_unchecked(best.first());
        if position.winner().is_some() {
            return f64::from(side == 0);
        }
        side = 1 - side;
    }
    0.5
}
