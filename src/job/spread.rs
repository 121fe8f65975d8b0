//! A batch whose searches are done elsewhere. It cuts the games into requests and keeps the
//! answers; whoever calls it carries them to and fro.

use std::path::Path;

use super::batch::Beginning;
use super::request::Request;
use super::survey::Survey;
use super::{Batch, BatchReport, Error, Monitor};
use crate::analysis::Method;
use crate::record::{Found, InputError};
use crate::results::{Folder, KeptParts};

/// Even a small batch is cut so finely, if it has the games, so that every worker gets some.
const LEAST_PARTS: u64 = 64;

/// It holds the folder's lock for as long as it lives.
pub(crate) struct Spread {
    batch: Batch,
    survey: Survey,
    state: Beginning,
    parts: KeptParts,
}

/// What is left to do.
#[derive(Default)]
pub struct Requests {
    /// Each is one task for a worker, and comes with the plies of its games.
    pub all: Vec<(Vec<u8>, u64)>,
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
        let state = batch.begin(folder, &survey, monitor)?;
        let settings = match &state {
            Beginning::Underway(underway) => &underway.settings,
            Beginning::Whole(_) => &batch.settings,
        };
        let mut parts = KeptParts::new(parts_home, &settings.method);
        parts.take_up(&monitor.cancel)?;
        Ok(Spread {
            batch,
            survey,
            state,
            parts,
        })
    }

    pub fn requests(&self, monitor: &Monitor<'_>) -> Result<Requests, Error> {
        let Beginning::Underway(underway) = &self.state else {
            return Ok(Requests::default());
        };
        let places = self.survey.places(self.batch.shard());
        let unwritten = places.start + underway.writer.counts().games..places.end;
        let total = self.survey.plies(places);
        let goal = usual_plies(&underway.settings.method).min(total.div_ceil(LEAST_PARTS));

        let mut all = Vec::new();
        let mut request = Request::new(&underway.settings, self.batch.megabytes);
        let mut place = 0;
        self.batch.inputs.try_read(&monitor.cancel, |found| {
            if let Found::Game(chosen) = found {
                if unwritten.contains(&place) && !self.parts.has(&chosen.game) {
                    request.add(&chosen.game);
                }
                if request.plies() >= goal {
                    all.extend(request.dispatch());
                }
                place += 1;
            }
            Ok::<(), Error>(())
        })?;
        all.extend(request.dispatch());
        let left = all.iter().map(|(_, plies)| plies).sum();
        Ok(Requests {
            all,
            finished_plies: total.saturating_sub(left),
        })
    }

    /// Keeps an answer on disk. Answers may come in any order.
    pub fn keep(&mut self, answer: &[u8]) -> Result<(), Error> {
        Ok(self.parts.keep(answer)?)
    }

    /// Writes the results as a single run does. Any game without an answer is searched here. The
    /// parts are the caller's to discard, once the results are safe.
    pub fn finish(mut self, monitor: &Monitor<'_>) -> Result<(BatchReport, KeptParts), Error> {
        let underway = match self.state {
            Beginning::Whole(report) => return Ok((*report, self.parts)),
            Beginning::Underway(underway) => *underway,
        };
        // Days may have passed.
        let now = Survey::take(&self.batch.inputs, &monitor.cancel)?;
        if now.fingerprint != self.survey.fingerprint {
            return Err(InputError::Changed.into());
        }
        let report = self
            .batch
            .complete(underway, &mut self.parts, &self.survey, monitor)?;
        Ok((report, self.parts))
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
