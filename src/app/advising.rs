//! What the engine and the solver say. A budget is a number of nodes, so an answer repeats.

use serde::{Deserialize, Serialize};

use super::questions::Place;
use super::{App, AppError};
use crate::analysis::{Analyzer, Settings};
use crate::cancel::Cancel;
use crate::engine::Strength;
use crate::game::Point;
use crate::proof::Verdict;
use crate::random::stream;
use crate::review::{Attempt, Choice, Effort, USUAL_NODES, counsel, judge_attempt};
use crate::view::{Line, Review};

const CHOICES: usize = 3;
/// The looks that a page takes at a position, one after the other.
const LOOKS: [Effort; 3] = [
    Effort {
        engine: 60_000,
        solver: 20_000,
    },
    Effort {
        engine: 600_000,
        solver: 200_000,
    },
    Effort {
        engine: 5_000_000,
        solver: 1_500_000,
    },
];
const FOR_AN_ATTEMPT: Effort = Effort {
    engine: 600_000,
    solver: 1_000_000,
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AdviceQuestion {
    place: Place,
    /// How many looks the position has had.
    looks: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct AdviceAnswer {
    proof: Option<(Verdict, Vec<Point>)>,
    /// The best first. There are none where the engine cannot play.
    choices: Vec<Choice>,
    /// How many looks the position has had now.
    looks: usize,
    is_last: bool,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MoveQuestion {
    place: Place,
    /// From 1, the weakest.
    level: usize,
    seed: u32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AttemptQuestion {
    place: Place,
    tried: Point,
    /// The review's advice, if it has any.
    best: Option<Point>,
}

impl App {
    pub fn advice(
        &self,
        question: AdviceQuestion,
        cancel: &Cancel,
    ) -> Result<AdviceAnswer, AppError> {
        let position = question.place.position()?;
        position.check_not_won()?;
        let look = question.looks.min(LOOKS.len() - 1);
        let found = counsel(&position, CHOICES, LOOKS[look], cancel)?;
        Ok(AdviceAnswer {
            is_last: look + 1 == LOOKS.len() || found.proof.is_some(),
            looks: look + 1,
            proof: found.proof.map(|proof| (proof.verdict, proof.line)),
            choices: found.choices,
        })
    }

    pub fn engine_move(&self, question: MoveQuestion, cancel: &Cancel) -> Result<Point, AppError> {
        let position = question.place.for_the_engine()?;
        let strength = Strength::LEVELS.get(question.level.wrapping_sub(1));
        let strength = strength.ok_or(AppError::NoLevel(question.level))?;
        let point = strength.choose(&position, &mut stream(question.seed.into(), 0), cancel);
        cancel.check()?;
        point.ok_or(AppError::NoMove)
    }

    pub fn attempt(&self, question: AttemptQuestion, cancel: &Cancel) -> Result<Attempt, AppError> {
        let position = question.place.for_the_engine()?;
        let best = match question.best {
            Some(best) => best,
            None => {
                let choices = counsel(&position, 1, FOR_AN_ATTEMPT, cancel)?.choices;
                choices.first().ok_or(AppError::NoMove)?.line[0]
            }
        };
        for point in [question.tried, best] {
            position.clone().try_play(point)?;
        }
        Ok(judge_attempt(
            &position,
            question.tried,
            best,
            FOR_AN_ATTEMPT,
            cancel,
        )?)
    }

    /// As `analyze --review` gives it.
    pub fn review(&self, line: Line, cancel: &Cancel) -> Result<Option<Review>, AppError> {
        let (game, _) = line.playable()?;
        let analyzed = self.slow_threads.install(|| {
            Analyzer::new(Settings::default().with_review(USUAL_NODES)).try_analyze(&game, cancel)
        })?;
        Ok(Review::of(&analyzed))
    }
}
