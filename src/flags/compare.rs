//! The settings of `compare`.

use clap::builder::TypedValueParser;

use super::read::{RECORDS_OR_RESULTS, given};
use super::{Choice, FigureFlags, Plot, RunFlags, one_of};
use crate::analysis::Settings;
use crate::failure::{Done, Failure};
use crate::job::{AutoThresholds, Batch, CompareOptions, Comparison};
use crate::layout::{holds_sweep, runs_within};
use crate::record::{Given, Selection};
use crate::results::Results;
use crate::study::Grouping;
use crate::text::joined;

#[derive(clap::Args)]
pub(crate) struct CompareFlags {
    #[command(flatten)]
    pub plot: Plot,
    /// Also profile each player or opening
    #[arg(long, value_delimiter = ',', value_parser = groupings())]
    by: Vec<Grouping>,
    /// For runs at two depths: the change in M that is to be foretold [default: 3000]
    #[arg(long, value_name = "D", allow_negative_numbers = true)]
    change: Option<i32>,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    figures: FigureFlags,
}

fn groupings() -> impl TypedValueParser<Value = Grouping> {
    one_of([
        Choice::new("player", Grouping::Player).help("Each name, with both colours together"),
        Choice::new("opening", Grouping::Opening)
            .help("Each renju opening, from Black's side and from White's"),
    ])
}

pub(crate) enum Compared {
    Saved(Vec<Results>),
    /// The batch is to be run with each of the settings. It has the first already.
    Records(Box<Batch>, Vec<Settings>),
}

impl CompareFlags {
    pub fn plan(&self, inputs: &[impl Clone + Into<Given>]) -> Done<(Compared, CompareOptions)> {
        let inputs = given(inputs);
        let folders: Vec<_> = inputs.iter().filter_map(Given::results_folder).collect();
        if folders.is_empty() {
            return self.plan_of_records(&inputs);
        }
        if folders.len() < inputs.len() {
            return Err(Failure::usage(RECORDS_OR_RESULTS));
        }
        if self.run.need_a_search() {
            return Err(Failure::usage(
                "saved results are compared as they are; other settings for the search or the rule \
             need the records",
            ));
        }
        let runs: Vec<Results> = folders
            .iter()
            .map(Results::open)
            .collect::<Result<_, _>>()?;
        let mut options = self
            .options()?
            .with_selection(self.run.read.choose.selection()?);
        let search = &self.run.search;
        if let Some(thresholds) = search
            .thresholds
            .as_ref()
            .and_then(|wanted| wanted.given.as_ref())
        {
            options = options.with_thresholds(thresholds.0.iter().copied())?;
        }
        if let Some(margins) = &search.margins {
            options = options.with_margins(margins.0.iter().copied())?;
        }
        Ok((Compared::Saved(runs), options))
    }

    fn plan_of_records(&self, inputs: &[Given]) -> Done<(Compared, CompareOptions)> {
        inputs.iter().try_for_each(refuse_a_sweep)?;
        // The batch chooses the games, and the seed is still wanted for the resamples.
        let all = Selection::default().with_seed(self.run.read.choose.seed.value);
        let mut options = self.options()?.with_selection(all);
        let mut settings = Vec::new();
        for combination in self.run.search.combinations()? {
            let fingerprint = combination.settings.method.eval_fingerprint.clone();
            let file = combination.eval.to_string_lossy().into_owned();
            options.evaluation_files.insert(fingerprint, file);
            settings.push(self.run.review.apply(combination.settings)?);
        }
        let mut batch = self
            .run
            .batch(self.run.read.open(inputs)?, settings[0].clone())?
            .with_figures(None);
        if self.run.search.thresholds.is_none() {
            batch = batch.with_auto_thresholds(Some(AutoThresholds::Besides));
        }
        Ok((Compared::Records(batch.into(), settings), options))
    }

    /// What holds for saved results and for records alike.
    fn options(&self) -> Done<CompareOptions> {
        let mut options = CompareOptions::default()
            .with_profiles(self.by.iter().copied())
            .with_style(self.figures.style()?);
        if let Some(change) = self.change {
            options = options
                .with_change(change)
                .map_err(|fault| Failure::Usage(format!("--change: {fault}")))?;
        }
        if let Some(format) = self.plot.format {
            Comparison::check_style(&options, format)?;
        }
        Ok(options)
    }
}

fn refuse_a_sweep(input: &Given) -> Done {
    match input {
        Given::Path(sweep) if holds_sweep(sweep) => Err(Failure::Usage(format!(
            "{} holds a sweep; name the folders of its runs, such as {}",
            sweep.display(),
            joined(
                runs_within(sweep).iter().take(2).map(|run| run.display()),
                " "
            )
        ))),
        _ => Ok(()),
    }
}
