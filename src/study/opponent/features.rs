//! What a person may go by in choosing between moves.

use std::collections::BTreeMap;

use crate::analysis::win_chance::logistic;
use crate::analysis::{Analyzer, Settings};
use crate::game::{Frame, Move, Point, Position, Prospect, Size, Threat, Variant};
use crate::search::exact::{Asked, Scn, WIN};
use crate::search::network::{Evaluator, Network, UNIT};
use crate::support::cancel::{Cancel, Cancelled};

/// So many of the engine's likeliest moves are described. The rest are one option together.
const DESCRIBED: usize = 12;
/// People stray from the engine's order further than it expects, so the rest share more evenly.
const REST_SHARPNESS: f64 = 0.5;
const THRESHOLD: i32 = 8000;
const MARGIN: i32 = 1000;

pub(super) const NAMES: [&str; 14] = [
    "rank", "rest", "chance", "five", "block", "four", "three", "near", "m", "m_loses", "m_wins",
    "scn", "rise", "fall",
];
pub(super) type Features = [f32; NAMES.len()];
const RANK: usize = 0;
const REST: usize = 1;
const CHANCE: usize = 2;
const M: usize = 8;
const SCN: usize = 11;

/// Which of the exact search's values a model goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parts {
    pub m: bool,
    pub scn: bool,
    pub rise: bool,
    pub fall: bool,
}

impl Parts {
    pub const ALL: Parts = Parts {
        m: true,
        scn: true,
        rise: true,
        fall: true,
    };
    pub const NONE: Parts = Parts {
        m: false,
        scn: false,
        rise: false,
        fall: false,
    };

    /// Whether each feature is used.
    pub(super) fn mask(self) -> [bool; NAMES.len()] {
        let mut mask = [true; NAMES.len()];
        mask[M..].copy_from_slice(&[self.m, self.m, self.m, self.scn, self.rise, self.fall]);
        mask
    }
}

/// A position's moves. Those that are mirror images of each other are one.
pub(crate) struct Options {
    pub(super) points: Vec<Point>,
    /// One for each point, and one more for the rest if there are any.
    pub(super) features: Vec<Features>,
    /// Each with its share of the rest.
    pub(super) rest: Vec<(Point, f64)>,
}

/// A position's options, and the one that was played. Of the rest, only that one is kept.
pub(crate) struct Decision {
    pub(super) options: Options,
    pub(super) played: Point,
}

impl Decision {
    pub(super) fn chosen(&self) -> usize {
        let points = &self.options.points;
        points
            .iter()
            .position(|&point| point == self.played)
            .unwrap_or(points.len())
    }
}

/// Describes the positions of one variant, which the engine must be able to play.
pub(crate) struct Describer<'a> {
    evaluator: Evaluator,
    analyzer: &'a Analyzer,
    parts: Parts,
}

impl<'a> Describer<'a> {
    /// The search that the features come from, whatever the user's is.
    pub fn analyzer() -> Analyzer {
        Analyzer::new(Settings::default())
    }

