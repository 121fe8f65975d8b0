//! Writes results as they come, with checkpoints to resume from.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder::write_whole;
use super::table_writer::TableWriters;
use super::{At, FileCause, FileError, Folder, Run, Stage, problems};
use crate::analysis::AnalyzedGame;
use crate::records::{Counts, Found, Problem, Severity};
use crate::support::layout::{self, BATCH_STAGE, PROBLEMS, RUN, SET_ASIDE};
use crate::support::note::Note;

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
            Checkpoint::read(&stage)?.check_is_of(&run).at(home)?;
        }
        let finished = Run::read(home).map(|held| run.check_same(&held).map(|()| held.counts));
        if let Ok(Ok(counts)) = finished {
            return Ok(Start::Finished(folder, counts));
        }
        if let Some(aside) = layout::batches_set_aside(home).last() {
            Checkpoint::read(aside)?.check_is_of(&run).at(home)?;
        }
        if let Ok(refusal) = finished {
            refusal.at(home)?;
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

    /// What has been written, earlier attempts included.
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

/// Hidden, so that it is never published.
const CHECKPOINT: &str = ".checkpoint";

/// Whatever the tables hold past these lengths is written again.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub run: Run,
    /// Of the plies, the games and the problems.
    pub lengths: [u64; 3],
}

impl Checkpoint {
    pub fn exists(stage: &Path) -> bool {
        stage.join(CHECKPOINT).exists()
    }

    pub fn read(stage: &Path) -> Result<Checkpoint, FileError> {
        let path = stage.join(CHECKPOINT);
        let parsed = serde_json::from_slice(&fs::read(&path).at(&path)?);
        parsed
            .map_err(|error| FileCause::DamagedCheckpoint(error.to_string()))
            .at(&path)
    }

    fn check_is_of(&self, run: &Run) -> Result<(), FileCause> {
        if self.run.version != run.version {
            return Err(FileCause::BegunByOtherVersion(self.run.version.clone()));
        }
        run.check_same(&self.run)
    }

    pub fn write(&self, stage: &Path) -> Result<(), FileError> {
        write_whole(
            &stage.join(CHECKPOINT),
            serde_json::json!(self).to_string().as_bytes(),
        )
    }
}

impl Folder {
    /// The unfinished batches of `run`, each with its folder.
    fn unfinished(&self, run: &Run) -> Vec<(PathBuf, Checkpoint)> {
        let mut stages = layout::batches_set_aside(self.path());
        stages.push(self.stage_path(BATCH_STAGE));
        let read = |stage: PathBuf| Some((stage.clone(), Checkpoint::read(&stage).ok()?));
        let all = stages.into_iter().filter_map(read);
        all.filter(|(_, checkpoint)| run.check_same(&checkpoint.run).is_ok())
            .collect()
    }

    /// Clears the stage, and keeps what is on it if any game is done.
    pub(super) fn set_batch_aside(&self, tell: &dyn Fn(Note)) -> Result<(), FileError> {
        let stage = self.stage_path(BATCH_STAGE);
        if Checkpoint::read(&stage).is_ok_and(|checkpoint| checkpoint.run.counts.games > 0) {
            let mut names =
                (1..).map(|number: u64| self.stage_path(&format!("{SET_ASIDE}{number}")));
            let aside = names.find(|path| !path.exists()).unwrap_or_default();
            fs::rename(&stage, &aside).at(&stage)?;
            tell(Note::SetAside(aside));
        } else if stage.exists() {
            fs::remove_dir_all(&stage).at(&stage)?;
        }
        Ok(())
    }

    /// Puts the batch of `run` that has come furthest on the stage, if there is one.
    pub(super) fn take_batch_up(
        &self,
        run: &Run,
        tell: &dyn Fn(Note),
    ) -> Result<Option<Checkpoint>, FileError> {
        let furthest = self
            .unfinished(run)
            .into_iter()
            .max_by_key(|(_, checkpoint)| checkpoint.run.counts.games);
        let Some((path, checkpoint)) = furthest else {
            return Ok(None);
        };
        let stage = self.stage_path(BATCH_STAGE);
        if path != stage {
            self.set_batch_aside(tell)?;
            fs::rename(&path, &stage).at(&path)?;
        }
        Ok(Some(checkpoint))
    }

    /// Once `run` is whole, its earlier attempts hold nothing more.
    pub(super) fn drop_attempts(&self, run: &Run) -> Result<(), FileError> {
        for (path, _) in self.unfinished(run) {
            fs::remove_dir_all(&path).at(&path)?;
        }
        Ok(())
    }
}
