//! What `learn` and `evolve` save, and any game can use as a player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::noughts::{Genes, Noughts};
use super::rules::{named_point, point_name};
use super::{Bout, Rules};
use crate::game::{InvalidValue, Outcome, Point, Rule, Size, Variant};

const FORMAT: u64 = 1;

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

fn damaged(cause: impl std::fmt::Display) -> InvalidValue {
    InvalidValue(format!("the strategy file is damaged: {cause}"))
}

impl Strategy {
    fn variant(&self) -> Variant {
        match self {
            Strategy::Rules(rules) => rules.variant,
            Strategy::Table(_) => Noughts::get().variant,
        }
    }

    pub fn check(&self, wanted: Variant) -> Result<(), InvalidValue> {
        let [ours, theirs] =
            [self.variant(), wanted].map(|Variant { size, k, .. }| format!("{k} in a row on {}", size.in_full()));
        if ours == theirs {
            Ok(())
        } else {
            Err(InvalidValue(format!("the strategy is for another board: {ours}, not {theirs}")))
        }
    }

    pub(super) fn moves(&self, bout: &mut Bout) -> Vec<Point> {
        match self {
            Strategy::Rules(rules) => rules.moves(bout),
            Strategy::Table(genes) => {
                Noughts::get().choice(genes, &bout.position).map_or_else(|| bout.legal_moves(), |point| vec![point])
            }
        }
    }

    pub fn to_json(&self) -> String {
        let Variant { size, k, .. } = self.variant();
        let content = match self {
            Strategy::Rules(rules) => {
                let [won, lost] =
                    [&rules.won, &rules.lost].map(|games| games.iter().map(|moves| rules.written(moves)).collect());
                Content::Rules { won, lost }
            }
            Strategy::Table(genes) => {
                let boards = Noughts::get().boards.iter().zip(genes);
                Content::Table {
                    moves: boards
                        .map(|(board, &gene)| (board.code.clone(), point_name(board.moves[usize::from(gene)].0, size)))
                        .collect(),
                }
            }
        };
        format!("{:#}\n", serde_json::json!(File { format: FORMAT, board: size, k, content }))
    }

    pub fn from_json(text: &str) -> Result<Strategy, InvalidValue> {
        let value: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        match value["format"].as_u64() {
            Some(FORMAT) => {}
            Some(newer) if newer > FORMAT => {
                return Err(InvalidValue(format!(
                    "the strategy has format {newer}, and this version reads up to {FORMAT}; a newer gobang-scn is needed"
                )));
            }
            _ => return Err(damaged("it has no known format number")),
        }
        let File { board, k, content, .. } = serde_json::from_value(value).map_err(damaged)?;
        let variant = Variant::new(board, Rule::Freestyle, k).map_err(damaged)?;
        let strategy = match content {
            Content::Rules { won, lost } => Strategy::Rules(read_rules(variant, &won, &lost)?.into()),
            Content::Table { moves } => Strategy::Table(read_table(&moves)?),
        };
        strategy.check(variant).map(|()| strategy).map_err(damaged)
    }
}

fn read_rules(variant: Variant, won: &[String], lost: &[String]) -> Result<Rules, InvalidValue> {
    let (mut rules, mut bout) = (Rules::new(variant), Bout::new(variant));
    for (games, outcome, list) in [(won, Outcome::Black, "won"), (lost, Outcome::White, "lost")] {
        for (number, game) in (1..).zip(games) {
            bout.return_to(0);
            for name in game.split_whitespace() {
                let point = named_point(name, variant.size)
                    .filter(|&point| bout.outcome.is_none() && bout.position.board.stone(point).is_none());
                bout.play(point.ok_or_else(|| damaged(format!("in {list} game {number}, {name:?} cannot be played")))?);
            }
            match bout.outcome {
                ending if ending != Some(outcome) => {
                    return Err(damaged(format!("{list} game {number} is not {list}")));
                }
                Some(Outcome::Black) => rules.keep_win(&bout.moves),
                _ => rules.keep_loss(&bout.moves),
            }
        }
    }
    Ok(rules)
}

fn read_table(moves: &BTreeMap<String, String>) -> Result<Genes, InvalidValue> {
    let genes = Noughts::get().boards.iter().map(|board| {
        let name = moves.get(&board.code).ok_or_else(|| damaged(format!("the board {} is missing", board.code)))?;
        let gene = board.moves.iter().position(|&(point, _)| point_name(point, Size::SMALLEST) == *name);
        gene.map(|gene| gene as u8)
            .ok_or_else(|| damaged(format!("{name:?} is no empty point of the board {}", board.code)))
    });
    genes.collect()
}
