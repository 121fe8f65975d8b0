//! Writes results as they come, with checkpoints to resume from.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::table_writer::TableWriters;
use super::{At, FileError, Folder, Run, Stage, problems};
use crate::analysis::AnalyzedGame;
use crate::layout::{self, BATCH_STAGE, PROBLEMS, RUN};
use crate::note::Note;
use crate::record::{Counts, Found, Problem, Severity};

pub(crate) enum Start {
    Writing(Box<Writer>),
    /// The folder already holds the whole of this run.
    Finished(Folder, Counts),
}

pub(crate) struct Writer {
    stage: Stage,
    run: Run,
    tables: TableWriters,
}

impl Writer {
    /// Starts afresh. An unfinished run is set aside.
    pub fn start(folder: Folder, run: Run, tell: &dyn Fn(Note)) -> Result<Start, FileError> {
        folder.set_batch_aside(tell)?;
        Writer::open(
            folder,
            Checkpoint {
                run,
                lengths: [0; 3],
            },
        )
    }

    /// Goes on from the last checkpoint of the same `run`. Work of another run is an error, since
    /// the user expects to go on.
    pub fn resume(folder: Folder, run: Run, tell: &dyn Fn(Note)) -> Result<Start, FileError> {
        if let Some(checkpoint) = folder.take_batch_up(&run, tell)? {
            return Writer::open(folder, checkpoint);
        }
        let home = folder.path();
        let stage = folder.stage_path(BATCH_STAGE);
        if Checkpoint::exists(&stage) {
            run.check_same(&Checkpoint::read(&stage)?.run).at(home)?;
        }
        if let Ok(finished) = Run::read(home) {
            run.check_same(&finished).at(home)?;
            return Ok(Start::Finished(folder, finished.counts));
        }
        if let Some(aside) = layout::batches_set_aside(home).last() {
            run.check_same(&Checkpoint::read(aside)?.run).at(home)?;
        }
        Writer::start(folder, run, tell)
    }

    fn open(folder: Folder, Checkpoint { run, lengths }: Checkpoint) -> Result<Start, FileError> {
        let stage = folder.resume_stage(BATCH_STAGE)?;
        stage.claim(RUN)?;
        let tables = TableWriters::open(&stage, &run.settings.method, lengths)?;
        let mut writer = Writer { stage, run, tables };
        writer.checkpoint()?;
        Ok(Start::Writing(Box::new(writer)))
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The results folder.
    pub fn path(&self) -> &Path {
        self.stage.folder().path()
    }

    /// What has been written, earlier sittings included.
    pub fn counts(&self) -> Counts {
        self.run.counts
    }

    /// Counts a find and writes its problems. A game's rows follow through [`Writer::add_rows`].
    pub fn add_find(&mut self, found: &Found) -> Result<(), FileError> {
        self.run.counts.count(found);
        for problem in found.problems() {
            self.tables.add_problem(&problem)?;
        }
        Ok(())
    }

    /// Counts and writes a problem that came up in the analysis.
    pub fn add_problem(&mut self, problem: &Problem) -> Result<(), FileError> {
        self.run.counts.count_severity(problem.severity);
        self.tables.add_problem(problem)
    }

    pub fn add_rows(&mut self, analyzed: &AnalyzedGame) -> Result<(), FileError> {
        self.tables.add_game(analyzed)
    }

    pub fn checkpoint(&mut self) -> Result<(), FileError> {
        let checkpoint = Checkpoint {
            run: self.run.clone(),
            lengths: self.tables.flush()?,
        };
        checkpoint.write(&self.stage.folder().stage_path(BATCH_STAGE))
    }

    /// Replaces the folder's earlier results with these.
    pub fn finish(mut self, tell: &dyn Fn(Note)) -> Result<Folder, FileError> {
        self.checkpoint()?;
        self.tables.close()?;
        let folder = self.stage.publish_results(&self.run, tell)?;
        folder.drop_attempts(&self.run)?;
        Ok(folder)
    }

    /// The first problems so far, notes last.
    pub fn first_problems(&mut self, count: usize) -> Result<Vec<Problem>, FileError> {
        self.tables.flush()?;
        let mut first = Vec::new();
        problems::read(self.stage.claim(PROBLEMS)?, |problem| {
            first.push(problem);
            first.sort_by_key(|problem| problem.severity == Severity::Note);
            first.truncate(count);
        })?;
        Ok(first)
    }

    /// Leaves the folder's earlier results as they are.
    pub fn abandon(self) -> Result<(), FileError> {
        // Some systems cannot remove a file that is open.
        drop(self.tables);
        self.stage.abandon()
    }
}
