//! The moves that a proof has to consider, and a guess at the work that each leads to.

use rustc_hash::FxHashMap;

use super::field::{Field, SPOTS, Spot, Spots};
use super::fours::spoilers;
use super::graph::{Attack, Edge, Graph, Node, Numbers};
use crate::game::{Color, Threat};

/// The attacks that have won, by the last attack and the last defence, or by either alone.
/// Most defences change little, so what won before usually wins again.
#[derive(Default)]
pub(super) struct Memory(FxHashMap<(u16, u16), u16>);

impl Memory {
    fn keys(field: &Field) -> [(u16, u16); 3] {
        const ANY: u16 = SPOTS as u16 + 1;
        let [defence, attack] = [0, 1].map(|back| field.recent(back).unwrap_or(SPOTS) as u16);
        [(attack, defence), (ANY, defence), (attack, ANY)]
    }

    pub fn remember(&mut self, field: &Field, spot: Spot) {
        self.0.extend(Memory::keys(field).map(|key| (key, spot as u16)));
    }

    fn recall(&self, field: &Field) -> [Option<Spot>; 3] {
        Memory::keys(field).map(|key| self.0.get(&key).map(|&spot| spot.into()))
    }
}

/// A move that builds less can hardly threaten a win by fours.
const LEAST_PROMISE: i32 = 4;

/// How much a stone would build on its four lines.
pub(super) fn promise(field: &Field, spot: Spot, color: Color) -> i32 {
    const WORTHS: [i32; Threat::COUNT] = {
        let mut worths = [0; Threat::COUNT];
        worths[Threat::Two as usize] = 1;
        worths[Threat::OpenTwo as usize] = LEAST_PROMISE;
        worths[Threat::Three as usize] = 5;
        worths[Threat::OpenThree as usize] = 9;
        // A four is less than an open three, because it uses up what it is made of.
        worths[Threat::Four as usize] = 7;
        worths[Threat::OpenFour as usize] = 7;
        worths
    };
    field.threats(spot, color).iter().map(|&threat| WORTHS[threat as usize]).sum()
}

fn settled(numbers: Numbers, fours: Vec<Spot>, plies: usize) -> Node {
    Node { numbers, edges: 0..0, fours: fours.into(), plies: plies as u16 }
}

fn refuted() -> Node {
    settled(Numbers::REFUTED, Vec::new(), 0)
}

impl Graph {
    /// A node with an edge for each of `moves` that `color` may play.
    pub fn branching(&mut self, color: Color, moves: impl IntoIterator<Item = (Spot, u16)>, fours: Vec<Spot>) -> Node {
        let first = self.edges.len() as u32;
        let legal = moves.into_iter().filter(|&(spot, _)| !self.field.is_foul(spot, color));
        self.edges.extend(legal.map(|(spot, cost)| Edge::new(spot, cost)));
        let numbers = Numbers { proof: 1, disproof: 1 };
        Node { numbers, edges: first..self.edges.len() as u32, plies: 2 * fours.len() as u16 + 2, fours: fours.into() }
    }

    pub fn attacking_node(&mut self) -> Node {
        let (attacker, counters) = (self.attacker, self.field.fives(!self.attacker));
        if !self.field.fives(attacker).is_empty() {
            return settled(Numbers::PROVEN, Vec::new(), 1);
        } else if counters.len() > 1 {
            return refuted();
        } else if let Some(fours) = self.own_fours.find(&mut self.field) {
            let plies = 2 * fours.len() + 1;
            return settled(Numbers::PROVEN, fours, plies);
        } else if !counters.is_empty() {
            return self.branching(attacker, counters.into_iter().map(|block| (block, 1)), Vec::new());
        }
        let field = &self.field;
        let candidates = if self.attack == Attack::Fours { field.fours(attacker) } else { field.empty };
        let (remembered, last_lines) = (self.memory.recall(field), field.recent(1).map(|last| field.lines(last)));
        let costed = |spot: Spot| {
            // The figures are those that proved the most in positions from real games.
            let promise = Some(promise(field, spot, attacker)).filter(|&promise| promise >= LEAST_PROMISE)?;
            let is_apart = last_lines.is_some_and(|lines| !lines.contains(spot));
            let cost = 2 + 2 * (16 - promise).max(0) + 3 * i32::from(is_apart) + field.depth() as i32 / 2;
            let rank = remembered.iter().position(|&known| known == Some(spot));
            Some((spot, rank.map_or(cost as u16, |rank| if rank == 0 { 1 } else { 3 })))
        };
        let moves: Vec<(Spot, u16)> = candidates.into_iter().filter_map(costed).collect();
        self.field.nodes += 4;
        self.branching(attacker, moves, Vec::new())
    }

    pub fn defending_node(&mut self) -> Node {
        let (attacker, fives) = (self.attacker, self.field.fives(self.attacker));
        if !self.field.fives(!attacker).is_empty() || self.field.empty.is_empty() {
            return refuted();
        } else if !fives.is_empty() {
            let blocks = if fives.len() == 1 { fives } else { Spots::EMPTY };
            return self.branching(!attacker, blocks.into_iter().map(|block| (block, 1)), Vec::new());
        }
        let threat = (self.attack == Attack::Threats).then(|| self.own_fours.find(&mut self.field)).flatten();
        let Some((defences, fours)) =
            threat.and_then(|fours| Some((spoilers(&mut self.field, &fours, attacker)?, fours)))
        else {
            return refuted();
        };
        if self.counter_fours.find(&mut self.field).is_some() {
            return refuted();
        }
        let counters = self.field.fours(!attacker);
        let mut moves: Vec<(Spot, u16)> = defences.into_iter().map(|spot| (spot, 1)).collect();
        // The likeliest defences come first, since one that holds saves the rest.
        let field = &self.field;
        moves.sort_by_cached_key(|&(spot, _)| {
            (counters.contains(spot), -promise(field, spot, attacker) - promise(field, spot, !attacker))
        });
        self.branching(!attacker, moves, fours)
    }
}
