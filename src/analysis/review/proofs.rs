//! Carries proofs along a game, so that none comes and goes while the players follow it.

use super::Ply;
use crate::game::{Point, Position};
use crate::search::proof::{Goal, Proof, Verdict, prove};
use crate::support::cancel::{Cancel, Cancelled};

/// A loss is harder to prove than a win, so a doubtful position gets this many budgets more.
pub(super) const SECOND_LOOK: u64 = 5;
/// The budgets for finding the line of a win that is known to exist.
const SURE_LOOK: u64 = 100;

/// `nodes` is the budget that each ply has had by itself.
pub(crate) fn thread_proofs(
    plies: &mut [Ply],
    nodes: u64,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    for ply in plies.iter_mut() {
        if ply.proof.is_none() {
            ply.proof = prove_the_engines_win(ply, nodes.saturating_mul(SECOND_LOOK), cancel)?;
        }
    }
    for next in (1..plies.len()).rev() {
        let (earlier, later) = plies.split_at_mut(next);
        carry_back(&mut earlier[next - 1], &later[0], nodes, cancel)?;
    }
    for next in 1..plies.len() {
        let (earlier, later) = plies.split_at_mut(next);
        carry_on(&earlier[next - 1], &mut later[0], nodes, cancel)?;
    }
    Ok(())
}

/// Where the engine sees a win, proving its move is much quicker than seeking one.
fn prove_the_engines_win(
    ply: &Ply,
    nodes: u64,
    cancel: &Cancel,
) -> Result<Option<Proof>, Cancelled> {
    let Some(look) = ply.first_look.as_ref().filter(|look| look.score.is_win()) else {
        return Ok(None);
    };
    prove_move(&ply.position, look.first(), nodes, cancel)
}

/// A proof that a legal move wins.
pub(super) fn prove_move(
    position: &Position,
    point: Point,
    nodes: u64,
    cancel: &Cancel,
) -> Result<Option<Proof>, Cancelled> {
    let mut after = position.clone();
    after.play_unchecked(point);
    let rest = if after.has_winning_row() {
        Some(Vec::new())
    } else {
        prove(&after, Goal::Loss, nodes, cancel)?.map(|loss| loss.line)
    };
    Ok(rest.map(|rest| Proof {
        verdict: Verdict::Win,
        line: [&[point], &rest[..]].concat(),
    }))
}

pub(super) fn carry_back(
    ply: &mut Ply,
    next: &Ply,
    nodes: u64,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let (None, Some(later), Some(point)) = (&ply.proof, &next.proof, ply.step_to(next)) else {
        return Ok(());
    };
    let was_forced = ply.position.wins(point, next.position.turn);
    ply.proof = if later.verdict == Verdict::Loss || was_forced {
        Some(Proof {
            verdict: later.verdict.for_the_opponent(),
            line: [&[point], &later.line[..]].concat(),
        })
    } else {
        prove(
            &ply.position,
            Goal::Loss,
            nodes.saturating_mul(SECOND_LOOK),
            cancel,
        )?
    };
    Ok(())
}

fn carry_on(ply: &Ply, next: &mut Ply, nodes: u64, cancel: &Cancel) -> Result<(), Cancelled> {
    let (Some(proof), None, Some(point)) = (&ply.proof, &next.proof, ply.step_to(next)) else {
        return Ok(());
    };
    let verdict = proof.verdict.for_the_opponent();
    next.proof = if proof.line.first() == Some(&point) {
        let line = proof.line[1..].to_vec();
        Some(Proof { verdict, line })
    } else if proof.verdict == Verdict::Win {
        prove(
            &next.position,
            Goal::Loss,
            nodes.saturating_mul(SECOND_LOOK),
            cancel,
        )?
    } else {
        let found = prove(
            &next.position,
            Goal::Win,
            nodes.saturating_mul(SURE_LOOK),
            cancel,
        )?;
        let line = found.map_or(Vec::new(), |proof| proof.line);
        Some(Proof { verdict, line })
    };
    Ok(())
}
