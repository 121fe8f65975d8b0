//! The settings of `analyze`.

use super::{FigureFlags, Plot, RunFlags, worded};
use crate::failure::Done;
use crate::job::Batch;
use crate::record::Given;
use crate::results::Shard;

#[derive(clap::Args)]
#[command(mut_args = worded("plot", "The kind of figure to draw for each game"))]
pub(crate) struct AnalyzeFlags {
    #[command(flatten)]
    plot: Plot,
    /// Also write pages for the browser, as report does
    #[arg(long, conflicts_with = "shard")]
    html: bool,
    /// Analyse only part I of N; merge joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    figures: FigureFlags,
}

impl AnalyzeFlags {
    pub fn batch(&self, inputs: &[impl Clone + Into<Given>]) -> Done<Batch> {
        let settings = self.run.search.only_settings()?;
        let batch = self
            .run
            .batch(self.run.read.open(inputs)?, settings)?
            .with_style(self.figures.style()?)
            .with_figures(self.plot.format)
            .with_pages(self.html);
        Ok(match self.shard {
            Some(shard) => batch.with_shard(shard),
            None => batch,
        })
    }
}
