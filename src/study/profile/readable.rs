//! A profile in a few lines, for the terminal.

use super::{Finding, PlayerProfile, ProfileSheet, Standing};
use crate::study::statistics::Measured;
use crate::support::text::{aligned, counted, joined};

impl ProfileSheet {
    pub fn readable(&self) -> String {
        let mut parts: Vec<String> = self.players.iter().map(against_the_field).collect();
        if let (Some(met), [first, second]) = (self.meetings, &self.players[..]) {
            let difference = |finding: &Finding| {
                let standing = finding.versus.filter(|standing| standing.is_trait())?;
                Some(format!(
                    "{}: {}",
                    finding.titles.join(", "),
                    standing.name()
                ))
            };
            let differences = joined(first.findings.iter().filter_map(difference), "; ");
            parts.push(format!(
                "{} against {}: {} won, {} drawn, {} lost. Differences beyond the noise: {}.\n",
                first.name,
                second.name,
                met.wins,
                met.draws,
                met.losses,
                if differences.is_empty() {
                    "none"
                } else {
                    &differences
                }
            ));
        }
        parts.push(
            "A verdict allows for all the lines that were compared, so it is stricter than the \
             intervals.\n"
                .into(),
        );
        parts.join("\n")
    }
}

fn cells(finding: &Finding) -> Vec<String> {
    let shown = |measured: Measured| {
        let value = finding.unit.readable(measured.value);
        match measured
            .interval
            .map(|ends| ends.map(|end| finding.unit.readable(end)))
        {
            Some([low, high]) => format!("{value} ({low} to {high})"),
            None => value,
        }
    };
    let standing = match finding.standing {
        Standing::TooFew if finding.field.is_none() => String::new(),
        standing => standing.name().replace('_', " "),
    };
    vec![
        finding.titles.join(", "),
        finding.own.games.to_string(),
        shown(finding.own),
        finding.field.map(shown).unwrap_or_default(),
        standing,
    ]
}

fn against_the_field(player: &PlayerProfile) -> String {
    let is_shown = |finding: &&Finding| finding.names[0] == "score" || finding.standing.is_trait();
    let spellings = player
        .spellings
        .iter()
        .map(|(spelling, games)| format!("{spelling} ({games})"));
    let header = [
        "",
        "games",
        "value (95% interval)",
        "the field",
        "against it",
    ];
    format!(
        "{}: {}, as {}. The score, and whatever differs from the field by more than the noise:\n{}",
        player.name,
        counted(player.results.games, "game"),
        joined(spellings, ", "),
        aligned(header, player.findings.iter().filter(is_shown).map(cells))
    )
}
