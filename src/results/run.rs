//! `run.json`: what a results folder holds, and how it was made.

use std::fs;
use std::ops::AddAssign;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{At, RUN, ResultsError, SIGNATURE};
use crate::analysis::{Shard, Survey};
use crate::record::RESULTS_MARKER;
use crate::search::Radius;

/// The version of the results folder's layout.
const FORMAT: u64 = 1;

/// It holds no time and no thread count, so that equal runs give equal bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    format: u64,
    tool: String,
    version: String,
    pub settings: RunSettings,
    pub shard: Option<Shard>,
    /// A hash of the games as they were read.
    pub input_fingerprint: String,
    /// The games of all shards together.
    pub input_games: u64,
    pub counts: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunSettings {
    pub depth: u8,
    pub radius: Radius,
    pub thresholds: Vec<i32>,
    pub enemy_weight: f64,
    pub eval: String,
    /// A hash of the evaluation's weights.
    pub eval_fingerprint: String,
    pub situation_threshold: i32,
    pub proof_nodes: Option<u64>,
    /// The settings that are only recorded and compared, under the names of their flags.
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

impl RunSettings {
    pub fn situation_place(&self) -> usize {
        self.thresholds.iter().position(|&threshold| threshold == self.situation_threshold).unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub games: u64,
    pub plies: u64,
    /// Warnings and skipped inputs together.
    pub problems: u64,
    pub warnings: u64,
    pub skipped: u64,
    pub notes: u64,
    pub side_files: u64,
    /// Sound games that the flags for choosing games left out.
    pub left_out: u64,
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Counts) {
        self.games += other.games;
        self.plies += other.plies;
        self.problems += other.problems;
        self.warnings += other.warnings;
        self.skipped += other.skipped;
        self.notes += other.notes;
        self.side_files += other.side_files;
        self.left_out += other.left_out;
    }
}

impl Run {
    pub fn new(settings: RunSettings, shard: Option<Shard>, survey: &Survey) -> Run {
        let version = env!("CARGO_PKG_VERSION").into();
        Run {
            format: FORMAT,
            tool: SIGNATURE.into(),
            version,
            settings,
            shard,
            input_fingerprint: survey.fingerprint.clone(),
            input_games: survey.games(),
            counts: Counts::default(),
        }
    }

    pub(super) fn read(folder: &Path) -> Result<Run, ResultsError> {
        let path = folder.join(RUN);
        let bytes = fs::read(&path).map_err(|cause| {
            if folder.join(RESULTS_MARKER).join(super::writer::TASK).exists() {
                "the run is unfinished; repeat its command with --resume".to_owned()
            } else {
                format!("this is not a results folder: {RUN} cannot be read: {cause}")
            }
        });
        let damaged = |cause: serde_json::Error| format!("the file is damaged: {cause}");
        let value: Value = serde_json::from_slice(&bytes.at(folder)?).map_err(damaged).at(&path)?;
        match value["format"].as_u64() {
            Some(FORMAT) if value["settings"]["thresholds"] == serde_json::json!([]) => {
                Err(ResultsError::new(&path, "the file is damaged: it lists no thresholds"))
            }
            Some(FORMAT) => serde_json::from_value(value).map_err(damaged).at(&path),
            Some(newer) if newer > FORMAT => Err(ResultsError::new(
                &path,
                format!(
                    "the results have format {newer}, and this version reads up to {FORMAT}; a newer gobang-scn is needed"
                ),
            )),
            _ => Err(ResultsError::new(
                &path,
                "the file has no known format number, so it is damaged or not from gobang-scn",
            )),
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }

    /// What keeps `other` from being a piece of the same work as this, apart from its shard.
    pub(super) fn difference(&self, other: &Run) -> Option<String> {
        let [ours, theirs] = [self, other].map(|run| serde_json::json!(run.settings));
        let mut names = [&ours, &theirs].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
        if self.version != other.version {
            Some(format!("it was made by version {}, not {}", other.version, self.version))
        } else if let Some(name) = names.find(|&name| ours[name] != theirs[name]) {
            Some(format!("it was made with {} {}, not {}", name.replace('_', "-"), theirs[name], ours[name]))
        } else {
            (self.input_fingerprint != other.input_fingerprint)
                .then(|| "it was made from other games, or the inputs have changed since".into())
        }
    }
}
