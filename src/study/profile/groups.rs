//! A few of a profile's measures, for every player or every opening at once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Appearance;
use super::measure::Measure;
use crate::analysis::{AnalyzedGame, Situation};
use crate::game::{Color, Scoresheet};
use crate::records::Roster;
use crate::search::exact::Scn;
use crate::study::statistics::{Portion, STAGES, Tally, rounded, stage};
use crate::support::layout::comparison::{BY_OPENING, BY_PLAYER};
use crate::support::table::{Cells, Table, cells};
use crate::support::text::or_blank;

/// What a [`Comparison`](crate::Comparison) can profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grouping {
    /// Each player, under all spellings and with both colours together.
    Player,
    /// Each renju opening, from Black's side and from White's.
    Opening,
}

impl Grouping {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Grouping::Player => "player",
            Grouping::Opening => "opening",
        }
    }
}

#[derive(Default)]
struct Group {
    results: Scoresheet,
    /// For an opening, the games that had its position, by any order of moves.
    by_position: Scoresheet,
    scn: [Tally<Scn>; STAGES.len()],
    situations: [Portion; Situation::ALL.len()],
}

impl Group {
    fn add(&mut self, analyzed: &AnalyzedGame, side: Color) {
        self.results.add(analyzed.game.result(), side);
        let appearance = Appearance {
            number: analyzed.number,
            game: &analyzed.game,
            side,
            analyzed: Some(analyzed),
        };
        for row in appearance.rows() {
            self.scn[stage(row.ply)].add(row.scn[analyzed.method.situation_place()]);
        }
        for (situation, time) in Situation::ALL.into_iter().zip(&mut self.situations) {
            let portion = Measure::Time(situation)
                .portion(appearance, &analyzed.method)
                .unwrap_or_default();
            time.sum += portion.sum;
            time.rows += portion.rows;
        }
    }

    fn cells(&self) -> Cells {
        let mut cells = cells![
            "games" => self.results.games,
            "wins" => self.results.wins,
            "draws" => self.results.draws,
            "losses" => self.results.losses,
        ];
        for ((plies, _), tally) in STAGES.iter().zip(&self.scn) {
            let name = format!("scn_{}", plies.replace('-', "_").replace('+', "_on"));
            cells.extend(cells![name => tally.median()]);
        }
        for (situation, time) in Situation::ALL.iter().zip(self.situations) {
            cells.extend(cells![situation => rounded(time.sum / time.rows)]);
        }
        cells.extend(cells!["score" => self.results.score().and_then(rounded)]);
        cells
    }

    fn cells_by_position(&self) -> Cells {
        let results = self.by_position;
        cells![
            "games_by_position" => results.games,
            "wins_by_position" => results.wins,
            "draws_by_position" => results.draws,
            "losses_by_position" => results.losses,
            "score_by_position" => results.score().and_then(rounded),
        ]
    }
}

pub(crate) struct Groups {
    pub grouping: Grouping,
    /// By name, and for an opening by side.
    all: BTreeMap<(String, Option<Color>), Group>,
}

impl Groups {
    pub fn new(grouping: Grouping) -> Groups {
        Groups {
            grouping,
            all: BTreeMap::new(),
        }
    }

    /// The SCN is profiled at the threshold of the situations.
    pub fn add(&mut self, analyzed: &AnalyzedGame, roster: &Roster) {
        for side in Color::ALL {
            let key = match self.grouping {
                Grouping::Player => {
                    let player = roster.place_of(analyzed.game.player(side));
                    (
                        or_blank(player.map(|place| &roster.people[place].name)),
                        None,
                    )
                }
                Grouping::Opening => (or_blank(analyzed.game.opening()), Some(side)),
            };
            if !key.0.is_empty() {
                self.all.entry(key).or_default().add(analyzed, side);
            }
            if self.grouping == Grouping::Opening
                && let Some(opening) = analyzed.game.opening_by_position()
            {
                let profile = self
                    .all
                    .entry((opening.to_string(), Some(side)))
                    .or_default();
                profile.by_position.add(analyzed.game.result(), side);
            }
        }
    }

    pub fn table_name(&self) -> &'static str {
        match self.grouping {
            Grouping::Player => BY_PLAYER,
            Grouping::Opening => BY_OPENING,
        }
    }

    /// Those with the most games first.
    pub fn rows(&self) -> Vec<Cells> {
        let mut ranked: Vec<_> = self.all.iter().collect();
        ranked.sort_by_key(|(_, profile)| std::cmp::Reverse(profile.results.games));
        let mut rows = Vec::new();
        for ((name, side), profile) in ranked {
            let mut row = cells![self.grouping.name() => *name];
            if side.is_some() {
                row.extend(cells!["side" => *side]);
            }
            row.extend(profile.cells());
            if side.is_some() {
                row.extend(profile.cells_by_position());
            }
            rows.push(row);
        }
        rows
    }

    pub fn table(&self) -> Table {
        Table::new(self.table_name(), self.rows())
    }
}
