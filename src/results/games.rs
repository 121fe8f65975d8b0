//! `games.csv`.

use serde::{Deserialize, Serialize};

use super::Text;
use crate::analysis::{Analysed, Row, ahead_ply, late_game_ply, proven_ply};
use crate::game::{ByColor, Color, Game, Header, InvalidValue, Opening, Outcome, Point, Rule, Size, Variant};
use crate::record::Record;

pub(super) const HEADER: &[&str] = &[
    "game",
    "source",
    "index",
    "black",
    "white",
    "result",
    "rule",
    "size",
    "plies",
    "event",
    "date",
    "setup_black",
    "setup_white",
    "k",
    "opening",
    "opening_code",
    "opening_chinese",
    "swap",
    "offers",
    "late_game_ply",
    "ahead_ply",
    "proven_ply",
];

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine {
    pub game: u64,
    source: Text,
    index: u64,
    black: Text,
    white: Text,
    result: Option<Outcome>,
    rule: Rule,
    size: Size,
    pub plies: usize,
    event: Text,
    date: Text,
    setup_black: String,
    setup_white: String,
    k: u8,
    #[serde(skip_deserializing)]
    opening: Option<&'static str>,
    #[serde(skip_deserializing)]
    opening_code: Option<String>,
    #[serde(skip_deserializing)]
    opening_chinese: Option<&'static str>,
    swap: Text,
    offers: Text,
    #[serde(skip_deserializing)]
    late_game_ply: Option<usize>,
    #[serde(skip_deserializing)]
    ahead_ply: Option<usize>,
    #[serde(skip_deserializing)]
    proven_ply: Option<usize>,
}

impl GameLine {
    pub fn of(Analysed { number, source, index, game, rows }: &Analysed, situation_place: usize) -> GameLine {
        let setup = |color: Color| {
            game.setup
                .iter()
                .filter(|stone| stone.1 == color)
                .map(|stone| stone.0.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let opening = game.opening();
        GameLine {
            game: *number,
            source: Text::from(&**source),
            index: *index,
            black: game.player(Color::Black).into(),
            white: game.player(Color::White).into(),
            result: game.result(),
            rule: game.rule(),
            size: game.size(),
            plies: rows.len(),
            event: game.event().into(),
            date: game.date().into(),
            setup_black: setup(Color::Black),
            setup_white: setup(Color::White),
            k: game.variant.k,
            opening: opening.map(Opening::name),
            opening_code: opening.map(Opening::code),
            opening_chinese: opening.map(Opening::chinese_name),
            swap: game.header.swap.as_str().into(),
            offers: game.header.offers.as_str().into(),
            late_game_ply: late_game_ply(rows),
            ahead_ply: game.winner().and_then(|winner| ahead_ply(rows, winner, situation_place)),
            proven_ply: Color::ALL
                .into_iter()
                .filter(|&side| game.result().is_none() || game.winner() == Some(side))
                .find_map(|side| proven_ply(rows, side)),
        }
    }

    /// Puts the game together again, and replays it to be sure that the tables still agree.
    pub fn with_rows(self, rows: Vec<Row>) -> Result<Analysed, InvalidValue> {
        let mut setup = Vec::new();
        for (points, color) in [(&self.setup_black, Color::Black), (&self.setup_white, Color::White)] {
            for point in points.split_whitespace() {
                setup.push((point.parse::<Point>()?, color));
            }
        }
        let players = ByColor::new(self.black.0, self.white.0);
        let header = Header {
            players,
            event: self.event.0,
            date: self.date.0,
            swap: self.swap.0,
            offers: self.offers.0,
            result: self.result,
            first_turn: None,
        };
        let moves = rows.iter().map(|row| row.played).collect();
        let stated =
            Game { variant: Variant::new(self.size, self.rule, self.k)?, header, setup, moves, unplayed: Vec::new() };
        let (game, _) = Record::from(stated).replay().map_err(|fault| InvalidValue(fault.message))?;
        if game.moves.len() < rows.len() || rows.is_empty() {
            return Err(InvalidValue(format!("move {} cannot be played", game.moves.len() + 1)));
        }
        Ok(Analysed { number: self.game, source: self.source.0.into(), index: self.index, game, rows })
    }
}
