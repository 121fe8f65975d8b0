//! Writes results as they come, with checkpoints to resume from.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folder::write_whole;
use super::games::GameLine;
use super::{
    At, Counts, Folder, GAMES, PLIES, PLOTS, PROBLEMS, Problem, REPORT, RUN, ResultsError, Run, Stage, games, plies,
    problems,
};
use crate::analysis::Analysed;
use crate::record::Found;

pub(super) const TASK: &str = "analyze";
const CHECKPOINT: &str = "checkpoint";
pub(super) const TABLES: [&str; 3] = [PLIES, GAMES, PROBLEMS];

/// Whether a file belongs to a run's results, so that new results outdate it.
pub(super) fn is_result(name: &str) -> bool {
    TABLES.contains(&name)
        || name == RUN
        || is_study(name)
        || name.split_once('/').is_some_and(|(folder, _)| [PLOTS, REPORT].contains(&folder))
}

/// Whether a file is one that `compare` writes.
pub(crate) fn is_study(name: &str) -> bool {
    const TABLES: [&str; 10] = [
        "auc",
        "added",
        "differences",
        "stuck",
        "by_ply",
        "jumps",
        "situations",
        "calibration",
        "by_player",
        "by_opening",
    ];
    const FIGURES: [&str; 3] = ["heatmap", "median_scn", "thresholds"];
    name == "summary.txt"
        || name.split_once(['.', '-']).is_some_and(|(stem, _)| TABLES.contains(&stem) || FIGURES.contains(&stem))
}

/// Whatever the tables hold past these lengths is written again.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    run: Run,
    lengths: [u64; 3],
}

pub(crate) enum Start {
    Writing(Box<Writer>),
    /// The folder already holds the whole of this run.
    Finished(Folder, Counts),
}

pub(crate) struct Writer {
    stage: Stage,
    run: Run,
    /// In the order of [`TABLES`].
    tables: [Table; 3],
}

struct Table {
    path: PathBuf,
    csv: csv::Writer<File>,
}

impl Table {
    fn open(stage: &Stage, name: &str, length: u64) -> Result<Table, ResultsError> {
        let path = stage.claim(name)?;
        let mut file = File::options().create(true).truncate(false).write(true).open(&path).at(&path)?;
        if file.metadata().at(&path)?.len() < length {
            return Err(ResultsError::new(
                &path,
                "the file is shorter than at the last checkpoint; start again without --resume",
            ));
        }
        file.set_len(length).and_then(|()| file.seek(SeekFrom::End(0))).at(&path)?;
        // Without a byte order mark, spreadsheets garble names. The plies are plain ASCII.
        if length == 0 && name != PLIES {
            file.write_all("\u{feff}".as_bytes()).at(&path)?;
        }
        Ok(Table {
            path,
            csv: csv::WriterBuilder::new().has_headers(false).buffer_capacity(64 << 10).from_writer(file),
        })
    }

    fn add(&mut self, row: impl Serialize) -> Result<(), ResultsError> {
        self.csv.serialize(row).at(&self.path)
    }

    /// Returns the file's length.
    fn flush(&mut self) -> Result<u64, ResultsError> {
        self.csv.flush().and_then(|()| self.csv.get_ref().stream_position()).at(&self.path)
    }
}

impl Writer {
    /// Whether an unfinished run waits in the folder.
    pub fn can_resume(folder: &Folder) -> bool {
        folder.stage_path(TASK).join(format!(".{CHECKPOINT}")).exists()
    }

    pub fn start(folder: Folder, run: Run) -> Result<Start, ResultsError> {
        let mut writer = Writer::open(folder.stage(TASK)?, Checkpoint { run, lengths: [0; 3] })?;
        writer.tables[0].add(plies::header(&writer.run.settings))?;
        writer.tables[1].add(games::HEADER)?;
        writer.tables[2].add(problems::HEADER)?;
        writer.checkpoint()?;
        Ok(Start::Writing(Box::new(writer)))
    }

