//! Runs that differ in depth alone, and how well the shallower foretells the deeper.

use std::collections::HashSet;

use super::CompareOptions;
use super::studied_run::Narrowing;
use super::wording::{decimal, estimate_cells, signed};
use crate::analysis::AnalyzedGame;
use crate::output::results::{FileError, Results};
use crate::study::statistics::{ChangeScores, Deepening, Indicator, Samples};
use crate::support::cancel::Cancel;
use crate::support::invalid::Invalid;
use crate::support::layout::comparison::DEEPENING;
use crate::support::table::{Table, cells};
use crate::support::text::{aligned, counted, percent};
use crate::tasks::Error;

/// Of more games, an even spread is used. So many leave intervals of a few thousandths.
const MOST_GAMES: usize = 10_000;
/// With fewer games, or fewer rows in which M changes, the intervals are not to be trusted.
const FEWEST: usize = 30;

pub(super) struct DepthStudy {
    /// The places of the shallower run and the deeper one.
    pub runs: [usize; 2],
    pub deepening: Deepening,
}

/// Sets each run against the next that is deeper, by an even number of plies if there is one.
pub(super) fn studies(
    runs: &[Results],
    numbers: &HashSet<u64>,
    options: &CompareOptions,
    cancel: &Cancel,
) -> Result<Vec<DepthStudy>, Error> {
    let mut studies = Vec::new();
    for (place, shallow) in runs.iter().enumerate() {
        let ours = shallow.method();
        let mut deeper: Vec<usize> = (0..runs.len()).collect();
        deeper.retain(|&other| {
            let theirs = runs[other].method();
            theirs.depth > ours.depth && theirs.branches_like(ours)
        });
        deeper.sort_by_key(|&other| {
            let plies = runs[other].method().depth - ours.depth;
            (plies % 2, plies)
        });
        for other in deeper {
            if let Some(deepening) = study(shallow, &runs[other], numbers, options, cancel)? {
                let runs = [place, other];
                studies.push(DepthStudy { runs, deepening });
                break;
            }
        }
    }
    Ok(studies)
}

fn study(
    shallow: &Results,
    deep: &Results,
    numbers: &HashSet<u64>,
    options: &CompareOptions,
    cancel: &Cancel,
) -> Result<Option<Deepening>, Error> {
    let narrowing = Narrowing::new(shallow, options)?;
    let mut samples = Samples::new(&narrowing.method, deep.method().depth);
    let is_shared = |game: &Result<AnalyzedGame, FileError>| match game {
        Ok(analyzed) => numbers.contains(&analyzed.number),
        Err(_) => true,
    };
    let pairs = shallow
        .games()?
        .filter(is_shared)
        .zip(deep.games()?.filter(is_shared));
    for (place, (ours, theirs)) in pairs.enumerate() {
        cancel.check()?;
        let mut ours = ours?;
        let theirs = theirs?;
        let is_used = place.is_multiple_of(numbers.len().div_ceil(MOST_GAMES));
        if is_used && ours.game.variant == theirs.game.variant {
            narrowing.apply(&mut ours);
            samples.add(&ours, &theirs);
        }
    }
    let unit = shallow.method().unit();
    let change = options.change.unwrap_or(unit.large_change());
    if !unit.thresholds().contains(&change) {
        return Err(Error::setting("change", Invalid::PerCent(change)));
    }
    Ok(samples.study(change, options.selection.filters.seed, cancel)?)
}

/// `names` are those of all the runs.
pub(super) fn table(studies: &[DepthStudy], names: &[&str]) -> Table {
    let mut rows = Vec::new();
    for DepthStudy { runs, deepening } in studies {
        for event in &deepening.events {
            for line in &event.lines {
                let indicator = line.predictor.indicator();

                let mut row = cells![
                    "depth" => u64::from(deepening.depth),
                    "deeper" => u64::from(deepening.deeper),
                    "direction" => event.direction.name(),
                    "change" => deepening.change,
                    "indicator" => line.predictor.name(),
                    "threshold" => indicator.and_then(Indicator::threshold),
                    "margin" => indicator.and_then(Indicator::margin),
                    "rows" => deepening.rows,
                    "cases" => event.cases,
                    "foretold_by" => line.foretold_by(),
                ];
                row.extend(estimate_cells("alone", line.alone.as_ref()));
                row.extend(estimate_cells("with_m", Some(&line.with_m)));
                row.extend(estimate_cells("gain", Some(&line.with_m.minus(&event.m))));
                row.extend(cells!["run" => names[runs[0]], "deeper_run" => names[runs[1]]]);
                rows.push(row);
            }
        }
    }
    Table::new(DEEPENING, rows)
}

/// Where it `is_brief`, the single counts are left to the table.
pub(super) fn summary(study: &DepthStudy, names: &[&str], is_brief: bool) -> String {
    let deepening = &study.deepening;
    let mut text = format!(
        "== What {} foretells of {}, in {} (*: the 95% interval leaves out 0)\n",
        names[study.runs[0]],
        names[study.runs[1]],
        counted(deepening.games as u64, "game")
    );
    if (deepening.deeper - deepening.depth) % 2 == 1 {
        text += "One of the depths is odd, so M also changes with who has the last move.\n";
    }
    for event in &deepening.events {
        text += &format!(
            "{} in {} of {}",
            deepening.question(event),
            percent(Some(event.cases as f64 / deepening.rows as f64)),
            counted(deepening.rows as u64, "row")
        );
        if event.m.value.is_nan() {
            text += ", so there is nothing to tell apart.\n";
            continue;
        }
        let rarer = event.cases.min(deepening.rows - event.cases);
        text += if rarer.min(deepening.games) < FEWEST {
            ". That is too little to trust these figures:\n"
        } else {
            ":\n"
        };
        text += &event_table(event, is_brief);
    }
    text
}

fn event_table(event: &ChangeScores, is_brief: bool) -> String {
    let rows = event.shown(is_brief).into_iter().map(|line| {
        vec![
            line.predictor.to_string(),
            line.foretold_by().unwrap_or_default().into(),
            line.alone.as_ref().map(decimal).unwrap_or_default(),
            decimal(&line.with_m),
            signed(&line.with_m.minus(&event.m)),
        ]
    });
    aligned(
        [
            "",
            "when it is",
            "AUC alone",
            "with M, colour and ply",
            "gain",
        ],
        rows,
    )
}
