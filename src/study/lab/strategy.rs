//! What `learn` and `evolve` save, and any game can use as a player.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::error::PlayerFault;
use super::noughts::{Genes, Noughts};
use super::rules::{named_point, point_name};
use super::{LabError, LiveGame, PlayerError, Rules};
use crate::game::{Outcome, Point, Rule, Size, Variant};
use crate::support::encoding::read_text;

const FORMAT: u64 = 1;
/// A strategy is read whole, so no file may have more bytes than this.
const MOST_MEGABYTES: u64 = 256;

pub(crate) enum Strategy {
    Rules(Box<Rules>),
    Table(Genes),
}

#[derive(Serialize, Deserialize)]
struct File {
    format: u64,
    board: Size,
    k: u8,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Rules { won: Vec<String>, lost: Vec<String> },
    Table { moves: BTreeMap<String, String> },
}

fn damaged(account: impl ToString) -> PlayerFault {
    PlayerFault::Damaged(account.to_string())
}

impl Strategy {
    /// Reads a file that must be for the board of `variant`.
    pub fn read(path: &Path, variant: Variant) -> Result<Strategy, PlayerError> {
        let read = || {
            let strategy = Strategy::from_json(
                &read_text(path, MOST_MEGABYTES).map_err(PlayerFault::Unreadable)?,
            )?;
            strategy.check(variant)?;
            Ok(strategy)
        };
        read().map_err(|cause| PlayerError {
            name: path.display().to_string(),
            cause,
        })
    }

    pub fn into_rules(self) -> Result<Rules, LabError> {
        match self {
            Strategy::Rules(rules) => Ok(*rules),
            Strategy::Table(_) => Err(LabError::NoRules),
        }
    }

    fn variant(&self) -> Variant {
        match self {
            Strategy::Rules(rules) => rules.variant,
            Strategy::Table(_) => Noughts::get().variant,
        }
    }

    fn check(&self, wanted: Variant) -> Result<(), PlayerFault> {
        let own = self.variant();
        if own.size == wanted.size && own.k == wanted.k {
            Ok(())
        } else {
            Err(PlayerFault::OtherBoard { own, wanted })
        }
    }

    pub(super) fn moves(&self, game: &LiveGame) -> Vec<Point> {
        match self {
            Strategy::Rules(rules) => rules.moves(game),
            Strategy::Table(genes) => match Noughts::get().choice(genes, game.position()) {
                Some(point) => vec![point],
                None => game.position().legal_moves(),
            },
        }
    }

    pub fn to_json(&self) -> String {
        let Variant { size, k, .. } = self.variant();
        let content = match self {
            Strategy::Rules(rules) => {
                let [won, lost] = [&rules.won, &rules.lost]
                    .map(|games| games.iter().map(|moves| rules.written(moves)).collect());
                Content::Rules { won, lost }
            }
            Strategy::Table(genes) => {
                let boards = Noughts::get().boards.iter().zip(genes);
                Content::Table {
                    moves: boards
                        .map(|(board, &gene)| {
                            (
                                board.code.clone(),
                                point_name(board.moves[usize::from(gene)].0, size),
                            )
                        })
                        .collect(),
                }
            }
        };
        format!(
            "{:#}\n",
            serde_json::json!(File {
                format: FORMAT,
                board: size,
                k,
                content
            })
        )
    }

    fn from_json(text: &str) -> Result<Strategy, PlayerFault> {
        let value: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        match value["format"].as_u64() {
            Some(FORMAT) => {}
            Some(found) if found > FORMAT => {
                return Err(PlayerFault::NewerFormat {
                    found,
                    known: FORMAT,
                });
            }
            _ => return Err(damaged("it has no known format number")),
        }
        let File {
            board, k, content, ..
        } = serde_json::from_value(value).map_err(damaged)?;
        let variant = Variant::new(board, Rule::Freestyle, k).map_err(damaged)?;
        let strategy = match content {
            Content::Rules { won, lost } => {
                Strategy::Rules(read_rules(variant, &won, &lost)?.into())
            }
            Content::Table { moves } => Strategy::Table(read_table(&moves)?),
        };
        strategy.check(variant).map_err(damaged)?;
        Ok(strategy)
    }
}

fn read_rules(variant: Variant, won: &[String], lost: &[String]) -> Result<Rules, PlayerFault> {
    let mut rules = Rules::new(variant);
    let mut game = LiveGame::new(variant);
    for (games, outcome, list) in [(won, Outcome::Black, "won"), (lost, Outcome::White, "lost")] {
        for (number, written) in (1..).zip(games) {
            game.return_to(0);
            for name in written.split_whitespace() {
                if named_point(name, variant.size).is_none_or(|point| game.try_play(point).is_err())
                {
                    return Err(damaged(format!(
                        "in {list} game {number}, {name:?} cannot be played"
                    )));
                }
            }
            if game.outcome() != Some(outcome) {
                return Err(damaged(format!("{list} game {number} is not {list}")));
            } else if outcome == Outcome::Black {
                rules.keep_win(&game.points());
            } else {
                rules.keep_loss(&game.points());
            }
        }
    }
    Ok(rules)
}

fn read_table(moves: &BTreeMap<String, String>) -> Result<Genes, PlayerFault> {
    let genes = Noughts::get().boards.iter().map(|board| {
        let name = moves
            .get(&board.code)
            .ok_or_else(|| damaged(format!("the board {} is missing", board.code)))?;
        let gene = board
            .moves
            .iter()
            .position(|&(point, _)| point_name(point, Size::SMALLEST) == *name);
        gene.map(|gene| gene as u8).ok_or_else(|| {
            damaged(format!(
                "{name:?} is no empty point of the board {}",
                board.code
            ))
        })
    });
    genes.collect()
}