    /// Goes on from the last checkpoint, provided that it is of the same `run`.
    pub fn resume(folder: Folder, run: Run) -> Result<Start, ResultsError> {
        let home = folder.path().to_owned();
        let check = |earlier: &Run| {
            let name = |run: &Run| run.shard.map_or("none".into(), |shard| shard.to_string());
            let shards = || {
                (earlier.shard != run.shard)
                    .then(|| format!("it was made with shard {}, not {}", name(earlier), name(&run)))
            };
            let refusal = run
                .difference(earlier)
                .or_else(shards)
                .map(|difference| format!("cannot resume this run: {difference}; leave out --resume to start again"));
            refusal.map_or(Ok(()), Err).at(&home)
        };
        if Writer::can_resume(&folder) {
            let stage = folder.resume_stage(TASK)?;
            let path = stage.private(CHECKPOINT);
            let checkpoint: Checkpoint = serde_json::from_slice(&fs::read(&path).at(&path)?)
                .map_err(|cause| format!("the checkpoint is damaged ({cause}); start again without --resume"))
                .at(&path)?;
            check(&checkpoint.run)?;
            Ok(Start::Writing(Box::new(Writer::open(stage, checkpoint)?)))
        } else if let Ok(finished) = Run::read(&home) {
            check(&finished).map(|()| Start::Finished(folder, finished.counts))
        } else {
            Writer::start(folder, run)
        }
    }

    fn open(stage: Stage, Checkpoint { run, lengths }: Checkpoint) -> Result<Writer, ResultsError> {
        stage.claim(RUN)?;
        let table = |place: usize| Table::open(&stage, TABLES[place], lengths[place]);
        Ok(Writer { tables: [table(0)?, table(1)?, table(2)?], stage, run })
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// What has been written, earlier sittings included.
    pub fn counts(&self) -> Counts {
        self.run.counts
    }

    /// Counts a find and writes its problems. A game's rows follow through [`Writer::add_rows`].
    pub fn add_find(&mut self, found: &Found) -> Result<(), ResultsError> {
        Problem::all_of(found, &mut self.run.counts).iter().try_for_each(|problem| self.tables[2].add(problem))
    }

    pub fn add_rows(&mut self, analysed: &Analysed) -> Result<(), ResultsError> {
        self.tables[1].add(GameLine::of(analysed, self.run.settings.situation_place()))?;
        analysed
            .rows
            .iter()
            .try_for_each(|row| self.tables[0].add(plies::cells(analysed.number, row, &self.run.settings)))
    }

    pub fn checkpoint(&mut self) -> Result<(), ResultsError> {
        let lengths = [self.tables[0].flush()?, self.tables[1].flush()?, self.tables[2].flush()?];
        let path = self.stage.private(CHECKPOINT);
        write_whole(&path, &serde_json::to_vec(&Checkpoint { run: self.run.clone(), lengths }).at(&path)?)
    }

    /// Replaces the folder's earlier results with these.
    pub fn finish(mut self) -> Result<Folder, ResultsError> {
        self.checkpoint()?;
        self.tables.iter().try_for_each(|table| table.csv.get_ref().sync_all().at(&table.path))?;
        drop(self.tables);
        self.stage.write(RUN, &self.run.to_bytes())?;
        self.stage.publish(is_result)
    }

    /// The first problems so far, notes last.
    pub fn first_problems(&mut self, count: usize) -> Result<Vec<Problem>, ResultsError> {
        let table = &mut self.tables[2];
        table.flush()?;
        let read = |notes: bool| {
            let problems = csv::Reader::from_path(&table.path)
                .into_iter()
                .flat_map(|table| table.into_deserialize::<Problem>().flatten());
            problems.filter(move |problem| (problem.severity == crate::record::Severity::Note) == notes)
        };
        Ok(read(false).chain(read(true)).take(count).collect())
    }

    /// Leaves the folder's earlier results as they are.
    pub fn abandon(self) -> Result<(), ResultsError> {
        drop(self.tables);
        self.stage.abandon()
    }
}
