//! What a manager allows a brain, and how much of that one move uses.

use std::time::Duration;

use crate::game::Rule;
use crate::search::engine::Player;

const MEGABYTE: usize = 1 << 20;

pub(super) struct Allowance {
    /// The protocol's sum of 1 for exactly five, 2 for a continuous game, 4 for renju and 8 for
    /// caro.
    rule: i64,
    turn: Duration,
    /// Zero is no limit.
    whole_match: Option<Duration>,
    time_left: Option<Duration>,
    pub memory: Option<usize>,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance {
            rule: 0,
            turn: Duration::from_secs(1),
            whole_match: None,
            time_left: None,
            memory: None,
        }
    }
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
    /// `key` is in capitals. The protocol asks a brain to ignore what it does not know.
    pub fn learn(&mut self, key: &str, value: i64) {
        let time = Duration::from_millis(value.max(0) as u64);
        match key {
            "RULE" => self.rule = value,
            "TIMEOUT_TURN" => self.turn = time,
            "TIMEOUT_MATCH" => {
                self.whole_match = Some(time);
                self.time_left = Some(time);
            }
            "TIME_LEFT" => self.time_left = Some(time),
            "MAX_MEMORY" => self.memory = usize::try_from(value).ok().filter(|&bytes| bytes > 0),
            _ => {}
        }
    }

    pub fn rule(&self) -> Result<Rule, String> {
        match self.rule {
            0 => Ok(Rule::Freestyle),
            1 => Ok(Rule::Standard),
            4 | 5 => Ok(Rule::Renju),
            other => Err(format!(
                "rule {other} is not known; 0 is freestyle, 1 exactly five and 4 renju"
            )),
        }
    }

    /// The time for one search, with some to spare for the pipes and a busy machine.
    pub fn thinking_time(&self) -> Duration {
        /// The moves that the rest of the match's time should last for.
        const MOVES_AHEAD: u32 = 16;
        let time = match self.time_left {
            Some(left) if self.whole_match != Some(Duration::ZERO) => {
                self.turn.min(left / MOVES_AHEAD)
            }
            _ => self.turn,
        };
        let spare = (time / 20).min(Duration::from_millis(200)) + Duration::from_millis(8);
        time.saturating_sub(spare)
    }

    pub fn start_match(&mut self) {
        self.time_left = self.whole_match;
    }

    /// Not every manager says how much time is left.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }

    /// The table's bytes. Clearing them is part of a move, so a quick one gets few.
    pub fn table_bytes(&self, threads: usize) -> Result<usize, String> {
        /// The program itself, and its tables of lines.
        const FIXED: usize = 12 * MEGABYTE;
        const BYTES_PER_MILLISECOND: u128 = 40_000;
        let useful = self.thinking_time().as_millis() * BYTES_PER_MILLISECOND;
        let useful = useful.clamp(MEGABYTE as u128, 256 * MEGABYTE as u128) as usize;
        let Some(memory) = self.memory else {
            return Ok(useful);
        };
        let needed = FIXED + threads * Player::BYTES_PER_THREAD;
        match memory.checked_sub(needed) {
            Some(rest) => Ok(useful.min(rest / 4 * 3)),
            None => Err(format!(
                "max_memory is too small; {needed} bytes are needed"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(information: &[(&str, i64)]) -> Allowance {
        let mut allowance = Allowance::default();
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
        let bytes =
            |memory| told(&[("TIMEOUT_TURN", 30_000), ("MAX_MEMORY", memory)]).table_bytes(1);
        assert_eq!(bytes(30 << 20), Ok(12 << 20));
        assert_eq!(bytes(0), Ok(256 << 20));
        assert!(bytes(1 << 20).is_err());
        let hurried = told(&[("TIMEOUT_TURN", 30_000), ("TIME_LEFT", 100)]);
        assert_eq!(hurried.table_bytes(1), Ok(1 << 20));
    }

    #[test]
    fn each_match_starts_with_its_whole_time() {
        let mut allowance = told(&[("TIMEOUT_MATCH", 3200)]);
        allowance.spend(Duration::from_secs(4));
        assert_eq!(allowance.thinking_time(), Duration::ZERO);
        allowance.start_match();
        assert_eq!(allowance.thinking_time().as_millis(), 182);
    }
}
