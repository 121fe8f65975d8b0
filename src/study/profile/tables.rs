//! A profile's CSV files.

use super::measure::ENDLESS;
use super::{PlayerProfile, ProfileSheet, Standing};
use crate::study::statistics::{Measured, rounded};
use crate::support::table::{Cell, Cells, Table, ToCell, cells};
use crate::support::text::joined;

/// A figure and its interval, under these three names.
fn measured_cells(measured: Option<Measured>, [value, low, high]: [&str; 3]) -> Cells {
    let stored = |number: f64| {
        if number >= ENDLESS / 2.0 {
            Cell::Number(f64::INFINITY)
        } else {
            rounded(number).to_cell()
        }
    };
    let end = |place: usize| measured?.interval.map(|ends| stored(ends[place]));
    cells![value => measured.map(|measured| stored(measured.value)), low => end(0), high => end(1)]
}

fn finding_rows(player: &PlayerProfile) -> Vec<Cells> {
    let mut rows = Vec::new();
    for finding in &player.findings {
        let [measure, scope] = &finding.names;
        let mut row = cells!["player" => player.name, "measure" => *measure, "scope" => *scope, "games" => finding.own.games];
        row.extend(measured_cells(Some(finding.own), ["value", "low", "high"]));
        row.extend(cells!["field_games" => finding.field.map_or(0, |field| field.games)]);
        row.extend(measured_cells(
            finding.field,
            ["field", "field_low", "field_high"],
        ));
        row.extend(cells!["against_field" => finding.standing.name(), "against_other" => finding.versus.map(Standing::name)]);
        rows.push(row);
    }
    rows
}

fn repertoire_rows(player: &PlayerProfile) -> Vec<Cells> {
    let mut rows = Vec::new();
    for branch in &player.repertoire {
        let mut row = cells![
            "player" => player.name,
            "side" => branch.side,
            "line" => joined(&branch.line, " "),
            "opening" => branch.opening,
            "games" => branch.results.games,
            "wins" => branch.results.wins,
            "draws" => branch.results.draws,
            "losses" => branch.results.losses,
        ];
        row.extend(measured_cells(branch.score, ["score", "low", "high"]));
        rows.push(row);
    }
    rows
}

fn costliest_rows(player: &PlayerProfile) -> Vec<Cells> {
    let mut rows = Vec::new();
    for one in &player.costliest {
        rows.push(cells![
            "player" => player.name,
            "game" => one.game,
            "ply" => one.ply,
            "side" => one.side,
            "opponent" => one.opponent,
            "played" => one.played,
            "mark" => one.mark,
            "cost" => one.cost,
            "advice" => one.advice,
        ]);
    }
    rows
}

impl ProfileSheet {
    pub const TABLES: [&str; 3] = ["profile", "repertoire", "costliest"];

    /// Those that have any rows.
    pub fn tables(&self) -> Vec<Table> {
        let makers = [finding_rows, repertoire_rows, costliest_rows];
        let table = |(name, rows): (&'static str, fn(&PlayerProfile) -> Vec<Cells>)| {
            Table::new(name, self.players.iter().flat_map(rows))
        };
        let all = ProfileSheet::TABLES.into_iter().zip(makers).map(table);
        all.filter(|table| !table.rows().is_empty()).collect()
    }
}
