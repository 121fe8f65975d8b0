//! The settings of `profile`.

use super::{FigureFlags, Plot, Quiet, ReadFlags, SearchFlags, Threads};
use crate::analysis::{Analyzer, Settings};
use crate::failure::{Done, Failure};
use crate::job::cast::Cast;
use crate::job::profile::{Analyzers, Profiled, profile};
use crate::job::{Monitor, Origin};
use crate::record::Given;
use crate::review::USUAL_NODES;

#[derive(clap::Args)]
pub(crate) struct ProfileFlags {
    /// Set a second player beside the first
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// Review the players' games among the records, for accuracy and errors; it takes seconds a game
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    pub plot: Plot,
    #[command(flatten)]
    pub quiet: Quiet,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub figure: FigureFlags,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    pub read: ReadFlags,
}

impl ProfileFlags {
    /// The players among the games, and the settings for those games that are records.
    pub fn cast(
        &self,
        inputs: &[impl Clone + Into<Given>],
        monitor: &Monitor<'_>,
    ) -> Done<(Cast, Settings)> {
        let [name] = &self.read.choose.player[..] else {
            return Err(Failure::usage(
                "profile needs one --player NAME; the command players lists them",
            ));
        };
        let names: Vec<&String> = [name].into_iter().chain(&self.against).collect();
        let origins = self.read.origins(inputs)?;
        let settings = self.settings(&origins, monitor)?;
        let selection = self.read.choose.selection()?;
        Ok((Cast::find(&names, &origins, selection, monitor)?, settings))
    }

    pub fn profile(
        &self,
        cast: &Cast,
        settings: Settings,
        monitor: &Monitor<'_>,
    ) -> Done<Profiled> {
        let field = Analyzer::new(settings.clone());
        let reviewer = self
            .review
            .then(|| Analyzer::new(settings.with_review(USUAL_NODES)));
        let analyzers = Analyzers {
            own: reviewer.as_ref().unwrap_or(&field),
            field: &field,
        };
        Ok(profile(
            &cast.collection,
            cast.subjects(),
            analyzers,
            monitor,
        )?)
    }

    fn settings(&self, origins: &[Origin], monitor: &Monitor<'_>) -> Done<Settings> {
        if origins.iter().all(|origin| origin.method().is_some()) {
            let search = &self.search;
            if self.review
                || search.shape_the_search()
                || search.thresholds.is_some()
                || search.margins.is_some()
            {
                return Err(Failure::usage(
                    "saved results keep their values; --review and the search's flags need the records",
                ));
            }
            return Ok(Settings::default());
        }
        let saved = origins.iter().find_map(Origin::method);
        let settings = self.search.settings_like(saved, monitor)?;
        if saved.is_none() && settings.method().margins().is_empty() {
            return Ok(settings.with_margins([1000])?);
        }
        Ok(settings)
    }
}
