//! What fives and fours decide, found with the solver's board and its search for fours.

use crate::game::{ByColor, Color, Threat};
use crate::search::proof::{Effort, Fours, Spot, Spots, ThreatBoard, spoilers};

/// What the fives on offer leave the player to move.
pub(super) enum Urgency {
    Wins(Spot),
    /// The opponent has two fives, or one whose block is forbidden.
    Loses,
    MustBlock(Spot),
    Free,
}

#[inline]
pub(super) fn urgency(board: &mut ThreatBoard, turn: Color) -> Urgency {
    if !board.fives(turn).is_empty()
        && let Some(five) = board.fives(turn).into_iter().next()
    {
        return Urgency::Wins(five);
    }
    if board.fives(!turn).is_empty() {
        return Urgency::Free;
    }
    let mut threats = board.fives(!turn).into_iter();
    match (threats.next(), threats.next()) {
        (Some(block), None) if !board.is_foul(block, turn) => Urgency::MustBlock(block),
        _ => Urgency::Loses,
    }
}

/// A win by fours that a player would have if it were that player's turn.
pub(super) struct FoursThreat {
    /// The only moves that could stop it, counter-fours among them.
    pub defences: Spots,
    pub fours: usize,
}

pub(super) struct Tactics(ByColor<Fours>);

impl Tactics {
    pub fn new() -> Tactics {
        Tactics(ByColor::from_fn(Fours::new))
    }

    /// The fours of a win, if a brief search finds one. No five may be on offer.
    #[inline]
    pub fn win(&mut self, board: &mut ThreatBoard, attacker: Color) -> Option<Vec<Spot>> {
        if board.fours(attacker).is_empty() {
            return None;
        }
        self.0[attacker].find(board, Effort::BRIEF)
    }

    pub fn fours_threat(
        &mut self,
        board: &mut ThreatBoard,
        attacker: Color,
    ) -> Option<FoursThreat> {
        let line = self.win(board, attacker)?;
        let mut defences = spoilers(board, &line, attacker)?;
        // An open three can become a four at either end, and a defence must stop both.
        if let [first] = line[..] {
            for other in board.fours(attacker) {
                if other != first
                    && board.threats(other, attacker).contains(&Threat::OpenFour)
                    && let Some(more) = spoilers(board, &[other], attacker)
                {
                    defences = defences & more;
                }
            }
        }
        Some(FoursThreat {
            defences: defences & board.empty,
            fours: line.len(),
        })
    }
}

/// The plies that a win by so many fours takes, with the blocks and the five.
pub(super) fn plies_of(fours: usize) -> i32 {
    2 * fours as i32 + 1
}
