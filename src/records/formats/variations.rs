//! A tree of variations, kept as its lines in order, each sharing a start with the one before.

use crate::records::reading::{Halt, Reading};
use crate::records::{ReadCause, Record, WarningCause, limits};
use crate::support::message::{message, switch};

pub(super) struct Variations<Step> {
    steps: Vec<Step>,
    /// For each line but the first: where its own steps start, and how many it shares.
    forks: Vec<(usize, usize)>,
    depth: usize,
}

impl<Step> Variations<Step> {
    pub fn new() -> Self {
        Variations {
            steps: Vec::new(),
            forks: Vec::new(),
            depth: 0,
        }
    }

    /// The length of the current line.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn main_line(&self) -> &[Step] {
        &self.steps[..self.forks.first().map_or(self.steps.len(), |fork| fork.0)]
    }

    pub fn push(&mut self, step: Step) {
        self.steps.push(step);
        self.depth += 1;
    }

    /// Starts a new line that shares the first `depth` steps of the current one.
    pub fn fork(&mut self, depth: usize) {
        self.forks.push((self.steps.len(), depth));
        self.depth = depth;
    }

    /// Hands over the main line, or every line if the user asked. `read` is given a line's steps,
    /// and how many of them an earlier line has too.
    pub fn deliver(
        &self,
        reading: &mut Reading<'_, '_>,
        read: impl Fn(&[&Step], usize) -> Record,
    ) -> Result<(), Halt> {
        let others = self.forks.len();
        if reading.options.variations && others >= limits::VARIATIONS {
            let account = message!(
                "the tree has {} lines, more than the limit of {} for {variations}",
                others + 1,
                limits::VARIATIONS,
                variations = switch("variations")
            );
            return Err(ReadCause::PastLimit(account).into());
        }
        let starts = [(0, 0)].into_iter().chain(self.forks.iter().copied());
        let ends = self
            .forks
            .iter()
            .map(|fork| fork.0)
            .chain([self.steps.len()]);
        let mut line: Vec<&Step> = Vec::new();
        for ((start, shared), end) in starts.zip(ends) {
            line.truncate(shared);
            line.extend(&self.steps[start..end]);
            let mut record = read(&line, shared);
            if !reading.options.variations {
                if end < self.steps.len() {
                    record.note(WarningCause::OtherLines(others));
                }
                return reading.found(record);
            }
            reading.found(record)?;
        }
        Ok(())
    }
}
