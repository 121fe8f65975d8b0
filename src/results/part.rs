//! Some games' rows, as a worker returns them and a file keeps them.

use std::collections::HashMap;

use csv::StringRecord;
use serde::{Deserialize, Serialize};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::plies::{self, PlyLine};
use crate::analysis::{AnalyzedGame, Method, Row};
use crate::game::Game;
use crate::layout::BUILD;
use crate::review::Remark;
use crate::table::ColumnReader;

/// The version of a part's file.
const FORMAT: u32 = 1;

/// What the analysis of one game gave.
pub(crate) type Findings = (Vec<Row>, Vec<Remark>);

#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    format: u32,
    /// Of the program that searched it.
    build: String,
    /// The method's digest.
    method: String,
    /// Those of `plies.csv`.
    columns: Vec<String>,
    games: Vec<PartGame>,
}

#[derive(Serialize, Deserialize)]
struct PartGame {
    /// The game's digest.
    game: String,
    rows: Vec<Vec<String>>,
    remarks: Vec<Remark>,
}

/// A part that has been read.
#[derive(Default)]
pub(super) struct Contents {
    /// By the games' digests.
    pub games: HashMap<String, Findings>,
    pub is_of_this_build: bool,
}

pub(super) fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:032x}", xxh3_128(bytes.as_ref()))
}

pub(super) fn method_digest(method: &Method) -> String {
    digest(json!(method).to_string())
}

/// It covers all that the rows depend on, and no more: a game may be renamed, moved or renumbered.
pub(super) fn game_digest(game: &Game) -> String {
    let moves: Vec<_> = game
        .moves
        .iter()
        .map(|step| (step.color, step.point))
        .collect();
    digest(json!([game.size(), game.rule(), game.variant.k, game.setup, moves]).to_string())
}

impl Part {
    pub fn new(method: &Method, games: Vec<AnalyzedGame>) -> Part {
        let columns = plies::columns(method);
        let cells = |line: PlyLine| {
            let cells = columns.iter().map(|column| column.cell(&line).to_string());
            cells.collect()
        };
        let game = |analyzed: AnalyzedGame| PartGame {
            game: game_digest(&analyzed.game),
            rows: PlyLine::all_of(&analyzed).map(cells).collect(),
            remarks: analyzed.remarks,
        };
        Part {
            format: FORMAT,
            build: BUILD.into(),
            method: method_digest(method),
            columns: columns.iter().map(|column| column.name.clone()).collect(),
            games: games.into_iter().map(game).collect(),
        }
    }

    /// The error is why the bytes are no part made with this `method`.
    pub(super) fn parse(bytes: &[u8], method: &Method) -> Result<Contents, String> {
        let part: Part = serde_json::from_slice(bytes).map_err(|fault| fault.to_string())?;
        if part.format != FORMAT || part.method != method_digest(method) {
            return Err("a part belongs to another run".into());
        }
        let header = StringRecord::from(part.columns);
        let reader = ColumnReader::new(plies::columns(method), &header, false)
            .map_err(|column| format!("a part lacks the column {column}"))?;
        let row = |cells: Vec<String>| match reader.read(&cells.into(), PlyLine::default()) {
            Ok(line) => Ok(line.row),
            Err((column, fault)) => Err(format!("in the column {column} of a part, {fault}")),
        };
        let mut games = HashMap::new();
        for game in part.games {
            let rows = game.rows.into_iter().map(row).collect::<Result<_, _>>()?;
            games.insert(game.game, (rows, game.remarks));
        }
        Ok(Contents {
            games,
            is_of_this_build: part.build == BUILD,
        })
    }
}
