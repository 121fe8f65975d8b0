//! How well a search's indicators foretell what a deeper search does to M.

use std::fmt;

use rayon::prelude::*;

use super::Indicator;
use super::auc::{Estimate, Ranking};
use super::logistic::{Examples, counts_used, of_count, of_stage, of_value};
use crate::analysis::{AnalyzedGame, Method, Unit};
use crate::game::Color;
use crate::search::exact::WIN;
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::text::grouped;

/// The positions before this ply are the same in nearly all games.
const FIRST_PLY: usize = 3;
/// Enough for the thresholds that fit the games and the evaluation's own together.
const MOST_COUNTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Lower,
    Higher,
}

impl Direction {
    pub const ALL: [Direction; 2] = [Direction::Lower, Direction::Higher];

    pub fn name(self) -> &'static str {
        match self {
            Direction::Lower => "lower",
            Direction::Higher => "higher",
        }
    }
}

/// What is asked to foretell the change. It prints as the tables name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predictor {
    One(Indicator),
    AllScns,
    AllMargins,
}

impl Predictor {
    pub fn name(self) -> &'static str {
        match self {
            Predictor::One(indicator) => indicator.name(),
            Predictor::AllScns => "all_scn",
            Predictor::AllMargins => "all_margins",
        }
    }

    pub fn indicator(self) -> Option<Indicator> {
        match self {
            Predictor::One(indicator) => Some(indicator),
            Predictor::AllScns | Predictor::AllMargins => None,
        }
    }

    pub fn title(self) -> String {
        match self {
            Predictor::One(indicator) => indicator.title(),
            Predictor::AllScns => "All SCNs".into(),
            Predictor::AllMargins => "All rises and falls".into(),
        }
    }
}

impl fmt::Display for Predictor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Predictor::One(indicator) => indicator.fmt(f),
            _ => f.pad(self.name()),
        }
    }
}

pub(crate) struct PredictorScores {
    pub predictor: Predictor,
    /// The AUC of one indicator's own value, taken the way round that is at least a coin toss.
    pub alone: Option<Estimate>,
    /// Whether that way is that low values foretell the change.
    is_reversed: bool,
    /// The AUC of the model of M when it is told the predictor too.
    pub with_m: Estimate,
}

impl PredictorScores {
    /// Which of an indicator's values foretell the change.
    pub fn foretold_by(&self) -> Option<&'static str> {
        let side = if self.is_reversed { "low" } else { "high" };
        self.alone.as_ref().map(|_| side)
    }
}

/// The findings for a change in one direction.
pub(crate) struct ChangeScores {
    pub direction: Direction,
    /// The rows in which it happens.
    pub cases: usize,
    /// The AUC of a logistic model of M, the colour and the ply.
    pub m: Estimate,
    pub lines: Vec<PredictorScores>,
}

impl ChangeScores {
    /// Where it `is_brief`, without the single counts that a line has all together.
    pub fn shown(&self, is_brief: bool) -> Vec<&PredictorScores> {
        let is_in_group = |predictor: Predictor| {
            let group = match predictor.indicator() {
                Some(indicator) if indicator.threshold().is_some() => Predictor::AllScns,
                Some(indicator) if indicator.margin().is_some() => Predictor::AllMargins,
                _ => return false,
            };
            self.lines.iter().any(|line| line.predictor == group)
        };
        let lines = self.lines.iter();
        lines
            .filter(|line| !(is_brief && is_in_group(line.predictor)))
            .collect()
    }
}

pub(crate) struct Deepening {
    pub depth: u8,
    pub deeper: u8,
    pub change: i32,
    pub games: usize,
    pub rows: usize,
    pub events: Vec<ChangeScores>,
}

impl Deepening {
    /// Whether M changes in some rows and not in others, so that there is an AUC.
    pub fn has_findings(&self) -> bool {
        self.events.iter().any(|event| !event.m.value.is_nan())
    }
    pub fn question(&self, event: &ChangeScores) -> String {
        format!(
            "M at depth {} is at least {} {} than at depth {}",
            self.deeper,
            grouped(self.change),
            event.direction.name(),
            self.depth
        )
    }
}

/// A row of the shallower run whose M is no forced result, since those cannot change.
struct Sample {
    game: u32,
    /// The deeper M less this one.
    change: i32,
    values: Vec<f64>,
    /// What the model of M knows.
    known: Vec<f64>,
}

/// The same games' rows at two depths.
pub(crate) struct Samples {
    unit: Unit,
    indicators: Vec<Indicator>,
    depth: u8,
    deeper: u8,
    games: u32,
    rows: Vec<Sample>,
}

impl Samples {
    pub fn new(shallow: &Method, deeper: u8) -> Samples {
        Samples {
            unit: shallow.unit(),
            indicators: Indicator::all(shallow),
            depth: shallow.depth,
            deeper,
            games: 0,
            rows: Vec::new(),
        }
    }

    pub fn add(&mut self, shallow: &AnalyzedGame, deep: &AnalyzedGame) {
        for (row, deeper) in shallow.rows.iter().zip(&deep.rows) {
            if row.ply >= FIRST_PLY && row.m.abs() != WIN {
                let stage = of_stage(row.player() == Color::Black, row.ply);
                self.rows.push(Sample {
                    game: self.games,
                    change: deeper.m - row.m,
                    values: Indicator::values(row).collect(),
                    known: [&of_value(self.unit.in_points(row.m.into()))[..2], &stage].concat(),
                });
            }
        }
        self.games += 1;
    }

