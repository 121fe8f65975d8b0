//! The report's pages. Each is a fixed frame and its data, which the scripts in `web/pages` show.

use serde::Serialize;
use serde_json::{Value, json};

use super::caption;
use crate::analysis::Method;
use crate::analysis::{AnalyzedGame, Row};
use crate::game::{Color, Outcome, Position};
use crate::proof::Proof;
use crate::review::Advice;

macro_rules! assets {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/pages/", $name)))),*] };
}

/// The files that all pages share, by name.
pub(crate) const ASSETS: [(&str, &str); 6] = assets!(
    "report.css",
    "dom.js",
    "board.js",
    "charts.js",
    "game.js",
    "index.js"
);

pub(crate) fn page_name(number: u64) -> String {
    format!("games/{number}.html")
}

/// With `<` escaped, no text can end the script element that holds it.
fn page(frame: &str, data: &Value) -> String {
    frame.replacen("{{data}}", &data.to_string().replace('<', "\\u003c"), 1)
}

#[derive(Serialize)]
pub(crate) struct IndexEntry {
    pub number: u64,
    black: String,
    white: String,
    event: String,
    date: String,
    opening: String,
    result: Option<Outcome>,
    plies: usize,
    /// Black's marked moves, and White's.
    marks: [usize; 2],
    /// Likewise, in a review.
    accuracy: [Option<f64>; 2],
}

impl IndexEntry {
    pub fn of(analyzed: &AnalyzedGame) -> IndexEntry {
        let AnalyzedGame {
            number, game, rows, ..
        } = analyzed;
        IndexEntry {
            number: *number,
            black: game.player(Color::Black).into(),
            white: game.player(Color::White).into(),
            event: game.event().into(),
            date: game.date().into(),
            opening: game
                .opening()
                .map(|opening| opening.to_string())
                .unwrap_or_default(),
            result: game.result(),
            plies: rows.len(),
            accuracy: Color::ALL.map(|side| analyzed.accuracy(side)),
            marks: Color::ALL.map(|side| {
                rows.iter()
                    .filter(|row| row.player() == side && row.mark.is_some())
                    .count()
            }),
        }
    }
}

pub(crate) fn index_page(games: &[IndexEntry], method: &Method) -> String {
    page(
        include_str!("../../web/pages/index.html"),
        &json!({
            "games": games,
            "method": caption::describe(method),
            "hasMarks": method.proof_nodes.is_some(),
        }),
    )
}

fn advice(Advice { line, chance, cost }: &Advice) -> Value {
    json!({ "line": line, "chance": chance, "cost": cost })
}

fn ply(row: &Row, before: &Position, after: &Position) -> Value {
    let captured = before
        .board
        .stones()
        .map(|stone| stone.0)
        .filter(|&point| after.board.stone(point).is_none());
    json!({
        "player": row.player(),
        "move": row.played.point,
        "m": row.m,
        "mPlayed": row.m_played,
        "best": row.best_move,
        "scn": row.scn,
        "rise": row.rise,
        "fall": row.fall,
        "winChance": row.win_chance,
        "situation": row.situation,
        "proof": row.verdict(),
        "line": row.proof.as_ref().map_or(&[][..], |Proof { line, .. }| line),
        "mark": row.mark.map(|mark| mark.to_string()),
        "advice": row.advice.as_ref().map(advice),
        "forbidden": before.forbidden_points(),
        "captured": captured.collect::<Vec<_>>(),
    })
}

/// `neighbours` are the numbers of the games before and after it.
pub(crate) fn game_page(analyzed: &AnalyzedGame, neighbours: [Option<u64>; 2]) -> String {
    let method = &analyzed.method;
    let game = &analyzed.game;
    let last = analyzed.game.final_position();
    let positions: Vec<Position> = game
        .plies()
        .map(|ply| ply.0)
        .chain([last.clone()])
        .collect();
    let plies: Vec<Value> = analyzed
        .rows
        .iter()
        .zip(positions.windows(2))
        .map(|(row, pair)| ply(row, &pair[0], &pair[1]))
        .collect();
    let data = json!({
        "game": IndexEntry::of(analyzed),
        "conditions": caption::conditions(analyzed),
        "width": game.size().width(),
        "height": game.size().height(),
        "setup": game.setup(),
        "thresholds": method.thresholds,
        "margins": method.margins,
        "situationThreshold": method.situation_threshold,
        "hasProofs": method.proof_nodes.is_some(),
        "decidingPly": analyzed.deciding_ply(),
        "neighbours": neighbours,
        "forbiddenAtEnd": last.forbidden_points(),
        "plies": plies,
    });
    page(include_str!("../../web/pages/game.html"), &data)
}
