//! A whole profile, of one player or of two side by side.

use std::collections::BTreeMap;

use serde::Serialize;

use super::comparing::Sample;
use super::costliest::{CostlyMove, costliest};
use super::measure::{ENDLESS, Measure};
use super::repertoire::{Twig, repertoire};
use super::{Appearance, FEWEST_GAMES, Standing, Unit};
use crate::analysis::Method;
use crate::game::{ByColor, Color, Scoresheet, Size};
use crate::record::Person;
use crate::search::readable_m;
use crate::study::Measured;
use crate::text::{counted, percent};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Finding {
    /// The measure and its scope, as the table has them.
    pub names: [String; 2],
    /// Its heading and its line, as people read them.
    pub titles: [String; 2],
    pub unit: Unit,
    pub own: Measured,
    /// With the player's mix of colours.
    pub field: Option<Measured>,
    pub standing: Standing,
    /// Against the other player, if there is one.
    pub versus: Option<Standing>,
}

impl Unit {
    pub fn readable(self, value: f64) -> String {
        match self {
            Unit::Share => percent(Some(value)),
            Unit::M => readable_m(value as i32),
            Unit::Count if value >= ENDLESS / 2.0 => "inf".into(),
            Unit::Count => value.to_string(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayerProfile {
    pub name: String,
    pub spellings: Vec<(String, u64)>,
    pub results: Scoresheet,
    pub findings: Vec<Finding>,
    /// The board that the repertoire is on.
    pub size: String,
    pub repertoire: Vec<Twig>,
    pub costliest: Vec<CostlyMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProfileSheet {
    pub players: Vec<PlayerProfile>,
    /// The first player's results against the second.
    pub meetings: Option<Scoresheet>,
    /// What is missing or unsure, and what would mend it.
    pub notes: Vec<String>,
}

fn sample(measure: Measure, games: &[Appearance<'_>], method: &Method) -> Sample {
    Sample(ByColor::from_fn(|side| {
        let own = games.iter().filter(|one| one.side == side);
        own.filter_map(|&one| measure.portion(one, method))
            .collect()
    }))
}

fn commonest_size(games: &[Appearance<'_>]) -> Size {
    let mut counts: BTreeMap<String, (usize, Size)> = BTreeMap::new();
    for size in games.iter().map(|one| one.game.size()) {
        counts.entry(size.to_string()).or_insert((0, size)).0 += 1;
    }
    counts
        .into_values()
        .max_by_key(|count| count.0)
        .map_or(Size::STANDARD, |count| count.1)
}

impl ProfileSheet {
    /// `field` is everyone but the `players`. `method` is how the first player's games were analysed.
    pub fn new(
        players: &[(&Person, Vec<Appearance<'_>>)],
        field: &[Appearance<'_>],
        method: &Method,
    ) -> ProfileSheet {
        let measures = Measure::all();
        let fields: Vec<Sample> = measures
            .iter()
            .map(|&measure| sample(measure, field, method))
            .collect();
        let profile = |(place, (person, games)): (usize, &(&Person, Vec<Appearance<'_>>))| {
            let rival = players.get(1 - place).map(|rival| &rival.1);
            let finding = |(&measure, field): (&Measure, &Sample)| {
                let own = sample(measure, games, method);
                let unit = measure.unit();
                let against = |others: &Sample| own.standing(others, unit, measures.len());
                Some(Finding {
                    own: own.measured(unit, &own)?,
                    field: field.measured(unit, &own),
                    standing: against(field),
                    versus: rival.map(|rival| against(&sample(measure, rival, method))),
                    names: measure.names(),
                    titles: measure.titles(method),
                    unit,
                })
            };
            let size = commonest_size(games);
            PlayerProfile {
                name: person.name.clone(),
                spellings: person.spellings.clone(),
                results: person.results,
                findings: measures.iter().zip(&fields).filter_map(finding).collect(),
                size: size.to_string(),
                repertoire: Color::ALL
                    .into_iter()
                    .flat_map(|side| repertoire(games, side, size))
                    .collect(),
                costliest: costliest(games),
            }
        };
        let meetings = players.get(1).map(|(_, rival)| {
            let mut results = Scoresheet::default();
            for one in players[0]
                .1
                .iter()
                .filter(|one| rival.iter().any(|other| other.number == one.number))
            {
                results.add(one.game.result(), one.side);
            }
            results
        });
        ProfileSheet {
            players: players.iter().enumerate().map(profile).collect(),
            meetings,
            notes: notes(players, method),
        }
    }
}

fn notes(players: &[(&Person, Vec<Appearance<'_>>)], method: &Method) -> Vec<String> {
    let mut notes = Vec::new();
    for (person, games) in players
        .iter()
        .filter(|player| player.1.len() < FEWEST_GAMES)
    {
        notes.push(format!(
            "{} has only {}, which is too few to tell a trait from luck. That takes at least {FEWEST_GAMES} games, and about 40 pin a score down to 15 points either way.",
            person.name,
            counted(games.len() as u64, "game")
        ));
    }
    if method.review_nodes.is_none() {
        let missing = if method.proof_nodes.is_some() {
            "Accuracy needs"
        } else {
            "Accuracy, errors and the costliest moves need"
        };
        notes.push(format!(
            "{missing} a review: give profile the records and --review, or use results of analyze --review."
        ));
    }
    if method.margins.is_empty() {
        notes.push("Rise and fall need results that were analysed with --margins.".into());
    }
    notes
}
