//! Which threshold to use, as far as the games can tell.

use super::studied_run::StudiedRun;
use super::widening::widening;
use crate::study::{End, Indicator, Recommendation, SHORTEST, Verdict};
use crate::text::{counted, joined};

pub(super) fn advice(run: &StudiedRun) -> String {
    let Some(recommendation) = &run.recommendation else {
        return format!(
            "No threshold can be recommended: there are too few games that are decisive and have \
             {SHORTEST} plies or more.\n"
        );
    };
    let mut text = verdict(run, recommendation);
    if let Some(m) = run.score(Indicator::M) {
        text += &format!(" M itself scores {:.3}.", m.value);
    }
    if let Some(command) = widening(std::slice::from_ref(run), &run.home) {
        text += &format!(" To widen the range:\n  {command}");
    }
    text + "\n"
}

fn verdict(run: &StudiedRun, recommendation: &Recommendation) -> String {
    let best = recommendation.best;
    let games = counted(run.foresight.games as u64, "decisive game");
    let score = format!(
        "mean AUC over leads 0 to {} ({:.3})",
        Recommendation::LAST_LEAD,
        recommendation.auc.value
    );
    let rivals = joined(&recommendation.rivals, ", ");
    let narrow = recommendation.end.map(|end| match end {
        End::Lowest => "it is the lowest that was tried, and a lower one may do better",
        End::Highest => "it is the highest that was tried, and a higher one may do better",
    });
    match recommendation.verdict() {
        Verdict::OnlyThreshold => format!(
            "T = {best} is the only threshold here, so its {score} ranks nothing; give several \
             with --thresholds."
        ),
        Verdict::TooFewGames => {
            let narrow = narrow.map(|why| format!(" The range is too narrow as well: {why}."));
            format!(
                "With {games}, there are too few to tell these thresholds apart: T = {best} has \
                 the highest {score}, but its lead over {rivals} could be chance.{}",
                narrow.unwrap_or_default()
            )
        }
        Verdict::RangeTooNarrow => format!(
            "The range is too narrow to recommend a threshold: T = {best} has the highest \
             {score}, but {}.",
            narrow.unwrap_or_default()
        ),
        Verdict::CoinToss => format!(
            "No threshold can be recommended: T = {best} has the highest {score}, which {games} \
             cannot tell from a coin toss."
        ),
        Verdict::Recommended if rivals.is_empty() => format!(
            "Use T = {best}: its {score} is above every other threshold's by more than chance in \
             {games}."
        ),
        Verdict::Recommended => format!(
            "Use T = {best}: it has the best {score}, though {games} cannot tell it from {rivals}."
        ),
    }
}
