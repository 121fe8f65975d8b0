//! The moves that a proof has to consider, and a guess at the work that each leads to.

use rustc_hash::FxHashMap;

use super::field::{Field, SPOTS, Spot, Spots};
use super::fours::spoilers;
use super::graph::{Attack, Edge, Graph, Node, Numbers};
use crate::game::{Color, Threat};

pub(super) fn knob(n: usize, default: i32) -> i32 {
    static K: std::sync::LazyLock<Vec<Option<i32>>> = std::sync::LazyLock::new(|| {
        (0..30).map(|n| std::env::var(format!("K{n}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    K[n].unwrap_or(default)
}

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

/// How much a stone would build on its four lines.
pub(super) fn promise(field: &Field, spot: Spot, color: Color) -> i32 {
    let worth = |threat: Threat| match threat {
        Threat::Two => knob(0, 1),
        Threat::OpenTwo => knob(1, 4),
        Threat::Three => knob(2, 5),
        Threat::OpenThree => knob(3, 9),
        Threat::Four | Threat::OpenFour | Threat::Five => knob(4, 7),
        _ => 0,
    };
    field.threats(spot, color).into_iter().map(worth).sum()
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
            let promise = promise(field, spot, attacker);
            let is_apart = last_lines.is_some_and(|lines| !lines.contains(spot));
            let cost = (knob(5, 16) - promise).max(0) * knob(6, 4) / 4
                + knob(7, 3) * i32::from(is_apart)
                + knob(8, 2)
                + field.depth() as i32 * knob(9, 0) / 4;
            let cost = remembered
                .iter()
                .position(|&known| known == Some(spot))
                .map_or(cost, |rank| 1 + rank.min(1) as i32 * knob(10, 0));
            (promise >= knob(11, 4)).then_some((spot, cost as u16))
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
        let mut moves: Vec<(Spot, u16)> = defences
            .into_iter()
            .map(|spot| (spot, if counters.contains(spot) { knob(12, 1) } else { knob(13, 2) } as u16))
            .collect();
        // The likeliest defences come first, since one that holds saves the rest.
        let field = &self.field;
        moves.sort_by_cached_key(|&(spot, _)| {
            (counters.contains(spot), -promise(field, spot, attacker) - promise(field, spot, !attacker))
        });
        self.branching(!attacker, moves, fours)
    }
}
