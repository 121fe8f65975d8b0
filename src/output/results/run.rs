//! `run.json`: what a results folder holds, and how it was made.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{At, Difference, FileCause, FileError, Shard};
use crate::analysis::Method;
use crate::records::Counts;
use crate::support::layout::{self, RUN, SIGNATURE};

/// The version of the results folder's layout.
const FORMAT: u64 = 1;

/// It holds no time and no thread count, so that equal runs give equal bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    format: u64,
    tool: String,
    pub version: String,
    pub settings: Recorded,
    pub shard: Option<Shard>,
    /// A hash of the games as they were read.
    pub input_fingerprint: String,
    /// The games of all shards together.
    pub input_games: u64,
    pub counts: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recorded {
    #[serde(flatten)]
    pub method: Method,
    /// How the games were read, chosen and drawn, under the names of the flags. These are only
    /// recorded and compared.
    #[serde(flatten)]
    pub others: Map<String, Value>,
}

impl Run {
    /// The key among the other settings that names the kind of figure, or `none`.
    pub const PLOT: &str = "plot";

    pub fn new(
        method: Method,
        others: Map<String, Value>,
        shard: Option<Shard>,
        input_fingerprint: String,
        input_games: u64,
    ) -> Run {
        Run {
            format: FORMAT,
            tool: SIGNATURE.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            settings: Recorded { method, others },
            shard,
            input_fingerprint,
            input_games,
            counts: Counts::default(),
        }
    }

    pub(super) fn read(folder: &Path) -> Result<Run, FileError> {
        let path = folder.join(RUN);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(_) if layout::has_unfinished_batch(folder) => {
                return Err(FileCause::Unfinished.at(folder));
            }
            Err(error) => return Err(FileCause::NotResults(error).at(folder)),
        };
        Run::parse(&bytes).at(&path)
    }

    fn parse(bytes: &[u8]) -> Result<Run, FileCause> {
        let value: Value = serde_json::from_slice(bytes).map_err(FileCause::damaged)?;
        match value["format"].as_u64() {
            Some(FORMAT) => {}
            Some(found) if found > FORMAT => {
                return Err(FileCause::NewerFormat {
                    found,
                    known: FORMAT,
                });
            }
            _ => return Err(FileCause::UnknownFormat),
        }
        let run: Run = serde_json::from_value(value).map_err(FileCause::damaged)?;
        if run.settings.method.thresholds.is_empty() {
            return Err(FileCause::damaged("it lists no thresholds"));
        }
        Ok(run)
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", json!(self)).into_bytes()
    }

    /// The ending of each game's figure, if the run drew them.
    pub(super) fn figure_ending(&self) -> Option<&str> {
        self.settings
            .others
            .get(Run::PLOT)?
            .as_str()
            .filter(|&kind| kind != "none")
    }

    /// What keeps `other` from being a piece of the same work as this, apart from its shard.
    pub(super) fn difference(&self, other: &Run) -> Option<Difference> {
        let wanted = json!(self.settings);
        let found = json!(other.settings);
        let mut names = [&wanted, &found]
            .into_iter()
            .filter_map(Value::as_object)
            .flat_map(Map::keys);
        if self.version != other.version {
            Some(Difference::Version {
                found: other.version.clone(),
                wanted: self.version.clone(),
            })
        } else if let Some(name) = names.find(|&name| wanted[name] != found[name]) {
            let shown = |value: &Value| match value {
                Value::Null => "none".into(),
                _ => value.to_string(),
            };
            Some(Difference::Setting {
                name: name.replace('_', "-"),
                found: shown(&found[name]),
                wanted: shown(&wanted[name]),
            })
        } else if self.input_fingerprint != other.input_fingerprint {
            Some(Difference::Inputs)
        } else {
            None
        }
    }
}

impl Run {
    /// Refuses to go on from a run that is not this very one.
    pub(super) fn check_same(&self, earlier: &Run) -> Result<(), FileCause> {
        if let Some(difference) = self.difference(earlier) {
            return Err(FileCause::OtherRun(difference));
        }
        if self.shard != earlier.shard {
            let name = |run: &Run| run.shard.map_or("none".into(), |shard| shard.to_string());
            return Err(FileCause::OtherRun(Difference::Setting {
                name: "shard".into(),
                found: name(earlier),
                wanted: name(self),
            }));
        }
        Ok(())
    }
}
