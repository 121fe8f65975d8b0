//! Wins by fours alone: a quick search that tells whether a move threatens one, and the points
//! from which one could be stopped.

use super::threat_board::{Spot, Spots, ThreatBoard};
use crate::game::{Color, Threat};

const REMEMBERED: usize = 1 << 13;
const MOST_CARO_FOURS: u8 = 8;

/// How hard to look. A limit can hide a threat, but no win by fours: the search that calls this
/// tries every four itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Effort {
    most_fours: u8,
    /// The most stones to put.
    patience: u16,
    /// A four that does not win at once is tried only if it makes this on another line too.
    least_side_threat: Threat,
}

impl Effort {
    /// Finds only what wins with the next four.
    pub const GLANCE: Effort = Effort {
        most_fours: 1,
        patience: 0,
        least_side_threat: Threat::Dead,
    };
    /// For the many positions of the engine's search.
    pub const BRIEF: Effort = Effort {
        most_fours: 12,
        patience: 60,
        least_side_threat: Threat::Dead,
    };
    /// These two are part of the definition of the network's tree, so others would change M.
    pub const NETWORK_BRANCH: Effort = Effort {
        most_fours: 16,
        patience: 200,
        least_side_threat: Threat::Dead,
    };
    pub const NETWORK_LEAF: Effort = Effort {
        most_fours: 12,
        patience: 40,
        least_side_threat: Threat::Two,
    };
    /// For the solver's attacker, whose search goes on through every four anyway.
    pub const OWN_WIN: Effort = Effort {
        patience: 100,
        ..Effort::USUAL
    };
    pub const USUAL: Effort = Effort {
        most_fours: 16,
        patience: 400,
        least_side_threat: Threat::Dead,
    };
    /// It ends well within the time in which a search must stop.
    const MOST_PATIENCE: u16 = 32_000;

    /// For a win that takes at most so many plies, which are 3 or more.
    pub fn within(self, plies: usize) -> Effort {
        let most_fours = usize::from(self.most_fours).min((plies - 1) / 2) as u8;
        Effort { most_fours, ..self }
    }

    /// The next effort up, if there is one.
    pub fn raised(self) -> Option<Effort> {
        (self.patience < Effort::MOST_PATIENCE).then_some(Effort {
            most_fours: 100,
            patience: self.patience.saturating_mul(10).min(Effort::MOST_PATIENCE),
            least_side_threat: Threat::Dead,
        })
    }

    pub fn is_last(self) -> bool {
        self.raised().is_none()
    }
}

pub(crate) struct Fours {
    attacker: Color,
    /// Positions that had no win within so many fours.
    failures: Vec<(u32, u8)>,
    /// The fours that were on offer at the start.
    old: Spots,
    deadline: u64,
    least_side_threat: Threat,
    /// Whether a limit ended some line of the last search. Remembered failures do not count.
    pub was_cut: bool,
    line: Vec<Spot>,
}

/// What a four leaves the defender.
enum Reply {
    /// It is no four, or is answered by a five.
    Refuted,
    /// Under caro there may be a second way.
    Block(Spot, Option<Spot>),
    /// The only block is forbidden.
    Trapped(Spot),
    TooMany,
}

/// Plays the attacker's four.
fn strike(board: &mut ThreatBoard, spot: Spot, attacker: Color) -> Reply {
    if board.is_foul(spot, attacker) {
        return Reply::Refuted;
    }
    board.put(spot, attacker);
    let mut fives = board.fives(attacker).into_iter();
    let Some(five) = fives.next().filter(|_| board.fives(!attacker).is_empty()) else {
        return Reply::Refuted;
    };
    match board.blocks(!attacker) {
        Some((block, other)) => Reply::Block(block, other),
        None if fives.next().is_none() => Reply::Trapped(five),
        None => Reply::TooMany,
    }
}

impl Fours {
    pub fn new(attacker: Color) -> Fours {
        Fours {
            failures: vec![(0, 0); REMEMBERED],
            ..Fours::without_memory(attacker)
        }
    }

    pub fn without_memory(attacker: Color) -> Fours {
        Fours {
            attacker,
            failures: Vec::new(),
            old: Spots::EMPTY,
            deadline: 0,
            least_side_threat: Threat::Dead,
            was_cut: false,
            line: Vec::new(),
        }
    }

    /// The attacker's fours, if moving now wins by them. The attacker must have no five on offer.
    pub fn find(&mut self, board: &mut ThreatBoard, effort: Effort) -> Option<Vec<Spot>> {
        self.old = board.fours(self.attacker);
        self.deadline = board.nodes + u64::from(effort.patience);
        self.least_side_threat = effort.least_side_threat;
        self.was_cut = false;
        // Each four doubles the lines that must be checked under caro.
        let most = if board.is_caro() {
            MOST_CARO_FOURS
        } else {
            u8::MAX
        };
        self.within(board, effort.most_fours.min(most))
    }

    /// Goes on after a win, since a shorter line leaves fewer points from which to stop it.
    pub fn find_short(&mut self, board: &mut ThreatBoard, effort: Effort) -> Option<Vec<Spot>> {
        let mut shortest = self.find(board, effort)?;
        while shortest.len() > 1
            && let Some(shorter) = self.within(board, shortest.len() as u8 - 1)
        {
            shortest = shorter;
        }
        Some(shortest)
    }

    fn within(&mut self, board: &mut ThreatBoard, most: u8) -> Option<Vec<Spot>> {
        let wins = self.search(board, self.old, most);
        wins.then(|| self.line.drain(..).rev().collect())
    }

