//! Playing, solving and explaining one position.

use super::keywords::parse;
use super::{Keywords, Watch};
use crate::analysis::{Analyzer, Explanation, Method};
use crate::failure::{Done, Failure};
use crate::flags::{BudgetFlags, SearchFlags, Threads};
use crate::game::{Game, IllegalMove, Point, Position, Variant};
use crate::invalid::InvalidValue;
use crate::job::explain::columns;
use crate::job::solve::in_words;
use crate::job::{Monitor, Origin};
use crate::note::Note;
use crate::proof::{self, Proof, can_solve};
use crate::record::{Inputs, ReadOptions};
use crate::results::point_or_pass;
use crate::table::Columnar;

/// The variant with these names.
pub fn variant(rule: &str, size: &str, k: u8) -> Result<Variant, InvalidValue> {
    Variant::new(size.parse()?, rule.parse()?, k)
}

/// The moves of a list in any spelling that the command takes, one word for each.
pub fn moves_in(text: &str, variant: Variant) -> Done<Vec<String>> {
    let words: Vec<String> = text
        .replace(',', " ")
        .split_whitespace()
        .map(String::from)
        .collect();
    // Plain moves go to the rules one by one, so that an illegal one is refused as such.
    if words.iter().all(|word| point_or_pass(word).is_ok()) {
        return Ok(words);
    }
    let options = ReadOptions::of_variant(variant);
    let Some(typed) = Inputs::of_moves(&words.join(" "), &options) else {
        return Ok(words);
    };
    let typed = typed.map_err(|stop| Failure::usage(stop.message()))?;
    let held = Origin::Records(typed.into()).first_game(&Monitor::new())?;
    Ok(held
        .game()
        .moves()
        .iter()
        .map(ToString::to_string)
        .collect())
}

/// Plays a point or `pass`. The outer error is a word that is no move at all.
pub fn play(position: &mut Position, word: &str) -> Result<Result<(), IllegalMove>, InvalidValue> {
    let point: Option<Point> = point_or_pass(&word.trim().to_lowercase())?;
    Ok(match point {
        Some(point) => position.try_play(point),
        None => position.try_pass(),
    })
}

/// The game whose final position this is, even if a record broke the turns on the way.
pub fn game_of(position: &Position) -> Game {
    let mut game = Game::from(position);
    game.header.last_turn = position.winner().is_none().then_some(position.turn);
    game
}

/// What the solver found.
pub struct Solved {
    /// `None` if nothing was proven.
    pub proof: Option<Proof>,
    /// The verdict in words.
    pub sentence: String,
}

/// Seeks a forced win or loss.
pub fn solve(position: &Position, keywords: &Keywords, watch: &Watch) -> Done<Solved> {
    let budget = parse::<BudgetFlags>(keywords)?.budget();
    if !can_solve(position.variant) {
        watch.note(Note::NoProofs);
    }
    let proof = proof::solve(position, budget, &watch.cancel)?;
    Ok(Solved {
        sentence: in_words(position, proof.as_ref()),
        proof,
    })
}

/// A position's values, and the moves that make them up.
pub struct Explained {
    /// How they were computed.
    pub method: Method,
    /// The values.
    pub explanation: Explanation,
    /// Its candidates as a table.
    pub candidates: Columnar,
    /// Its replies as a table.
    pub replies: Columnar,
}

/// Searches every candidate move.
pub fn explain(position: &Position, keywords: &Keywords, watch: &Watch) -> Done<Explained> {
    let settings = parse::<SearchFlags>(keywords)?.settings()?;
    let method = settings.method().clone();

    let pool = Threads::ALL.own_pool()?;
    let explanation = pool.install(|| Analyzer::new(settings).explain(position, &watch.cancel))?;
    Ok(Explained {
        candidates: Columnar::of_rows(&columns("move", &method), &explanation.candidates),
        replies: Columnar::of_rows(&columns("reply", &method), &explanation.replies),
        method,
        explanation,
    })
}
