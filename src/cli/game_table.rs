//! One game's rows as the terminal shows them.

use super::table::{cell, m_cell, percent, table};
use crate::analysis::{Analysed, Row};
use crate::game::Color;

pub(super) fn game_table(Analysed { game, rows, .. }: &Analysed, thresholds: &[i32]) -> String {
    let column =
        |name: &str, cell: &dyn Fn(&Row) -> String| (name.to_owned(), rows.iter().map(cell).collect::<Vec<_>>());
    let mut columns = vec![
        column("ply", &|row| row.ply.to_string()),
        column("player", &|row| row.player().to_string()),
        column("move", &|row| row.played.to_string()),
        column("static", &|row| row.static_value.to_string()),
        column("m", &|row| m_cell(row.m)),
        column("m_played", &|row| cell(row.m_played.map(m_cell))),
        column("best_move", &|row| cell(row.best_move)),
    ];
    for (place, threshold) in thresholds.iter().enumerate() {
        columns.push(column(&format!("scn_{threshold}"), &|row| row.scn[place].to_string()));
    }
    columns.extend([
        column("situation", &|row| cell(row.situation)),
        column("win_chance", &|row| percent(row.win_chance)),
        column("proof", &|row| cell(row.verdict())),
        column("mark", &|row| cell(row.mark)),
    ]);
    columns.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
    let lines = (0..rows.len()).map(|line| columns.iter().map(|(_, cells)| cells[line].clone()).collect());
    let body = table(columns.iter().map(|(name, _)| name), lines);
    let [black, white] =
        Color::ALL.map(|color| Some(game.player(color)).filter(|name| !name.is_empty()).unwrap_or(color.title()));
    let result = game.result().map_or("no result", |result| result.phrase());
    format!("{black} vs {white}, {result} ({}). Values are for the player about to move.\n\n{body}\n", game.rule())
}
