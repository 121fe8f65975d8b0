//! Peck's experiment: games against a random player before, during and after learning.

use rand_chacha::ChaCha8Rng;

use super::{Bout, Choice, Rules};
use crate::game::{Color, Outcome};
use crate::random::stream;

#[derive(Clone, Copy)]
pub(crate) struct Protocol {
    pub before: u64,
    pub learning: u64,
    pub after: u64,
    pub avoids_losses: bool,
}

/// A run of games, and what the machine knew at its end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stretch {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub rules: usize,
}

impl Stretch {
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }
}

pub(crate) struct Lesson {
    pub before: Stretch,
    /// The learning games, in up to 25 stretches.
    pub curve: Vec<Stretch>,
    pub after: Stretch,
    pub rules: Rules,
}

impl Protocol {
    pub fn run(self, mut rules: Rules, seed: u64) -> Lesson {
        const STRETCHES: u64 = 25;
        let mut random = stream(seed, 0);
        let before = self.play(&mut rules, self.before, false, &mut random);
        let ends = |stretch: u64| self.learning * stretch / STRETCHES;
        let lengths = (0..STRETCHES).map(|stretch| ends(stretch + 1) - ends(stretch)).filter(|&games| games > 0);
        let curve = lengths.map(|games| self.play(&mut rules, games, true, &mut random)).collect();
        Lesson { before, curve, after: self.play(&mut rules, self.after, false, &mut random), rules }
    }

    fn play(self, rules: &mut Rules, games: u64, learns: bool, random: &mut ChaCha8Rng) -> Stretch {
        let (mut bout, mut stretch) = (Bout::new(rules.variant), Stretch { games, ..Stretch::default() });
        for _ in 0..games {
            bout.return_to(0);
            while bout.outcome.is_none() {
                let moves =
                    if bout.position.turn == Color::Black { rules.moves(&mut bout) } else { bout.legal_moves() };
                bout.follow(&Choice::Among(moves), random);
            }
            match bout.outcome {
                Some(Outcome::Black) => stretch.wins += 1,
                Some(Outcome::White) => stretch.losses += 1,
                _ => stretch.draws += 1,
            }
            match bout.outcome.filter(|_| learns) {
                Some(Outcome::Black) => rules.keep_win(&bout.moves),
                Some(Outcome::White) if self.avoids_losses => rules.keep_loss(&bout.moves),
                _ => {}
            }
        }
        Stretch { rules: rules.won.len() + rules.lost.len(), ..stretch }
    }
}