    fn builds_enough(&self, board: &ThreatBoard, four: Spot) -> bool {
        if self.least_side_threat == Threat::Dead {
            return true;
        }
        let threats = board.threats(four, self.attacker).into_iter();
        threats
            .filter(|&threat| threat >= self.least_side_threat)
            .count()
            > 1
    }

    /// Whether the fours just found also win after another block, at `depth`. If not, they are dropped.
    fn also_wins_after(&mut self, board: &mut ThreatBoard, depth: usize, block: Spot) -> bool {
        board.return_to(depth);
        board.put(block, !self.attacker);
        let line: Vec<Spot> = self.line.iter().rev().copied().collect();
        let wins = spoilers(board, &line, self.attacker).is_some();
        if !wins {
            self.line.clear();
        }
        wins
    }

    /// Follows the fours on `related` points, and those that the line itself has made possible.
    fn search(&mut self, board: &mut ThreatBoard, related: Spots, most: u8) -> bool {
        let attacker = self.attacker;
        let counters = board.fives(!self.attacker);
        let fours = match counters.len() {
            0 => board.fours(attacker),
            1 => board.fours(attacker) & counters,
            _ => return false,
        };
        let slot = board.key as usize % REMEMBERED;
        let check = (board.key >> 64) as u32;
        let has_failed = |failure: &(u32, u8)| failure.0 == check && failure.1 >= most;
        if fours.is_empty() || self.failures.get(slot).is_some_and(has_failed) {
            return false;
        }
        if board.nodes > self.deadline {
            self.was_cut = true;
            return false;
        }
        self.was_cut |= most == 1;
        let may_win = |&spot: &Spot| board.may_win_at_once(spot, attacker);
        let first: Spots = fours.into_iter().filter(may_win).collect();
        let others = match most {
            1 => Spots::EMPTY,
            _ if counters.is_empty() => fours - (self.old - related),
            _ => fours,
        };
        let depth = board.depth();
        for spot in first.into_iter().chain(others - first) {
            if counters.is_empty() && !first.contains(spot) && !self.builds_enough(board, spot) {
                continue;
            }
            let wins = match strike(board, spot, attacker) {
                Reply::Refuted => false,
                Reply::Trapped(_) | Reply::TooMany => true,
                Reply::Block(block, other) => {
                    most > 1 && {
                        board.put(block, !attacker);
                        self.search(board, board.lines(spot), most - 1)
                            && other
                                .is_none_or(|other| self.also_wins_after(board, depth + 1, other))
                    }
                }
            };
            board.return_to(depth);
            if wins {
                self.line.push(spot);
                return true;
            }
        }
        // A search with more patience must be free to try again.
        if board.nodes <= self.deadline
            && let Some(failure) = self.failures.get_mut(slot)
        {
            *failure = (check, most);
        }
        false
    }
}

/// The empty points where a defender's stone, put before `line` is played, could spoil it: on the
/// line itself, where it makes a four with the forced blocks, or where it changes a foul that
/// matters. `None` if the line does not win.
pub(crate) fn spoilers(board: &mut ThreatBoard, line: &[Spot], attacker: Color) -> Option<Spots> {
    let (&four, rest) = line
        .split_first()
        .filter(|&(&four, _)| board.empty.contains(four))?;
    let mut own = board.fours(!attacker);
    own.set(four, true);
    // A white stone can turn a false three into a true one, but makes no other foul.
    let threats = board.threats(four, attacker);
    let threes = threats
        .iter()
        .filter(|&&threat| threat == Threat::OpenThree);
    if threes.count() >= 2 && board.is_suspect(four, attacker) {
        own = own | board.foul_changers(four, !attacker);
    }
    let depth = board.depth();
    let reply = strike(board, four, attacker);
    own = own | board.fives(attacker);
    if board.is_caro() {
        own = own | board.row_ends(attacker);
    }
    let all = match reply {
        Reply::Refuted => None,
        Reply::TooMany => Some(own),
        Reply::Trapped(block) => Some(own | board.foul_changers(block, !attacker)),
        Reply::Block(block, other) => {
            [block]
                .into_iter()
                .chain(other)
                .try_fold(own, |all, block| {
                    board.return_to(depth + 1);
                    board.put(block, !attacker);
                    Some(all | spoilers(board, rest, attacker)?)
                })
        }
    };
    board.return_to(depth);
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Position, Rule};
    use crate::search::threats::spot;

    fn reply(rule: Rule, moves: &str, four: &str) -> Reply {
        let position = Position::from_moves(rule.into(), Point::list(moves).unwrap()).unwrap();
        strike(
            &mut ThreatBoard::new(&position),
            spot(four.parse().unwrap()),
            position.turn(),
        )
    }

    #[test]
    fn a_four_is_too_slow_against_a_four() {
        let moves = "h8 a1 i8 a2 j8 a3 o15 a4";
        assert!(matches!(
            reply(Rule::Freestyle, moves, "k8"),
            Reply::Refuted
        ));
    }

    #[test]
    fn a_four_traps_black_where_the_block_is_forbidden() {
        let moves = "f8 i7 g8 j6 h9 k5 m3 a1 h10";
        assert!(matches!(reply(Rule::Renju, moves, "l4"), Reply::Trapped(_)));
        assert!(matches!(
            reply(Rule::Freestyle, moves, "l4"),
            Reply::Block(..)
        ));
    }
}
