//! Two ways to score a line: the paper's unbroken runs that have room to win, and a weight for
//! every place at which a pattern occurs.

use std::fmt;
use std::str::FromStr;

use crate::game::View;
use crate::support::invalid::{Invalid, InvalidValue};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RunWeights {
    k: u32,
    /// By the run's length. Longer runs are worth nothing.
    weights: [i32; 5],
}

impl RunWeights {
    /// A run is weighed by the stones that it lacks, so that thresholds mean the same for every
    /// `k`. A lone stone is no run.
    pub fn new(k: u8, by_lack: [i32; 3]) -> RunWeights {
        let weight = |length: usize| match usize::from(k).saturating_sub(length) {
            lack @ 1..=3 if length >= 2 => by_lack[lack - 1],
            _ => 0,
        };
        RunWeights {
            k: k.into(),
            weights: std::array::from_fn(weight),
        }
    }

    pub fn score(&self, view: View) -> i32 {
        let starts = (1..self.k).fold(view.open, |starts, shift| starts & view.open >> shift);
        let room = (0..self.k).fold(0, |room, shift| room | starts << shift);
        let mut stones = view.own & room;
        let mut total = 0;
        while stones != 0 {
            stones >>= stones.trailing_zeros();
            let length = stones.trailing_ones();
            total += self.weights.get(length as usize).unwrap_or(&0);
            stones >>= length;
        }
        total
    }
}

/// Up to six points in a row: `X` an own stone, `.` an empty point, `O` an enemy stone or the edge.
/// A pattern and its mirror image are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    length: u32,
    own: u32,
    open: u32,
}

impl Pattern {
    /// The search relies on this: a stone must change no gain further away than a window reaches.
    pub const LONGEST: u32 = 6;

    pub fn new(length: u32, view: View) -> Pattern {
        let pattern = Pattern {
            length,
            own: view.own,
            open: view.open,
        };
        pattern.min(pattern.mirrored())
    }

    fn mirrored(self) -> Pattern {
        let mirror = |bits: u32| bits.reverse_bits() >> (32 - self.length);
        Pattern {
            own: mirror(self.own),
            open: mirror(self.open),
            ..self
        }
    }

    pub fn stones(self) -> u32 {
        self.own.count_ones()
    }

    pub fn length(self) -> u32 {
        self.length
    }

    /// Whether it has an `O` anywhere but at its ends.
    pub fn has_enemy_inside(self) -> bool {
        (1..self.length - 1).any(|place| self.open >> place & 1 == 0)
    }

    /// The places in `view` at which it starts, as bits.
    pub fn occurrences(self, view: View) -> u32 {
        let one_way = |pattern: Pattern| {
            (0..pattern.length).fold(u32::MAX, |starts, place| {
                let alike = |wanted: u32, found: u32| {
                    if wanted >> place & 1 == 1 {
                        found >> place
                    } else {
                        !(found >> place)
                    }
                };
                starts & alike(pattern.own, view.own) & alike(pattern.open, view.open)
            })
        };
        one_way(self) | one_way(self.mirrored())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |place: u32| {
            ['O', '.', 'X'][((self.own >> place & 1) + (self.open >> place & 1)) as usize]
        };
        f.pad(&(0..self.length).map(sign).collect::<String>())
    }
}

impl FromStr for Pattern {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Pattern, InvalidValue> {
        if text.len() > Pattern::LONGEST as usize
            || !text.contains('X')
            || text.contains(|sign| !"X.O".contains(sign))
        {
            return Err(Invalid::Pattern(text.into()).into());
        }
        let bits = |signs: &str| {
            text.chars()
                .fold(0, |bits, sign| bits << 1 | u32::from(signs.contains(sign)))
        };
        Ok(Pattern::new(
            text.len() as u32,
            View {
                own: bits("X"),
                open: bits("X."),
            },
        ))
    }
}

/// For every six points, the weights of the patterns that start at the first. Empty if there are
/// none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PatternWeights(Vec<i32>);

impl PatternWeights {
    const MASK: u32 = (1 << Pattern::LONGEST) - 1;

    pub fn new(weights: &[(Pattern, i32)]) -> PatternWeights {
        let total = |index: u32| {
            let view = View {
                own: index & Self::MASK,
                open: index >> Pattern::LONGEST,
            };
            let present = weights.iter().filter(|(pattern, _)| {
                view.own & !view.open == 0 && pattern.occurrences(view) & 1 == 1
            });
            present.fold(0, |total: i32, (_, weight)| total.saturating_add(*weight))
        };
        PatternWeights(if weights.is_empty() {
            Vec::new()
        } else {
            (0..1 << (2 * Pattern::LONGEST)).map(total).collect()
        })
    }

    pub fn heaviest(&self) -> i64 {
        self.0
            .iter()
            .map(|&weight| i64::from(weight).abs())
            .max()
            .unwrap_or(0)
    }

    pub fn score(&self, view: View) -> i32 {
        if self.0.is_empty() {
            return 0;
        }
        let starts =
            view.own
                .trailing_zeros()
                .saturating_sub(Pattern::LONGEST - 1)..32 - view.own.leading_zeros();
        let index = |view: View| {
            (view.own & Self::MASK | (view.open & Self::MASK) << Pattern::LONGEST) as usize
        };
        starts.map(|start| self.0[index(view.shifted(start))]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(line: &str) -> i32 {
        let bits = |wanted: &str| {
            line.chars()
                .fold(0, |bits, cell| bits << 1 | u32::from(wanted.contains(cell)))
        };
        RunWeights::new(5, [8000, 5000, 2000]).score(View {
            own: bits("X"),
            open: bits("X."),
        })
    }

    #[test]
    fn runs_count_only_with_room_for_five() {
        assert_eq!(score("O.XX.O"), 0);
        assert_eq!(score("O.XX..O"), 2000);
        assert_eq!(score("XXX.XXXX"), 13000);
        assert_eq!(score("OXXXXO.XX.."), 2000);
        assert_eq!(score("X.XXXXXX"), 0);
    }

    #[test]
    fn a_pattern_counts_at_every_place_and_in_both_directions() {
        let weights = [("XX.", 1), ("OX", 10), (".X.X.", 100)]
            .map(|(text, weight)| (text.parse().unwrap(), weight));
        let score = |line: &str| {
            let bits = |signs: &str| {
                line.chars()
                    .fold(0, |bits, sign| bits << 1 | u32::from(signs.contains(sign)))
                    << 8
            };
            PatternWeights::new(&weights).score(View {
                own: bits("X"),
                open: bits("X."),
            })
        };
        assert_eq!(
            [score("..XX.."), score("XX.XO"), score(".X.X.X.")],
            [2, 21, 200]
        );
    }
}