    pub fn new(variant: Variant, analyzer: &'a Analyzer, parts: Parts) -> Describer<'a> {
        Describer {
            evaluator: Evaluator::new(Network::built_in(), variant),
            analyzer,
            parts,
        }
    }

    pub fn options(&mut self, position: &Position, cancel: &Cancel) -> Result<Options, Cancelled> {
        let mut likeliest = self.odds(position);
        let mut rest = likeliest.split_off(DESCRIBED.min(likeliest.len()));
        let mut features: Vec<Features> = likeliest
            .iter()
            .map(|&(point, odds)| self.describe(position, point, odds))
            .collect();
        let points: Vec<Point> = likeliest.iter().map(|one| one.0).collect();
        if self.parts != Parts::NONE {
            self.add_values(position, &points, &mut features, cancel)?;
        }
        centre(&mut features);
        if !rest.is_empty() {
            let mut together = Features::default();
            together[RANK] = libm::log(rest.iter().map(|one| one.1).sum()) as f32;
            together[REST] = 1.0;
            features.push(together);
        }
        let total: f64 = rest
            .iter()
            .map(|one| libm::pow(one.1, REST_SHARPNESS))
            .sum();
        for one in &mut rest {
            one.1 = libm::pow(one.1, REST_SHARPNESS) / total;
        }
        Ok(Options {
            points,
            features,
            rest,
        })
    }

    /// `None` for a pass or a foul.
    pub fn decision(
        &mut self,
        position: &Position,
        step: Move,
        cancel: &Cancel,
    ) -> Result<Option<Decision>, Cancelled> {
        let Some(point) = step.point.filter(|&point| position.foul(point).is_none()) else {
            return Ok(None);
        };
        let mut options = self.options(position, cancel)?;
        let played = Frame::of(position).representative(point);
        options.rest.retain(|one| one.0 == played);
        options.rest.shrink_to_fit();
        Ok(Some(Decision { options, played }))
    }

    /// The engine's own probability of each legal move, the likeliest first.
    fn odds(&mut self, position: &Position) -> Vec<(Point, f64)> {
        /// In log-odds from the best. Nothing that is legal is impossible.
        const LOWEST: f64 = -12.0;
        /// The network has never been asked to rank a five or its block, since the search knows
        /// them.
        const FORCED: f64 = 4.0;
        let frame = Frame::of(position);
        let mut ranks = Vec::new();
        let spots = position
            .legal_moves()
            .into_iter()
            .map(|point| Size::LARGEST.index(point));
        self.evaluator
            .rank(&position.board, position.turn, spots, |spot, rank| {
                ranks.push((spot, rank))
            });
        let highest = ranks.iter().map(|one| one.1).max().unwrap_or(0);
        let mut odds: BTreeMap<Point, f64> = BTreeMap::new();
        for (spot, rank) in ranks {
            let point = Size::LARGEST.point(spot);
            let gap = if position.wins(point, position.turn) {
                2.0 * FORCED
            } else if position.wins(point, !position.turn) {
                FORCED
            } else {
                f64::from(rank - highest) / f64::from(UNIT)
            };
            *odds.entry(frame.representative(point)).or_default() += libm::exp(gap.max(LOWEST));
        }
        let total: f64 = odds.values().sum();
        let mut odds: Vec<(Point, f64)> = odds
            .into_iter()
            .map(|(point, odds)| (point, odds / total))
            .collect();
        odds.sort_by(|one, other| {
            other
                .1
                .total_cmp(&one.1)
                .then_with(|| frame.stored(one.0).cmp(&frame.stored(other.0)))
        });
        odds
    }

    fn describe(&mut self, position: &Position, point: Point, odds: f64) -> Features {
        let turn = position.turn;
        let prospects = Prospect::table(position.variant, turn);
        let windows = position.board.windows(point, turn).into_iter();
        let threat = windows
            .map(|window| prospects[window.window_index()].threat)
            .max();
        let mut board = position.board.clone();
        board.toggle(point, turn);
        let chance = logistic(-f64::from(self.evaluator.value(&board, !turn)) / f64::from(UNIT));
        let last = position.moves().next_back().and_then(|step| step.point);
        let signs = [
            position.wins(point, turn),
            position.wins(point, !turn),
            matches!(threat, Some(Threat::Four | Threat::OpenFour)),
            threat == Some(Threat::OpenThree),
            last.is_some_and(|last| last.distance(point) <= 2),
        ];
        let mut features = Features::default();
        features[RANK] = libm::log(odds) as f32;
        features[CHANCE] = 4.0 * chance as f32;
        features[CHANCE + 1..M].copy_from_slice(&signs.map(f32::from));
        features
    }

    fn add_values(
        &self,
        position: &Position,
        points: &[Point],
        features: &mut [Features],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let search = |line: &[Point], asked| {
            self.analyzer
                .positions
                .search_line(position, line, asked, cancel)
        };
        let thresholds: &[i32] = if self.parts.scn { &[THRESHOLD] } else { &[] };
        let margins: &[i32] = if self.parts.rise || self.parts.fall {
            &[MARGIN]
        } else {
            &[]
        };
        let size = |counts: &[Scn]| {
            let count = counts
                .first()
                .map_or(0, |count| count.finite().unwrap_or(u64::MAX).min(5000));
            libm::log1pf(count as f32) / 2.0
        };
        for (&point, features) in points.iter().zip(features) {
            // Rise and fall count from the move's own M.
            let values = search(&[point], Asked::new(thresholds, margins))?;
            let m = values.m.clamp(-40_000, 40_000) as f32;
            features[M] = 6.0 * m / (m.abs() + 20_000.0);
            features[M + 1] = f32::from(values.m == -WIN);
            features[M + 2] = f32::from(values.m == WIN);
            features[SCN..].copy_from_slice(
                &[&values.scn, &values.rise, &values.fall].map(|counts| size(counts)),
            );
        }
        Ok(())
    }
}

/// Counts each feature from its mean, so that the rest, which have none, stand as an average move.
fn centre(all: &mut [Features]) {
    for place in CHANCE..NAMES.len() {
        let mean = all.iter().map(|features| features[place]).sum::<f32>() / all.len() as f32;
        for features in all.iter_mut() {
            features[place] -= mean;
        }
    }
}
