//! Advice on one position, with no game to go by.

use std::cmp::Reverse;

use serde::Serialize;

use super::adviser::Adviser;
use super::ply::{LONGEST_GUESS, Prospect};
use super::{Effort, Searches};
use crate::game::{Point, Position, spare_twins, twins_of};
use crate::search::engine::{is_trained_for, unconventional_openings};
use crate::search::proof::{Goal, Proof, Verdict, prove};
use crate::support::cancel::{Cancel, Cancelled};

/// How often the engine is asked for more moves while the solver refutes all that it has named.
const MOST_ROUNDS: usize = 3;
/// An attempt that costs this much chance, or half of it, does not hold.
const TOO_COSTLY: f64 = 0.10;

/// A move, the play that is expected after it, and what it is worth to its player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// It starts with the move.
    pub line: Vec<Point>,
    /// Only a proof gives 0 or 1.
    pub chance: f64,
}

impl From<Prospect> for Choice {
    fn from(mut prospect: Prospect) -> Choice {
        if !prospect.score.is_win() && !prospect.score.is_loss() {
            prospect.line.truncate(LONGEST_GUESS);
        }
        Choice {
            chance: prospect.chance(),
            line: prospect.line,
        }
    }
}

/// What the engine and the solver say of one position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionAdvice {
    /// A forced win or loss, if one was found.
    pub proof: Option<Proof>,
    /// The best first. There are none where the engine cannot play.
    pub choices: Vec<Choice>,
}

/// Up to `count` moves in a position that has not been won.
pub(crate) fn advise_position(
    position: &Position,
    count: usize,
    effort: Effort,
    cancel: &Cancel,
) -> Result<PositionAdvice, Cancelled> {
    let mut proof = prove(
        position,
        Goal::Either,
        effort.solver.max(effort.engine),
        cancel,
    )?;
    if !is_trained_for(position.variant) {
        let choices = Vec::new();
        return Ok(PositionAdvice { proof, choices });
    }
    let verdict = proof.as_ref().map(|proof| proof.verdict);
    let is_lost = verdict == Some(Verdict::Loss);
    let mut adviser = Adviser::new(position, effort.engine, cancel);
    let with_line = proof.iter().filter(|proof| !proof.line.is_empty());
    let mut found: Vec<Prospect> = with_line.map(Prospect::proven).collect();
    for _ in 0..MOST_ROUNDS {
        let twins = found
            .iter()
            .flat_map(|known| twins_of(position, known.line[0]));
        let mut known: Vec<Point> = twins.chain(spare_twins(position)).collect();
        known.extend(unconventional_openings(position));
        for variation in adviser.best_few(position, &known, count, effort.engine)? {
            found.push(checked(
                variation.into(),
                position,
                verdict == Some(Verdict::Win),
                effort,
                cancel,
            )?);
        }
        if is_lost || !found.iter().all(Prospect::is_proven_loss) {
            break;
        }
    }
    found.sort_by_key(|one| Reverse((certainty(one), one.score)));
    found.truncate(count);
    if let Some(best) = found.first().filter(|best| certainty(best) > 0) {
        proof = Some(Proof {
            verdict: Verdict::Win,
            line: best.line.clone(),
        });
    }
    let mut choices: Vec<Choice> = found.into_iter().map(Choice::from).collect();
    if is_lost {
        for choice in &mut choices {
            choice.chance = 0.0;
        }
    }
    Ok(PositionAdvice { proof, choices })
}

/// 1 for a proven win, -1 for a proven loss, and otherwise 0.
fn certainty(prospect: &Prospect) -> i8 {
    match prospect.is_proven {
        true if prospect.score.is_win() => 1,
        true => -1,
        false => 0,
    }
}

/// The engine's view of a move, unless the solver can settle it. In a position that `is_won`, the
/// solver may prove a move that the engine thinks little of.
fn checked(
    guess: Prospect,
    position: &Position,
    is_won: bool,
    effort: Effort,
    cancel: &Cancel,
) -> Result<Prospect, Cancelled> {
    let searches = Searches::once(cancel);
    let point = guess.line[0];
    if (is_won || guess.score.is_win())
        && let Some(proof) = searches.prove_move(position, point, effort.solver)?
    {
        return Ok(Prospect::proven(&proof));
    }
    if guess.score.is_win() {
        return Ok(guess);
    }
    Ok(searches
        .refutation(position, point, effort.solver)?
        .unwrap_or(guess))
}

