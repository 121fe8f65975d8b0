//! A game's rows as comments and variations, for other viewers.

use super::{AnalyzedGame, Method, Row};
use crate::analysis::review::{Advice, Mark};
use crate::game::{Move, Point};
use crate::records::write::{Judgement, SgfTree};
use crate::search::exact::Scn;
use crate::search::proof::Verdict;
use crate::support::text::{chance, percent};

impl AnalyzedGame {
    /// The game as one SGF tree, with each ply's values as a comment, marks as `BM` and `DO`, and
    /// proofs and the advice at marked moves as variations.
    pub fn to_sgf(&self) -> String {
        let mut tree = SgfTree::of(&self.game);
        for (node, row) in (1..).zip(&self.rows) {
            let annotation = annotation(row, &self.method);
            tree.comment(node, &annotation.comment);
            if let Some(mark) = row.mark {
                tree.judge(node, mark.judgement());
            }
            let mut last = node - 1;
            let players = [row.player(), !row.player()].into_iter().cycle();
            for (done, (&point, color)) in annotation.variation.iter().zip(players).enumerate() {
                last = tree.add_move(
                    last,
                    Move {
                        color,
                        point: Some(point),
                    },
                );
                if done == 0 {
                    tree.comment(last, &annotation.variation_comment);
                }
            }
        }
        tree.write()
    }
}

/// What to say about one ply.
#[derive(Default)]
struct Annotation {
    comment: String,
    /// Another line of play from the position before the ply.
    variation: Vec<Point>,
    variation_comment: String,
}

fn annotation(row: &Row, method: &Method) -> Annotation {
    let mut annotation = Annotation::default();
    let mut sentences = sentences(row, method);
    if let Some(proof) = &row.proof {
        let winner = if proof.verdict == Verdict::Win {
            row.player()
        } else {
            !row.player()
        };
        annotation.variation_comment = format!("{} has a proven win", winner.title());
        sentences.push(format!(
            "{}: {}",
            annotation.variation_comment,
            proof.written_line()
        ));
        // Where the game follows the proof, a second branch would start with the same move.
        if proof.line.first() != row.played.point.as_ref() {
            annotation.variation.clone_from(&proof.line);
        }
    }
    if let (Some(_), Some(advice)) = (row.mark, &row.advice) {
        annotation.variation.clone_from(&advice.line);
        annotation.variation_comment = match row.proof {
            Some(_) => format!("Better: {}", annotation.variation_comment),
            None => format!("Better: it keeps a chance of {}", chance(advice.chance)),
        };
    }
    annotation.comment = sentences.join(". ") + ".";
    annotation
}

impl Mark {
    pub(crate) fn judgement(self) -> Judgement {
        match self {
            Mark::Mistake => Judgement::Doubtful,
            _ => Judgement::Bad,
        }
    }
}

fn advice_sentence(advice: &Advice, played: Move) -> String {
    let chance = format!("Chance with good play {}", percent(Some(advice.chance)));
    match (advice.point(), advice.cost) {
        (None, _) => chance,
        (point, _) if point == played.point => format!("{chance}; {played} is the advice too"),
        (Some(point), None) => format!("{chance}; the advice is {point}"),
        (Some(point), cost) => {
            format!(
                "{chance}; the advice is {point}, and {played} costs {}",
                percent(cost)
            )
        }
    }
}

fn sentences(row: &Row, method: &Method) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(mark) = row.mark {
        sentences.push(format!("{}: {mark}", row.played));
    }
    if let Some(advice) = &row.advice {
        sentences.push(advice_sentence(advice, row.played));
    }
    sentences.push(format!(
        "For {}, before this move: M {}; SCN {}",
        row.player().title(),
        method.unit().readable(row.m),
        Scn::listed(&row.scn, &method.thresholds)
    ));
    if !method.margins.is_empty() {
        sentences.push(format!(
            "Rise {}; fall {}",
            Scn::listed(&row.rise, &method.margins),
            Scn::listed(&row.fall, &method.margins)
        ));
    }
    if row.advice.is_none()
        && let Some(known) = row.chance()
    {
        sentences.push(format!("Win chance {}", chance(known)));
    }
    if let Some(situation) = row.situation {
        sentences.push(format!("Situation: {situation}"));
    }
    if let Some(best) = row.best_move {
        sentences.push(format!(
            "The search's move, which sees only a few plies: {best}"
        ));
    }
    if let Some(m) = row.m_played {
        sentences.push(format!(
            "M of the move played: {}",
            method.unit().readable(m)
        ));
    }
    sentences
}
