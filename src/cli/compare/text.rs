//! A comparison as the terminal shows it.

use serde_json::Value;

use super::files::{profile_rows, subject};
use super::gather::Gathered;
use crate::cli::console::counted;
use crate::cli::table::{cell, percent, table};
use crate::render::grouped;
use crate::results::plain_cell;
use crate::study::{Estimate, LEADS, Profiles, Recommendation, SHORTEST, STAGES};

/// Every second lead fits the terminal.
fn by_lead(corner: &str, rows: impl Iterator<Item = (String, Vec<String>)>) -> String {
    let line = |(name, cells): (String, Vec<String>)| {
        [name].into_iter().chain(cells.into_iter().step_by(2)).collect::<Vec<_>>()
    };
    table(line((corner.into(), LEADS.map(|lead| format!("lead {lead}")).into())), rows.map(line))
}

fn decimal(estimate: &Estimate) -> String {
    cell(estimate.value.is_finite().then(|| format!("{:.3}", estimate.value)))
}

/// A star says that the interval leaves out zero.
fn signed(difference: &Estimate) -> String {
    let [low, high] = difference.interval();
    let star = if low > 0.0 || high < 0.0 { '*' } else { ' ' };
    cell(difference.value.is_finite().then(|| format!("{:+.3}{star}", difference.value)))
}

pub(super) fn summary(runs: &[Gathered]) -> String {
    let mut parts: Vec<String> = Vec::new();
    for run in runs {
        let games = counted(run.course.games, "game");
        let name = if runs.len() > 1 { format!("== {}: ", run.name) } else { String::new() };
        parts.push(format!("{name}{games}; {}.\n", run.method.describe()));
        parts.extend((run.foresight.games > 0).then(|| foresight(run)));
        parts.extend([stuck(run), situations(run)]);
        parts.extend(run.profiles.iter().map(|profiles| self::profiles(profiles, run.method.situation_threshold)));
        parts.push(recommendation(run) + "\n");
    }
    for run in runs.iter().skip(1).filter(|run| run.foresight.games > 0) {
        let rows = run.differences(&runs[0]).into_iter().map(|(ours, theirs, curve)| {
            (
                if ours == theirs { ours.to_string() } else { format!("{ours} less {theirs}") },
                curve.iter().map(signed).collect(),
            )
        });
        let (ours, base) = (&run.name, &runs[0].name);
        parts.push(format!(
            "== AUC of {ours} less that of {base} (*: the paired 95% interval leaves out 0)\n{}",
            by_lead("", rows)
        ));
    }
    parts.join("\n")
}

fn foresight(run: &Gathered) -> String {
    let curves = run.foresight.curves.iter().filter(|(_, curve)| curve[0].rows > 0);
    let aucs =
        by_lead("", curves.map(|(indicator, curve)| (indicator.to_string(), curve.iter().map(decimal).collect())));
    let gains = run.added.iter().map(|[alone, both]| signed(&both.minus(alone))).collect();
    format!(
        "AUC for telling the winner, by plies before the end, in {} (0.5 is a coin toss)\n{aucs}\n\
         What the SCNs add to the AUC of a model of M (*: the 95% interval leaves out 0)\n{}",
        counted(run.foresight.games as u64, "decisive game"),
        by_lead("", [("gain".to_owned(), gains)].into_iter())
    )
}

fn stuck(run: &Gathered) -> String {
    let all: Vec<_> = run.course.stuck().collect();
    let rows = all.chunks(STAGES.len()).map(|stages| {
        let cells = stages.iter().map(|stage| {
            cell(stage.zero.map(|_| format!("{:>4} /{:>4}", percent(stage.zero), percent(stage.infinite))))
        });
        [stages[0].threshold.to_string()].into_iter().chain(cells).collect()
    });
    let header = ["threshold".to_owned()].into_iter().chain(STAGES.map(|stage| format!("plies {}", stage.0)));
    format!("Rows stuck at 0 / at infinity\n{}", table(header, rows))
}

fn situations(run: &Gathered) -> String {
    let rows = run.odds.situations().map(|row| vec![row.situation.to_string(), grouped(row.rows), percent(row.won)]);
    let (late, ahead) = (&run.course.late_game, &run.course.ahead_for);
    let spread = |quartiles: [Option<usize>; 3]| {
        Some(format!("{} (quartiles {} and {})", quartiles[1]?, quartiles[0]?, quartiles[2]?))
    };
    let lines = [
        spread([1, 2, 3].map(|quarters| late.quartile(quarters)))
            .map(|ply| format!("A late game begins in {}, at a median ply of {ply}.\n", counted(late.len(), "game"))),
        spread([1, 2, 3].map(|quarters| ahead.quartile(quarters)))
            .map(|plies| format!("The median number of last plies in which the winner is ahead in SCN is {plies}.\n")),
    ];
    format!(
        "Situations at T = {}, in decisive games\n{}{}",
        run.method.situation_threshold,
        table(["situation", "rows", "went on to win"], rows),
        lines.into_iter().flatten().collect::<String>()
    )
}

fn profiles(profiles: &Profiles, threshold: i32) -> String {
    const SHOWN: usize = 20;
    let (all, subject) = (profile_rows(profiles), subject(profiles));
    let Some(header) = all.first().and_then(Value::as_object) else {
        return format!("No game has a known {subject}.\n");
    };
    let shown = |value: &Value| if value.is_f64() { percent(value.as_f64()) } else { plain_cell(value) };
    let rows = all.iter().take(SHOWN).filter_map(Value::as_object).map(|row| row.values().map(shown).collect());
    format!(
        "By {subject}: median SCN at T = {threshold} by plies, and shares of the situations ({} of {} rows; all are in by_{subject}.csv)\n{}",
        all.len().min(SHOWN),
        grouped(all.len()),
        table(header.keys(), rows)
    )
}

fn recommendation(run: &Gathered) -> String {
    let Some(Recommendation { best, auc, rivals }) = &run.recommendation else {
        return format!(
            "No threshold can be recommended: there are too few games that are decisive and have {SHORTEST} plies or more."
        );
    };
    let games = counted(run.foresight.games as u64, "decisive game");
    let score = format!("mean AUC over leads 0 to {} ({auc:.3})", Recommendation::LAST_LEAD);
    let listed = rivals.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    match run.method.thresholds.len() {
        1 => format!(
            "T = {best} is the only threshold here, so its {score} ranks nothing; give several with --thresholds."
        ),
        _ if rivals.is_empty() => {
            format!("Use T = {best}: its {score} is above every other threshold's by more than chance in {games}.")
        }
        all if 3 * (rivals.len() + 1) <= 2 * all => {
            format!("Use T = {best}: it has the best {score}, though {games} cannot tell it from {listed}.")
        }
        _ => format!(
            "With {games}, there are too few to tell these thresholds apart: T = {best} has the best {score}, but its lead over {listed} could be chance."
        ),
    }
}
