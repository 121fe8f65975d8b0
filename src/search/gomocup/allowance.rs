//! What a manager allows a brain, and how much of that one move uses.

use std::time::Duration;

use crate::game::{Rule, Size, Variant};
use crate::search::budget::Budget;
use crate::search::engine::Player;

const MEGABYTE: usize = 1 << 20;
pub(super) const MOST_TABLE_BYTES: usize = 256 * MEGABYTE;
pub(crate) const MOST_THREADS: usize = 256;

pub(super) struct Allowance {
    /// The protocol's sum of 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for
    /// caro.
    rule: i64,
    turn: Duration,
    /// Zero is no limit.
    whole_match: Option<Duration>,
    /// The manager's word, until the next move has been made.
    told_time_left: Option<Duration>,
    /// Not every manager says how much time is left.
    counted_time_left: Option<Duration>,
    memory: Option<usize>,
    table_bytes: Option<usize>,
    nodes: Option<usize>,
    pub most_plies: Option<usize>,
    pub threads: usize,
}

/// The protocol's number for a rule that the engine knows.
pub(super) fn rule_number(rule: Rule) -> i64 {
    match rule {
        Rule::Standard => 1,
        Rule::Renju => 4,
        _ => 0,
    }
}

impl Allowance {
    pub fn with_threads(threads: usize) -> Allowance {
        Allowance {
            rule: 0,
            turn: Duration::from_secs(1),
            whole_match: None,
            told_time_left: None,
            counted_time_left: None,
            memory: None,
            table_bytes: None,
            nodes: None,
            most_plies: None,
            threads,
        }
    }

    /// `key` is in capitals. The protocol asks a brain to ignore what it does not know.
    pub fn learn(&mut self, key: &str, value: i64) {
        let time = Duration::from_millis(value.max(0) as u64);
        let limit = usize::try_from(value).ok().filter(|&limit| limit > 0);
        match key {
            "RULE" => self.rule = value,
            "TIMEOUT_TURN" => self.turn = time,
            "TIMEOUT_MATCH" => {
                self.whole_match = Some(time);
                self.start_match();
            }
            "TIME_LEFT" => self.told_time_left = Some(time),
            "MAX_MEMORY" => self.memory = limit,
            "HASH_SIZE" => self.table_bytes = limit.map(|kilobytes| kilobytes.saturating_mul(1024)),
            "MAX_NODE" => self.nodes = limit,
            "MAX_DEPTH" => self.most_plies = limit,
            "THREAD_NUM" => self.threads = limit.unwrap_or(1).min(MOST_THREADS),
            _ => {}
        }
    }

    pub fn variant(&self, size: Size) -> Result<Variant, String> {
        let variant: Variant = match self.rule {
            0 => Rule::Freestyle.into(),
            1 => Rule::Standard.into(),
            // Yixin-Board's number for renju is 2, and we play no continuous game.
            2 | 4 | 5 => Rule::Renju.into(),
            8 => Rule::Caro.into(),
            9 => Variant::exact_caro(),
            other => {
                return Err(format!(
                    "rule {other} is not known; 0 is freestyle, 1 exactly five, 4 renju and 8 caro"
                ));
            }
        };
        Ok(Variant { size, ..variant })
    }

    pub fn budget(&self) -> Budget {
        let nodes = self.nodes.map_or(u64::MAX, |nodes| nodes as u64);
        // Each thread counts its own nodes.
        Budget::nodes(nodes / self.threads as u64).within(self.thinking_time())
    }

    fn time_left(&self) -> Option<Duration> {
        self.told_time_left.or(self.counted_time_left)
    }

    /// The time for one search, with some to spare for the pipes and a busy machine.
    fn thinking_time(&self) -> Duration {
        /// The moves that the rest of the match's time should last for.
        const MOVES_AHEAD: u32 = 16;
        let time = match self.time_left() {
            Some(left) if self.whole_match != Some(Duration::ZERO) => {
                self.turn.min(left / MOVES_AHEAD)
            }
            _ => self.turn,
        };
        let spare = (time / 20).min(Duration::from_millis(200)) + Duration::from_millis(8);
        time.saturating_sub(spare)
    }

