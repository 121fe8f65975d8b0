//! Training in rounds: play, fit, and keep the new network only if it beats the last.

use rand::RngExt;

use super::Lesson;
use super::fitting::{Course, Diet, fit};
use super::matches::play_match;
use super::openings::Openings;
use super::self_play::play_lessons;
use crate::cancel::{Cancel, Cancelled};
use crate::network::Network;
use crate::random::stream;

/// The records' share of the positions, once there are games of the engine's own.
const RECORDS_SHARE: f64 = 0.1;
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
        let diet = Diet {
            lessons: self.records,
            share: 1.0,
        };
        self.fit(None, &[diet], self.plan.seed)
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
        let own = Diet {
            lessons,
            share: 1.0 - RECORDS_SHARE,
        };
        let records = Diet {
            lessons: self.records,
            share: RECORDS_SHARE,
        };
        let new = self.fit(Some(network), &[own, records], fitting_seed)?;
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
        diets: &[Diet<'_>],
        seed: u64,
    ) -> Result<Network, Cancelled> {
        let course = Course {
            diets,
            positions: self.plan.positions,
            rate: RATE,
        };
        fit(start, &course, &mut stream(seed, 0), self.cancel)
    }
}
