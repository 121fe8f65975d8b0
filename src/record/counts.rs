use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{Found, GameRef, Severity};
use crate::text::counted;

/// How much of each kind the inputs held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The games that were chosen.
    pub games: u64,
    /// Their plies.
    pub plies: u64,
    /// Warnings and skipped inputs together.
    pub problems: u64,
    /// Warnings on the games that were chosen.
    pub warnings: u64,
    /// Files and games that could not be used.
    pub skipped: u64,
    /// Remarks that are no fault of a record.
    pub notes: u64,
    /// Files that are plainly no records.
    pub side_files: u64,
    /// Sound games that the selection left out.
    pub left_out: u64,
    /// A named game that was not met, and how many games it was sought among.
    #[serde(skip)]
    pub(crate) absent: Option<(GameRef, u64)>,
}

impl Counts {
    pub(crate) fn count(&mut self, found: &Found) {
        match found {
            Found::Game(chosen) => {
                self.games += 1;
                self.plies += chosen.game.moves.len() as u64;
                for warning in &chosen.warnings {
                    self.count_severity(warning.severity);
                }
            }
            Found::Skipped(_) => self.count_severity(Severity::Error),
            Found::SideFile(_) => self.side_files += 1,
            Found::LeftOut => self.left_out += 1,
        }
    }

    pub(crate) fn count_severity(&mut self, severity: Severity) {
        match severity {
            Severity::Note => self.notes += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Error => self.skipped += 1,
        }
        self.problems = self.warnings + self.skipped;
    }

    /// "3 problems (2 warnings, 1 skipped), 1 note", or "no problems".
    pub(crate) fn troubles(&self) -> String {
        let mut text = if self.problems == 0 {
            "no problems".to_owned()
        } else {
            format!(
                "{} ({}, {} skipped)",
                counted(self.problems, "problem"),
                counted(self.warnings, "warning"),
                self.skipped
            )
        };
        if self.notes > 0 {
            text += &format!(", {}", counted(self.notes, "note"));
        }
        if self.side_files > 0 {
            text += &format!(", {} passed over", counted(self.side_files, "side file"));
        }
        if self.left_out > 0 {
            text += &format!(", {} not chosen", counted(self.left_out, "game"));
        }
        text
    }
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
