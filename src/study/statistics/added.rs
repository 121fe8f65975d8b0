//! Whether the counts tell anything about the winner that M does not.

use rayon::prelude::*;

use super::auc::{Estimate, Ranking};
use super::logistic::{Examples, counts_used, of_count, of_stage, of_value};
use super::{Endings, Indicator, LEADS};
use crate::support::cancel::{Cancel, Cancelled};

/// The AUC of a logistic model of this row's and the previous row's M, and of those that have
/// their counts too.
pub(crate) struct Added {
    pub m: Estimate,
    pub m_and_scn: Estimate,
    pub m_and_margins: Option<Estimate>,
}

impl Added {
    pub fn gain(&self) -> Estimate {
        self.m_and_scn.minus(&self.m)
    }

    pub fn margins_gain(&self) -> Option<Estimate> {
        Some(self.m_and_margins.as_ref()?.minus(&self.m))
    }
}

/// One for each lead.
pub(crate) fn added_by_counts(
    endings: &Endings,
    seed: u64,
    cancel: &Cancel,
) -> Result<Vec<Added>, Cancelled> {
    const MOST_COUNTS: usize = 12;
    let [scns, margins] = counts_used(&endings.indicators, MOST_COUNTS);
    let mut kinds = vec![Vec::new(), scns];
    if !margins.is_empty() {
        kinds.push(margins);
    }
    let models: Vec<(usize, &Vec<usize>)> = LEADS
        .into_iter()
        .flat_map(|lead| kinds.iter().map(move |places| (lead, places)))
        .collect();
    let rankings = models
        .into_par_iter()
        .map(|(lead, places)| cancel.check().map(|()| ranking(endings, lead, places)));
    let rankings: Vec<Ranking> = rankings.collect::<Result<_, _>>()?;
    let estimates = Estimate::of(&rankings, endings.games(), seed, cancel)?;
    let added = |models: &[Estimate]| Added {
        m: models[0].clone(),
        m_and_scn: models[1].clone(),
        m_and_margins: models.get(2).cloned(),
    };
    Ok(estimates.chunks(kinds.len()).map(added).collect())
}

/// By a model of M and the counts at these `places`.
fn ranking(endings: &Endings, lead: usize, places: &[usize]) -> Ranking {
    let m = Indicator::M.place_among(&endings.indicators);
    let mut examples = Examples::default();
    for row in endings.at(lead) {
        let features = [row.values, row.previous].into_iter().flat_map(|values| {
            let counts = places.iter().map(|&place| of_count(values[place]));
            of_value(endings.unit.in_points(values[m]))
                .into_iter()
                .chain(counts)
        });
        let stage = of_stage(row.is_black, row.ply);
        examples.add(features.chain(stage), row.has_won, row.game);
    }
    examples.cross_validated()
}
