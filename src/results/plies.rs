//! `plies.csv`, and the same rows as JSON.

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::RunSettings;
use crate::analysis::{Mark, Row, Situation};
use crate::game::{Color, Move, Point};
use crate::proof::{Proof, Verdict};
use crate::search::Scn;

const PASS: &str = "pass";

/// The columns before the SCNs.
#[derive(Serialize, Deserialize)]
pub(super) struct Leading {
    game: u64,
    ply: usize,
    player: Color,
    #[serde(rename = "move")]
    played: String,
    #[serde(rename = "static")]
    static_value: i32,
    m: i32,
    m_played: Option<i32>,
    best_move: Option<Point>,
}

/// The columns after the SCNs.
#[derive(Serialize, Deserialize)]
pub(super) struct Reading {
    situation: Option<Situation>,
    win_chance: Option<f64>,
}

/// The last columns, where proofs were sought.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Review {
    proof: Option<Verdict>,
    proof_line: Option<String>,
    mark: Option<Mark>,
}

fn scn_column(threshold: i32) -> String {
    format!("scn_{threshold}")
}

pub(super) fn header(settings: &RunSettings) -> Vec<String> {
    let leading = ["game", "ply", "player", "move", "static", "m", "m_played", "best_move"].map(str::to_owned);
    let review = ["proof", "proof_line", "mark"].into_iter().filter(|_| settings.proof_nodes.is_some());
    let trailing = ["situation", "win_chance"].into_iter().chain(review).map(str::to_owned);
    leading.into_iter().chain(settings.thresholds.iter().copied().map(scn_column)).chain(trailing).collect()
}

pub(super) fn cells<'a>(game: u64, row: &'a Row, settings: &RunSettings) -> (Leading, &'a [Scn], Reading, Vec<Review>) {
    let Row { ply, played, static_value, m, m_played, best_move, situation, win_chance, mark, .. } = *row;
    let review = |_| Review { proof: row.verdict(), proof_line: row.proof.as_ref().map(Proof::written_line), mark };
    (
        Leading { game, ply, player: played.color, played: played.to_string(), static_value, m, m_played, best_move },
        &row.scn,
        Reading { situation, win_chance },
        settings.proof_nodes.into_iter().map(review).collect(),
    )
}

/// A row as a JSON object with the table's columns.
pub(crate) fn json_row(game: u64, row: &Row, settings: &RunSettings) -> Value {
    let (leading, scn, reading, review) = cells(game, row, settings);
    let fields = |part: Value| if let Value::Object(fields) = part { fields } else { Map::new() };
    let mut object = fields(json!(leading));
    object.extend(settings.thresholds.iter().zip(scn).map(|(&threshold, scn)| (scn_column(threshold), json!(scn))));
    object.extend([json!(reading), json!(review.first())].into_iter().flat_map(fields));
    Value::Object(object)
}

/// Reads rows by their columns' names.
pub(super) struct Columns {
    names: StringRecord,
    scn_places: Vec<usize>,
}

impl Columns {
    pub fn new(names: StringRecord, settings: &RunSettings) -> Result<Columns, String> {
        let place = |column: String| {
            names.iter().position(|name| name == column).ok_or(format!("the column {column} is missing"))
        };
        header(settings).into_iter().try_for_each(|column| place(column).map(drop))?;
        let scn_places = settings.thresholds.iter().copied().map(scn_column).map(place).collect::<Result<_, _>>()?;
        Ok(Columns { names, scn_places })
    }

    /// The game's number, and the row.
    pub fn read(&self, record: &StringRecord) -> Result<(u64, Row), Box<dyn std::error::Error>> {
        let Leading { game, ply, player, played, static_value, m, m_played, best_move } =
            record.deserialize(Some(&self.names))?;
        let Reading { situation, win_chance } = record.deserialize(Some(&self.names))?;
        let Review { proof, proof_line, mark } = record.deserialize(Some(&self.names))?;
        if win_chance.is_some_and(|chance| !(0.0..=1.0).contains(&chance)) {
            return Err("the win chance is not from 0 to 1".into());
        }
        let line = proof_line.unwrap_or_default().split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let proof = proof.map(|verdict| Proof { verdict, line });
        let played = Move { color: player, point: if played == PASS { None } else { Some(played.parse()?) } };
        let scn = self.scn_places.iter().map(|&place| record[place].parse()).collect::<Result<_, _>>()?;
        Ok((game, Row { ply, played, static_value, m, m_played, best_move, scn, win_chance, situation, proof, mark }))
    }
}
