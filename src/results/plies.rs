//! `plies.csv`, and the same rows as JSON.

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::analysis::Row;
use crate::game::{Color, Move, Point};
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

fn scn_column(threshold: i32) -> String {
    format!("scn_{threshold}")
}

pub(super) fn header(thresholds: &[i32]) -> Vec<String> {
    let leading = ["game", "ply", "player", "move", "static", "m", "m_played", "best_move"].map(str::to_owned);
    leading.into_iter().chain(thresholds.iter().copied().map(scn_column)).collect()
}

pub(super) fn cells(game: u64, row: &Row) -> (Leading, &[Scn]) {
    let Row { ply, played, static_value, m, m_played, best_move, .. } = *row;
    (
        Leading { game, ply, player: played.color, played: played.to_string(), static_value, m, m_played, best_move },
        &row.scn,
    )
}

/// A row as one JSON object with the table's columns, and a line end.
pub(crate) fn json_line(game: u64, row: &Row, thresholds: &[i32]) -> String {
    let (leading, scn) = cells(game, row);
    let fields = |part: Value| if let Value::Object(fields) = part { fields } else { Map::new() };
    let mut object = fields(json!(leading));
    object.extend(thresholds.iter().zip(scn).map(|(&threshold, scn)| (scn_column(threshold), json!(scn))));
    format!("{}\n", Value::Object(object))
}

/// Reads rows by their columns' names.
pub(super) struct Columns {
    names: StringRecord,
    scn_places: Vec<usize>,
}

impl Columns {
    pub fn new(names: StringRecord, thresholds: &[i32]) -> Result<Columns, String> {
        let place = |column: String| {
            names.iter().position(|name| name == column).ok_or(format!("the column {column} is missing"))
        };
        let scn_places = thresholds.iter().copied().map(scn_column).map(place).collect::<Result<_, _>>()?;
        Ok(Columns { names, scn_places })
    }

    /// The game's number, and the row.
    pub fn read(&self, record: &StringRecord) -> Result<(u64, Row), Box<dyn std::error::Error>> {
        let Leading { game, ply, player, played, static_value, m, m_played, best_move } =
            record.deserialize(Some(&self.names))?;
        let played = Move { color: player, point: if played == PASS { None } else { Some(played.parse()?) } };
        let scn = self.scn_places.iter().map(|&place| record[place].parse()).collect::<Result<_, _>>()?;
        Ok((game, Row { ply, played, static_value, m, m_played, best_move, scn }))
    }
}
