//! The tables and figures of a comparison.

use serde::Serialize;
use serde_json::{Value, json};

use super::gather::Gathered;
use crate::analysis::Situation;
use crate::cli::Done;
use crate::render::{HeatMap, ImageFormat, auc_by_lead, auc_by_run, median_scn, render};
use crate::results::{Stage, Text};
use crate::study::{Estimate, Grouping, LEADS, Profiles, STAGES, rounded};

/// With several runs, each table has them one after another, and a last column that names them.
fn write<T: Serialize>(name: &str, runs: &[Gathered], stage: &Stage, rows: impl Fn(&Gathered) -> Vec<T>) -> Done {
    let named = |run: &Gathered, row: T| {
        let mut row = json!(row);
        if runs.len() > 1 {
            row["run"] = json!(Text::from(&*run.name));
        }
        row
    };
    Ok(stage.write_table(name, runs.iter().flat_map(|run| rows(run).into_iter().map(move |row| named(run, row))))?)
}

fn with_interval(mut row: Value, name: &str, estimate: &Estimate) -> Value {
    let [low, high] = estimate.interval();
    for (name, value) in [(name, estimate.value), ("low", low), ("high", high)] {
        row[name] = json!(rounded(value));
    }
    row
}

pub(super) fn write_tables(runs: &[Gathered], stage: &Stage) -> Done {
    write("auc.csv", runs, stage, |run| {
        let rows = run.foresight.curves.iter().flat_map(|(indicator, curve)| {
            LEADS.iter().zip(curve).map(|(lead, auc)| {
                let row = json!({"indicator": indicator.name(), "threshold": indicator.threshold(), "lead": lead, "rows": auc.rows});
                with_interval(row, "auc", auc)
            })
        });
        rows.collect()
    })?;
    write("added.csv", runs, stage, |run| {
        let row = |(lead, [alone, both]): (&usize, &[Estimate; 2])| {
            let row =
                json!({"lead": lead, "rows": alone.rows, "m": rounded(alone.value), "m_and_scn": rounded(both.value)});
            with_interval(row, "gain", &both.minus(alone))
        };
        LEADS.iter().zip(&run.added).map(row).collect()
    })?;
    if runs.len() > 1 {
        write("differences.csv", runs, stage, |run| {
            let differences = if std::ptr::eq(run, &runs[0]) { Vec::new() } else { run.differences(&runs[0]) };
            let rows = differences.iter().flat_map(|(ours, theirs, curve)| {
                LEADS.iter().zip(curve).map(|(lead, difference)| {
                    let row = json!({"indicator": ours.name(), "threshold": ours.threshold(), "base_threshold": theirs.threshold(), "lead": lead});
                    with_interval(row, "difference", difference)
                })
            });
            rows.collect()
        })?;
    }
    write("stuck.csv", runs, stage, |run| run.course.stuck().collect())?;
    write("by_ply.csv", runs, stage, |run| run.course.by_ply().collect())?;
    write("jumps.csv", runs, stage, |run| run.course.jumps().collect())?;
    write("situations.csv", runs, stage, |run| run.odds.situations().collect())?;
    write("calibration.csv", runs, stage, |run| run.odds.calibration().collect())?;
    write_profiles(runs, stage)
}

pub(super) fn write_profiles(runs: &[Gathered], stage: &Stage) -> Done {
    for (place, profiles) in runs[0].profiles.iter().enumerate() {
        write(&format!("by_{}.csv", subject(profiles)), runs, stage, |run| profile_rows(&run.profiles[place]))?;
    }
    Ok(())
}

pub(super) fn subject(profiles: &Profiles) -> &'static str {
    match profiles.grouping {
        Grouping::Player => "player",
        Grouping::Opening => "opening",
    }
}

pub(super) fn profile_rows(profiles: &Profiles) -> Vec<Value> {
    let rows = profiles.ranked().into_iter().map(|(name, side, profile)| {
        let [wins, draws, losses] = profile.results;
        let mut row = json!({subject(profiles): Text::from(name)});
        side.into_iter().for_each(|side| row["side"] = json!(side));
        for (name, count) in [("games", profile.games), ("wins", wins), ("draws", draws), ("losses", losses)] {
            row[name] = json!(count);
        }
        for (stage, median) in STAGES.iter().zip(profile.median_scn()) {
            row[format!("scn_{}", stage.0.replace('-', "_").replace('+', "_on"))] = json!(median);
        }
        for (situation, share) in Situation::ALL.iter().zip(profile.situation_shares()) {
            row[situation.to_string()] = json!(share);
        }
        row
    });
    rows.collect()
}

pub(super) fn write_figures(runs: &[Gathered], stage: &Stage, format: ImageFormat) -> Done {
    for (number, run) in (1..).zip(runs) {
        let Gathered { foresight, method, course, recommendation: Some(recommendation), .. } = run else {
            return Ok(());
        };
        let ending = if runs.len() > 1 { format!("-{number}.{format}") } else { format!(".{format}") };
        stage.write(&format!("auc{ending}"), &render(&auc_by_lead(foresight, recommendation.best, method), format)?)?;
        stage.write(&format!("heatmap{ending}"), &render(&HeatMap { foresight, method }, format)?)?;
        let medians = median_scn(&course.by_ply().collect::<Vec<_>>(), course.games, method);
        stage.write(&format!("median_scn{ending}"), &render(&medians, format)?)?;
    }
    if runs.len() > 1 {
        let runs: Vec<_> = runs.iter().map(|run| (run.name.as_str(), run.main_threshold(), &run.foresight)).collect();
        stage.write(&format!("auc.{format}"), &render(&auc_by_run(&runs), format)?)?;
    }
    Ok(())
}
