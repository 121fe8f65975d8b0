//! `analyze`, here or on a cluster.

use std::path::Path;

use super::keywords::parse;
use super::{Keywords, Saved, Watch};
use crate::failure::{Done, Failure};
use crate::flags::{AnalyzeFlags, RunFlags, Threads};
use crate::job::request::Request;
use crate::job::spread::{Requests, Spread};
use crate::job::{Batch, BatchReport};
use crate::layout::{PARTS, cache_folder, parts_within};
use crate::record::{Given, Problem, Severity};
use crate::results::{KeptParts, Results};
use crate::text::{counted, joined};

/// Analyses the inputs into `folder`.
pub fn analyze(inputs: &[Given], keywords: &Keywords, folder: &Path, watch: &Watch) -> Done<Saved> {
    let (flags, batch) = prepare(inputs, keywords, watch)?;
    let pool = flags.run.threads.own_pool()?;
    let report = pool.install(|| batch.run(folder, &watch.monitor()))?;
    conclude(&report, &flags.run, watch).map(Saved)
}

fn prepare(inputs: &[Given], keywords: &Keywords, watch: &Watch) -> Done<(AnalyzeFlags, Batch)> {
    let flags: AnalyzeFlags = parse(keywords)?;
    let batch = flags.batch(inputs)?;
    check_inputs(&batch, &flags.run, watch)?;
    Ok((flags, batch))
}

/// The command fails on these after the work, and leaves its results. An exception would lose them.
pub(super) fn check_inputs(batch: &Batch, flags: &RunFlags, watch: &Watch) -> Done {
    batch.inputs.check_complete()?;
    if !flags.strict.is_on {
        return Ok(());
    }
    let mut first = Vec::new();
    let counts = batch.inputs.try_read(&watch.cancel, |found| -> Done {
        let faults = found
            .problems()
            .into_iter()
            .filter(|one| one.severity != Severity::Note);
        first.extend(faults.take(Batch::FIRST_PROBLEMS - first.len()));
        Ok(())
    })?;
    flags
        .strict
        .check(counts)
        .map_err(|failure| with_problems(failure, &first))
}

fn with_problems(failure: Failure, problems: &[Problem]) -> Failure {
    match problems {
        [] => failure,
        _ => failure.followed_by(&joined(problems, "\n")),
    }
}

/// The results, or else why they do not count, with the first problems.
pub(super) fn conclude(report: &BatchReport, flags: &RunFlags, watch: &Watch) -> Done<Results> {
    flags
        .verdict(report)
        .map_err(|failure| with_problems(failure, &report.first_problems))?;
    for note in &report.notes {
        watch.note(note);
    }
    if let Some(first) = report
        .first_problems
        .first()
        .filter(|_| report.counts.problems > 0)
    {
        watch.note(format!(
            "the inputs have {}, listed in the `problems` of `analyze`. The first:\n{first}",
            counted(report.counts.problems, "problem")
        ));
    }
    Ok(Results::open(&report.folder)?)
}

/// An analysis whose searches are done by workers.
pub struct Cluster {
    flags: AnalyzeFlags,
    spread: Spread,
}

impl Cluster {
    /// If `folder` is temporary, the answers are kept in the user's cache, to outlive it.
    pub fn begin(
        inputs: &[Given],
        keywords: &Keywords,
        folder: &Path,
        is_temporary: bool,
        watch: &Watch,
    ) -> Done<(Cluster, Requests)> {
        let (flags, batch) = prepare(inputs, keywords, watch)?;
        let parts_home = if is_temporary {
            cache_folder().join(PARTS)
        } else {
            parts_within(folder)
        };
        let monitor = watch.monitor();
        flags.run.threads.own_pool()?.install(|| {
            let spread = Spread::begin(batch, folder, &parts_home, &monitor)?;
            let requests = spread.requests(&monitor)?;
            Ok((Cluster { flags, spread }, requests))
        })
    }

    /// Keeps what [`answer`] gave.
    pub fn keep(&mut self, answer: &[u8]) -> Done {
        Ok(self.spread.keep(answer)?)
    }

    /// Writes the results. The parts are to be discarded once the user has those.
    pub fn finish(self, watch: &Watch) -> Done<(Saved, KeptParts)> {
        let pool = self.flags.run.threads.own_pool()?;
        let (report, parts) = pool.install(|| self.spread.finish(&watch.monitor()))?;
        Ok((Saved(conclude(&report, &self.flags.run, watch)?), parts))
    }
}

/// A worker's task. It takes one thread, since the executor decides how many run at once.
pub fn answer(request: &[u8], watch: &Watch) -> Done<Vec<u8>> {
    let pool = Threads::ONE.own_pool()?;
    Ok(pool.install(|| Request::answer(request, &watch.monitor()))?)
}
