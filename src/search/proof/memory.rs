//! The killer heuristic, for the attacker in a proof.

use rustc_hash::FxHashMap;

use crate::search::threats::{SPOTS, Spot, ThreatBoard};

/// The attacks that have won, by the last attack and the last defence, or by either alone.
/// Most defences change little, so what won before usually wins again.
#[derive(Default)]
pub(super) struct Memory(FxHashMap<(u16, u16), u16>);

impl Memory {
    fn keys(board: &ThreatBoard) -> [(u16, u16); 3] {
        const ANY: u16 = SPOTS as u16 + 1;
        let defence = board.recent(0).unwrap_or(SPOTS) as u16;
        let attack = board.recent(1).unwrap_or(SPOTS) as u16;
        [(attack, defence), (ANY, defence), (attack, ANY)]
    }

    pub fn remember(&mut self, board: &ThreatBoard, spot: Spot) {
        self.0
            .extend(Memory::keys(board).map(|key| (key, spot as u16)));
    }

    pub fn recall(&self, board: &ThreatBoard) -> [Option<Spot>; 3] {
        Memory::keys(board).map(|key| self.0.get(&key).map(|&spot| spot.into()))
    }
}