    /// `None` if there is no row.
    pub fn study(
        &self,
        change: i32,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Option<Deepening>, Cancelled> {
        if self.rows.is_empty() {
            return Ok(None);
        }
        let mut events = Vec::new();
        for direction in Direction::ALL {
            events.push(self.scores(direction, change, seed, cancel)?);
        }
        Ok(Some(Deepening {
            depth: self.depth,
            deeper: self.deeper,
            change,
            games: self.games as usize,
            rows: self.rows.len(),
            events,
        }))
    }

    /// Each with the places of its values. M comes first.
    fn predictors(&self) -> Vec<(Predictor, Vec<usize>)> {
        let [scns, margins] = counts_used(&self.indicators, MOST_COUNTS);
        let one = |place: usize| (Predictor::One(self.indicators[place]), vec![place]);
        let plain = [Indicator::M, Indicator::Static].map(|one| one.place_among(&self.indicators));
        let mut predictors = plain.map(one).to_vec();
        for (group, places) in [(Predictor::AllScns, scns), (Predictor::AllMargins, margins)] {
            predictors.extend(places.iter().copied().map(one));
            if places.len() > 1 {
                predictors.push((group, places));
            }
        }
        predictors
    }

    fn scores(
        &self,
        direction: Direction,
        change: i32,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<ChangeScores, Cancelled> {
        let happens = |row: &Sample| match direction {
            Direction::Lower => row.change <= -change,
            Direction::Higher => row.change >= change,
        };
        let predictors = self.predictors();
        let rankings = predictors.par_iter().map(|(predictor, places)| {
            cancel.check()?;
            let mut rankings = vec![self.with_m(places, &happens)];
            if predictor.indicator().is_some() {
                let score = |row: &Sample| (row.values[places[0]], happens(row), row.game);
                rankings.push(Ranking::new(self.rows.iter().map(score).collect()));
            }
            Ok(rankings)
        });
        let rankings: Vec<Vec<Ranking>> = rankings.collect::<Result<_, Cancelled>>()?;
        let rankings: Vec<Ranking> = rankings.into_iter().flatten().collect();
        let estimates = Estimate::of(&rankings, self.games as usize, seed, cancel)?;

        let mut lines = Vec::new();
        let mut next = 0;
        for (predictor, _) in predictors {
            let alone = predictor.indicator().map(|_| &estimates[next + 1]);
            let is_reversed = alone.is_some_and(|auc| auc.value < 0.5);
            let turned = |auc: &[f64]| if is_reversed { 1.0 - auc[0] } else { auc[0] };
            lines.push(PredictorScores {
                predictor,
                alone: alone.map(|auc| Estimate::combined(&[auc], turned)),
                is_reversed,
                with_m: estimates[next].clone(),
            });
            next += 1 + usize::from(alone.is_some());
        }
        Ok(ChangeScores {
            direction,
            cases: self.rows.iter().filter(|row| happens(row)).count(),
            m: lines[0].with_m.clone(),
            lines,
        })
    }

    fn with_m(&self, places: &[usize], happens: &impl Fn(&Sample) -> bool) -> Ranking {
        let mut examples = Examples::default();
        let mut features = Vec::new();
        for row in &self.rows {
            features.clone_from(&row.known);
            for &place in places {
                match self.indicators[place] {
                    Indicator::Count(_) => features.push(of_count(row.values[place])),
                    Indicator::Static => {
                        features.extend(&of_value(self.unit.in_points(row.values[place]))[..2])
                    }
                    Indicator::M | Indicator::WinChance => {}
                }
            }
            examples.add(features.iter().copied(), happens(row), row.game);
        }
        examples.cross_validated()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::analysis::{Count, Settings};

    #[test]
    fn only_the_count_that_knows_the_change_gets_the_credit() {
        let settings = Settings::default().with_margins([1000]).unwrap();
        let mut samples = Samples::new(settings.method(), 6);
        let mut random = crate::support::random::stream(1, 1);
        samples.games = 50;
        for row in 0..1000 {
            let values: Vec<f64> = (0..8).map(|_| random.random_range(1.0..100.0)).collect();
            let fall = values[4];
            samples.rows.push(Sample {
                game: row % 50,
                change: if fall < 20.0 { -3000 } else { -2999 },
                known: vec![1.0, values[5] / 100.0],
                values,
            });
        }
        let study = samples.study(3000, 1, &Cancel::new()).unwrap().unwrap();
        let [lower, higher] = &study.events[..] else {
            panic!()
        };
        assert!(lower.cases > 100 && higher.cases == 0 && higher.m.value.is_nan());
        for line in &lower.lines {
            let is_fall = line.predictor == Predictor::One(Indicator::Count(Count::Fall(1000)));
            if is_fall {
                assert!(line.is_reversed && line.alone.as_ref().unwrap().value == 1.0);
            }
            let gain = line.with_m.minus(&lower.m).value;
            assert_eq!(
                gain > 0.15,
                is_fall || line.predictor == Predictor::AllMargins
            );
        }
    }
}
