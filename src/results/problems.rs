//! `problems.csv`.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Counts, Text};
use crate::record::{Found, Severity};

pub(super) const HEADER: &[&str] = &["source", "index", "ply", "severity", "message", "game"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Problem {
    source: Text,
    index: Option<u64>,
    ply: Option<usize>,
    pub severity: Severity,
    message: Text,
    game: Option<u64>,
}

impl Problem {
    /// What there is to report about one find. It is counted in `counts`, with the find itself.
    pub fn all_of(found: &Found, counts: &mut Counts) -> Vec<Problem> {
        let mut problems = Vec::new();
        match found {
            Found::Game(chosen) => {
                counts.games += 1;
                counts.plies += chosen.game.moves.len() as u64;
                problems.extend(chosen.warnings.iter().map(|warning| Problem {
                    source: Text::from(&*chosen.source),
                    index: Some(chosen.index),
                    ply: warning.ply,
                    severity: warning.severity,
                    message: warning.message.as_str().into(),
                    game: Some(chosen.number),
                }));
            }
            Found::Skipped { source, index, cause } => {
                let (source, message) = (Text::from(&**source), cause.as_str().into());
                problems.push(Problem {
                    source,
                    index: *index,
                    ply: None,
                    severity: Severity::Error,
                    message,
                    game: None,
                });
            }
            Found::SideFile(_) => counts.side_files += 1,
            Found::LeftOut => counts.left_out += 1,
        }
        for problem in &problems {
            match problem.severity {
                Severity::Note => counts.notes += 1,
                Severity::Warning => counts.warnings += 1,
                Severity::Error => counts.skipped += 1,
            }
        }
        counts.problems = counts.warnings + counts.skipped;
        problems
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = if self.severity == Severity::Error { "skipped".into() } else { self.severity.to_string() };
        let place =
            self.index.filter(|&index| index > 1).map(|index| format!(" (its game {index})")).unwrap_or_default();
        write!(f, "{label}: {}{place}: {}", self.source.0, self.message.0)
    }
}
