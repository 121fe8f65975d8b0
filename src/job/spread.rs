//! A batch whose searches are done elsewhere. It cuts the games into requests and keeps the
//! answers; whoever calls it carries them to and fro.

use std::path::Path;

use super::batch::{Beginning, Underway};
use super::request::Request;
use super::survey::Survey;
use super::{Batch, BatchReport, Error, Monitor};
use crate::analysis::Method;
use crate::record::{Found, InputError};
use crate::results::Folder;

/// Even a small batch is cut so finely, if it has the games, so that every worker gets some.
const LEAST_PARTS: u64 = 64;

/// It holds the folder's lock for as long as it lives.
pub(crate) struct Spread {
    batch: Batch,
    survey: Survey,
    state: Beginning,
}

/// What is left to do.
#[derive(Default)]
pub struct Requests {
    /// Each is one task for a worker.
    pub all: Vec<Vec<u8>>,
    /// The plies of their games.
    pub plies: u64,
    /// The plies that earlier attempts have finished.
    pub finished_plies: u64,
}

impl Spread {
    /// Answers are kept within `parts_home`, and those of an earlier attempt are taken up.
    pub fn begin(
        batch: Batch,
        folder: &Path,
        parts_home: &Path,
        monitor: &Monitor<'_>,
    ) -> Result<Spread, Error> {
        let folder = Folder::open(folder)?;
        let survey = batch.survey(&[&batch.settings], monitor)?;
        let mut state = batch.begin(folder, parts_home, &survey, monitor)?;
        if let Beginning::Underway(underway) = &mut state {
            underway.parts.take_up(&monitor.cancel)?;
        }
        Ok(Spread {
            batch,
            survey,
            state,
        })
    }

    pub fn requests(&self, monitor: &Monitor<'_>) -> Result<Requests, Error> {
        let mut requests = Requests::default();
        let Beginning::Underway(underway) = &self.state else {
            return Ok(requests);
        };
        let Underway {
            writer,
            settings,
            parts,
            ..
        } = &**underway;
        let places = self.survey.places(self.batch.shard());
        let unwritten = places.start + writer.counts().games..places.end;
        let total = self.survey.plies(places);
        let goal = usual_plies(&settings.method).min(total.div_ceil(LEAST_PARTS));

        let mut request = Request::new(parts.run(), settings, self.batch.megabytes);
        let mut in_request = 0;
        let mut place = 0;
        let counts = self.batch.inputs.try_read(&monitor.cancel, |found| {
            let Found::Game(chosen) = found else {
                return Ok::<(), Error>(());
            };
            if unwritten.contains(&place) && !parts.has(place) {
                request.add(place, &chosen.game);
                in_request += chosen.game.moves.len() as u64;
                requests.plies += chosen.game.moves.len() as u64;
            }
            if in_request >= goal {
                requests.all.extend(request.dispatch());
                in_request = 0;
            }
            place += 1;
            Ok(())
        })?;
        if counts.games != self.survey.games() {
            return Err(InputError::Changed.into());
        }
        requests.all.extend(request.dispatch());
        requests.finished_plies = total.saturating_sub(requests.plies);
        Ok(requests)
    }

    /// Keeps an answer on disk, and returns its number of plies. Answers may come in any order.
    pub fn keep(&mut self, answer: &[u8]) -> Result<u64, Error> {
        match &mut self.state {
            Beginning::Underway(underway) => Ok(underway.parts.keep(answer)?),
            Beginning::Whole(_) => Ok(0),
        }
    }

    /// Writes the results as a single run does. Any game without an answer is searched here.
    pub fn finish(self, monitor: &Monitor<'_>) -> Result<BatchReport, Error> {
        let underway = match self.state {
            Beginning::Whole(report) => return Ok(*report),
            Beginning::Underway(underway) => *underway,
        };
        // Days may have passed, and the answers go by the games' places.
        if Survey::take(&self.batch.inputs, &monitor.cancel)?.fingerprint != self.survey.fingerprint
        {
            return Err(InputError::Changed.into());
        }
        self.batch.complete(underway, &self.survey, monitor)
    }
}

/// The plies that one thread does in some seconds: long beside the cost of a task, and short
/// enough that a lost worker loses little.
fn usual_plies(method: &Method) -> u64 {
    let plies = if method.review_nodes.is_some() {
        150
    } else if method.proof_nodes.is_some() {
        1000
    } else {
        20_000
    };
    // Each ply beyond the fourth costs about six times as much.
    plies.min(20_000 / 6u64.pow(method.depth.saturating_sub(4).into()))
}
