use clap::ValueEnum;
use serde::{Serialize, Serializer};

use crate::cli::{Done, Failure};
use crate::game::{Opening, Outcome};
use crate::record::Selection;

#[derive(clap::Args, Clone, Serialize)]
#[command(next_help_heading = "Choosing games")]
pub(in crate::cli) struct ChooseFlags {
    /// Games in which a player's name contains this, in any case; may be repeated
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Games with one of these results
    #[arg(long, value_delimiter = ',')]
    result: Vec<WantedResult>,
    /// Games with one of these renju openings: D1 to D13, I1 to I13, or a name such as Kagetsu or 花月
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    #[serde(serialize_with = "opening_codes")]
    opening: Vec<Opening>,
    /// Games of at least so many plies
    #[arg(long, value_name = "N")]
    min_plies: Option<usize>,
    /// Games of at most so many plies
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,
    /// Leave out games that repeat an earlier one, also mirrored or rotated
    #[arg(long)]
    unique: bool,
    /// So many games, drawn at random from those that the flags above leave
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The seed of all that is random
    #[arg(long, default_value_t = 1, value_name = "S")]
    pub seed: u64,
    /// Stop after so many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum WantedResult {
    Black,
    White,
    Draw,
    /// Won by either player
    Decisive,
    /// With no result
    #[value(alias = "none")]
    Unknown,
}

fn opening_codes<S: Serializer>(openings: &[Opening], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(openings.iter().map(|opening| opening.code()))
}

impl ChooseFlags {
    pub fn selection(&self) -> Done<Selection> {
        if let Some((least, most)) = self.min_plies.zip(self.max_plies).filter(|(least, most)| least > most) {
            return Err(Failure::usage(format!("--min-plies {least} is more than --max-plies {most}")));
        }
        let outcomes = |wanted: &WantedResult| match wanted {
            WantedResult::Black => vec![Some(Outcome::Black)],
            WantedResult::White => vec![Some(Outcome::White)],
            WantedResult::Draw => vec![Some(Outcome::Draw)],
            WantedResult::Decisive => vec![Some(Outcome::Black), Some(Outcome::White)],
            WantedResult::Unknown => vec![None],
        };
        Ok(Selection {
            players: self.player.clone(),
            results: self.result.iter().flat_map(outcomes).collect(),
            openings: self.opening.clone(),
            min_plies: self.min_plies,
            max_plies: self.max_plies,
            unique: self.unique,
            sample: self.sample.map(|count| count as usize),
            seed: self.seed,
            limit: self.limit,
            takes_positions: false,
        })
    }
}