    pub fn start_match(&mut self) {
        self.counted_time_left = self.whole_match;
    }

    pub fn spend(&mut self, time: Duration) {
        self.counted_time_left = self.time_left().map(|left| left.saturating_sub(time));
        self.told_time_left = None;
    }

    /// The bytes that the table should have, and the most that it may. Clearing them is part of a
    /// move, so a quick one gets few.
    pub fn table_bytes(&self) -> Result<(usize, usize), String> {
        /// The pages of the program itself, which count as its memory, and its tables of lines.
        const FIXED: usize = 18 * MEGABYTE;
        const BYTES_PER_MILLISECOND: usize = 40_000;
        const BYTES_PER_NODE: usize = 16;
        let needed = FIXED + self.threads * Player::BYTES_PER_THREAD;
        let rest = self.memory.unwrap_or(usize::MAX).checked_sub(needed);
        let rest =
            rest.ok_or_else(|| format!("max_memory is too small; {needed} bytes are needed"))?;
        let most = (rest / 4 * 3)
            .min(self.table_bytes.unwrap_or(usize::MAX))
            .min(MOST_TABLE_BYTES);
        let for_time =
            (self.thinking_time().as_millis() as usize).saturating_mul(BYTES_PER_MILLISECOND);
        let for_nodes = self
            .nodes
            .unwrap_or(usize::MAX)
            .saturating_mul(BYTES_PER_NODE);
        Ok((for_time.min(for_nodes).max(MEGABYTE).min(most), most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(information: &[(&str, i64)]) -> Allowance {
        let mut allowance = Allowance::with_threads(1);
        for &(key, value) in information {
            allowance.learn(key, value);
        }
        allowance
    }

    #[test]
    fn a_move_takes_less_than_the_turn_and_a_small_part_of_the_match() {
        let milliseconds = |information| told(information).thinking_time().as_millis();
        assert_eq!(milliseconds(&[("TIMEOUT_TURN", 200)]), 182);
        assert_eq!(milliseconds(&[("TIMEOUT_TURN", 0)]), 0);
        assert_eq!(
            milliseconds(&[
                ("TIMEOUT_TURN", 200),
                ("TIMEOUT_MATCH", 0),
                ("TIME_LEFT", 0)
            ]),
            182
        );
        assert_eq!(
            milliseconds(&[("TIMEOUT_TURN", 30_000), ("TIME_LEFT", 3200)]),
            182
        );
        assert_eq!(
            milliseconds(&[("TIMEOUT_MATCH", 9000), ("TIME_LEFT", -5)]),
            0
        );
    }

    #[test]
    fn the_table_leaves_room_for_the_rest() {
        let bytes = |memory| {
            told(&[("TIMEOUT_TURN", 30_000), ("MAX_MEMORY", memory)])
                .table_bytes()
                .map(|bytes| bytes.0)
        };
        assert_eq!(bytes(36 << 20), Ok(12 << 20));
        assert_eq!(bytes(0), Ok(256 << 20));
        assert!(bytes(1 << 20).is_err());
        let hurried = told(&[("TIMEOUT_TURN", 30_000), ("TIME_LEFT", 100)]);
        assert_eq!(hurried.table_bytes(), Ok((1 << 20, 256 << 20)));
    }

    #[test]
    fn each_match_starts_with_its_whole_time() {
        let mut allowance = told(&[("TIMEOUT_MATCH", 3200)]);
        allowance.spend(Duration::from_secs(4));
        assert_eq!(allowance.thinking_time(), Duration::ZERO);
        allowance.start_match();
        assert_eq!(allowance.thinking_time().as_millis(), 182);
        allowance.learn("TIME_LEFT", 320);
        allowance.start_match();
        assert_eq!(
            allowance.thinking_time().as_millis(),
            11,
            "what was told stands"
        );
    }
}
