//! Wins by fours alone: a quick search that tells whether a move threatens one, and the points
//! from which one could be stopped.

use super::field::{Field, Spot, Spots};
use crate::game::{Color, Threat};

/// The most fours in one line, and the most stones to put in looking for it. The search that calls
/// this tries every four itself, so these limits lose no win by fours.
const LONGEST: u8 = 16;
const PATIENCE: u64 = 400;
const REMEMBERED: usize = 1 << 13;

pub(super) struct Fours {
    attacker: Color,
    /// Positions that had no win within so many fours.
    failures: Vec<(u32, u8)>,
    /// The fours that were on offer at the start.
    old: Spots,
    deadline: u64,
    line: Vec<Spot>,
}

/// What a four leaves the defender.
enum Reply {
    /// It is no four, or is answered by a five.
    Refuted,
    Block(Spot),
    /// The only block is forbidden.
    Trapped(Spot),
    TooMany,
}

/// Plays the attacker's four.
fn strike(field: &mut Field, spot: Spot, attacker: Color) -> Reply {
    if field.is_foul(spot, attacker) {
        return Reply::Refuted;
    }
    field.put(spot, attacker);
    let mut fives = field.fives(attacker).into_iter();
    match (fives.next(), fives.next()) {
        _ if !field.fives(!attacker).is_empty() => Reply::Refuted,
        (None, _) => Reply::Refuted,
        (Some(block), None) if field.is_foul(block, !attacker) => Reply::Trapped(block),
        (Some(block), None) => Reply::Block(block),
        _ => Reply::TooMany,
    }
}

impl Fours {
    pub fn new(attacker: Color) -> Fours {
        Fours { attacker, failures: vec![(0, 0); REMEMBERED], old: Spots::EMPTY, deadline: 0, line: Vec::new() }
    }

    /// The attacker's fours, if moving now wins by them. The attacker must have no five on offer.
    pub fn find(&mut self, field: &mut Field) -> Option<Vec<Spot>> {
        (self.old, self.deadline) = (field.fours(self.attacker), field.nodes + PATIENCE);
        let (mut shortest, mut most) = (None, LONGEST);
        // A shorter line leaves fewer points from which to stop it.
        while most > 0 && self.search(field, self.old, most) {
            most = self.line.len() as u8 - 1;
            shortest = Some(self.line.drain(..).rev().collect());
        }
        shortest
    }

    /// Follows the fours on `related` points, and those that the line itself has made possible.
    fn search(&mut self, field: &mut Field, related: Spots, most: u8) -> bool {
        let (attacker, counters) = (self.attacker, field.fives(!self.attacker));
        let fours = match counters.len() {
            0 => field.fours(attacker),
            1 => field.fours(attacker) & counters,
            _ => return false,
        };
        let (slot, check) = (field.key as usize % REMEMBERED, (field.key >> 64) as u32);
        if fours.is_empty()
            || field.nodes > self.deadline
            || (self.failures[slot].0 == check && self.failures[slot].1 >= most)
        {
            return false;
        }
        let may_win = |&spot: &Spot| {
            let threats = field.threats(spot, attacker);
            threats.contains(&Threat::OpenFour)
                || threats.iter().filter(|&&threat| threat == Threat::Four).count() > 1
                || field.may_trap(spot, attacker)
        };
        let first: Spots = fours.into_iter().filter(may_win).collect();
        let others = match most {
            1 => Spots::EMPTY,
            _ if counters.is_empty() => fours - (self.old - related),
            _ => fours,
        };
        let depth = field.depth();
        for spot in first.into_iter().chain(others - first) {
            let wins = match strike(field, spot, attacker) {
                Reply::Refuted => false,
                Reply::Trapped(_) | Reply::TooMany => true,
                Reply::Block(block) => {
                    most > 1 && {
                        field.put(block, !attacker);
                        self.search(field, field.lines(spot), most - 1)
                    }
                }
            };
            field.return_to(depth);
            if wins {
                self.line.push(spot);
                return true;
            }
        }
        self.failures[slot] = (check, most);
        false
    }
}

/// The empty points where a defender's stone, put before `line` is played, could spoil it: on the
/// line itself, where it makes a four with the forced blocks, or where it changes a foul that
/// matters. `None` if the line does not win.
pub(super) fn spoilers(field: &mut Field, line: &[Spot], attacker: Color) -> Option<Spots> {
    let (depth, mut spoilers, mut wins) = (field.depth(), Spots::EMPTY, false);
    for &spot in line {
        if !field.empty.contains(spot) {
            break;
        }
        spoilers = spoilers | field.fours(!attacker);
        spoilers.set(spot, true);
        // A white stone can turn a false three into a true one, but makes no other foul.
        let threes = field.threats(spot, attacker).iter().filter(|&&threat| threat == Threat::OpenThree).count();
        if threes >= 2 && field.is_suspect(spot, attacker) {
            spoilers = spoilers | field.foul_changers(spot, !attacker);
        }
        let reply = strike(field, spot, attacker);
        spoilers = spoilers | field.fives(attacker);
        wins = matches!(reply, Reply::Trapped(_) | Reply::TooMany);
        match reply {
            Reply::Block(block) => {
                field.put(block, !attacker);
                continue;
            }
            Reply::Trapped(block) => spoilers = spoilers | field.foul_changers(block, !attacker),
            Reply::Refuted | Reply::TooMany => {}
        }
        break;
    }
    field.return_to(depth);
    wins.then_some(spoilers)
}