/// How much less chance each of some legal moves keeps than the engine's own, by a search of so
/// many nodes for each. One move's cost does not depend on the others.
pub(crate) fn costs(
    position: &Position,
    points: &[Point],
    nodes: u64,
    cancel: &Cancel,
) -> Result<Vec<f64>, Cancelled> {
    const FOR_THE_BEST: u64 = 4;
    let weigh = |point: Point| {
        Ok(Adviser::new(position, nodes, cancel)
            .weigh(position, point, nodes)?
            .chance())
    };
    let best = match Searches::once(cancel).best(position, &[], FOR_THE_BEST * nodes)? {
        Some(best) => weigh(best.first())?,
        None => 0.0,
    };
    points
        .iter()
        .map(|&point| Ok((best - weigh(point)?).max(0.0)))
        .collect()
}

/// A move that a user tried, beside the one that it had to match.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Attempt {
    pub tried: Choice,
    pub best: Choice,
    pub holds: bool,
    /// Whether even the best move that was found loses.
    pub hopeless: bool,
}

/// Both moves must be legal, in a game that the engine can play. Each gets the same effort, and a
/// proof outranks the engine.
pub(crate) fn judge_attempt(
    position: &Position,
    tried: Point,
    best: Option<Point>,
    effort: Effort,
    cancel: &Cancel,
) -> Result<Attempt, Cancelled> {
    if let Some(proof) = Searches::once(cancel).prove_move(position, tried, effort.solver)? {
        let won = Choice::from(Prospect::proven(&proof));
        return Ok(Attempt {
            tried: won.clone(),
            best: won,
            holds: true,
            hopeless: false,
        });
    }
    let weigh = |point: Point| {
        let mut adviser = Adviser::new(position, effort.engine, cancel);
        checked(
            adviser.weigh(position, point, effort.engine)?,
            position,
            false,
            effort,
            cancel,
        )
    };
    let mut best = match prove(position, Goal::Win, effort.solver, cancel)? {
        Some(proof) => Some(Prospect::proven(&proof)),
        None => best.map(weigh).transpose()?,
    };
    // This search is longer than the one that the advice came from, and may refute it.
    if best.as_ref().is_none_or(|best| best.score.is_loss())
        && let Some(other) = advise_position(position, 1, effort, cancel)?
            .choices
            .first()
    {
        best = Some(weigh(other.line[0])?);
    }
    let tried = weigh(tried)?;
    let best = best.unwrap_or(tried.clone());
    // A win is proven more easily before its first move than after it.
    let tried = if best.line.first() == tried.line.first() {
        best.clone()
    } else {
        tried
    };
    let holds = if best.score.is_win() {
        tried.score.is_win()
    } else {
        let cost = best.chance() - tried.chance();
        !tried.score.is_loss() && cost < TOO_COSTLY.min(best.chance() / 2.0)
    };
    Ok(Attempt {
        hopeless: best.score.is_loss() && !holds,
        tried: tried.into(),
        best: best.into(),
        holds,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    const EFFORT: Effort = Effort {
        engine: 5000,
        solver: 5000,
    };

    fn position(moves: &str) -> Position {
        Position::from_moves(Variant::default(), Point::list(moves).unwrap()).unwrap()
    }

    #[test]
    fn a_move_that_loses_is_shown_as_lost_and_comes_last() {
        let open_three = position("h8 h9 i8 g10 j8");
        let choices = advise_position(&open_three, 3, EFFORT, &Cancel::new())
            .unwrap()
            .choices;
        assert!(Point::list("g8 k8").unwrap().contains(&choices[0].line[0]));
        assert!(choices[0].chance > 0.0);
        assert_eq!(choices[2].chance, 0.0);
    }

    #[test]
    fn an_attempt_holds_only_if_it_keeps_what_the_best_move_does() {
        let holds = |moves: &str, tried: &str, best: &str| {
            let [tried, best] = [tried, best].map(|point| point.parse().unwrap());
            judge_attempt(&position(moves), tried, Some(best), EFFORT, &Cancel::new())
                .unwrap()
                .holds
        };
        assert!(holds("h8 h9 i8 g10 j8", "g8", "g8"));
        assert!(!holds("h8 h9 i8 g10 j8", "a1", "g8"));
        assert!(!holds("h8 h9 i8 g10 j8", "a1", "o1"));
        let both_have_threes = "h8 c3 i8 d3 j8 e3";
        assert!(holds(both_have_threes, "k8", "g8"));
        assert!(!holds(both_have_threes, "a15", "g8"));
    }
}
