//! What `analyze` shares with the commands that analyse on the way.

use super::common::{Quiet, Strict, Threads, worded};
use super::read::ReadFlags;
use super::review::ReviewFlags;
use super::search::SearchFlags;
use crate::analysis::{Resources, Settings};
use crate::failure::Done;
use crate::job::{Batch, BatchReport};
use crate::record::Inputs;

#[derive(clap::Args)]
#[command(mut_args = worded("quiet", "Print no progress and no summary"))]
pub(crate) struct RunFlags {
    #[command(flatten)]
    pub review: ReviewFlags,
    /// Finish a run that was interrupted
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    pub strict: Strict,
    #[command(flatten)]
    pub quiet: Quiet,
    #[command(flatten)]
    pub threads: Threads,
    /// Megabytes for the position cache and the transposition tables; 0 turns both off
    #[arg(
        long,
        default_value_t = Resources::DEFAULT_MEGABYTES,
        value_name = "MB",
        value_parser = clap::value_parser!(u32).range(..=1 << 20)
    )]
    hash: u32,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub read: ReadFlags,
}

impl RunFlags {
    /// Whether a flag is given that saved results cannot follow.
    pub fn need_a_search(&self) -> bool {
        self.review.is_on() || self.search.shape_the_search() || self.read.rule.is_some()
    }

    /// Whether a finished batch counts as done.
    pub fn verdict(&self, report: &BatchReport) -> Done {
        match &report.shortfall {
            Some(shortfall) => Err(shortfall.clone().into()),
            // An empty shard is no fault of the inputs.
            None if report.counts.games == 0 => Ok(()),
            None => self.strict.check(report.counts),
        }
    }

    pub fn batch(&self, inputs: Inputs, settings: Settings) -> Done<Batch> {
        Ok(Batch::new(inputs, self.review.apply(settings)?)
            .with_auto_thresholds(self.search.auto_thresholds())
            .with_resume(self.resume)
            .with_memory(self.hash))
    }
}
