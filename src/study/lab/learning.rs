//! Peck's experiment: games against a random player before, during and after learning.

use rand_chacha::ChaCha8Rng;

use super::{Choice, LabError, LiveGame, Rules};
use crate::game::Variant;
use crate::game::{Color, Outcome};
use crate::support::cancel::{Cancel, Cancelled};
use crate::support::random::stream;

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
    /// Peck's number of learning games, or as many as fit.
    pub fn usual_games(variant: Variant, trials: u64) -> u64 {
        Protocol::most_games(variant, trials).min(5000)
    }

    fn most_games(variant: Variant, trials: u64) -> u64 {
        /// Nearly every game on a larger board is new, and all are kept.
        const MOST_KEPT_PLIES: u64 = 20_000_000;
        MOST_KEPT_PLIES / (variant.size.area() as u64).pow(2).div_ceil(8) / trials
    }

    /// Refuses more learning games than the rules of so many `trials` have room for.
    pub fn check(self, rules: &Rules, trials: u64) -> Result<(), LabError> {
        let most = Protocol::most_games(rules.variant, trials);
        if self.learning <= most {
            Ok(())
        } else {
            Err(LabError::TooManyGames { most })
        }
    }

    pub fn run(self, mut rules: Rules, seed: u64, cancel: &Cancel) -> Result<Lesson, Cancelled> {
        const STRETCHES: u64 = 25;
        let mut random = stream(seed, 0);
        let before = self.play(&mut rules, self.before, false, &mut random, cancel)?;
        let mut curve = Vec::new();
        for stretch in 0..STRETCHES {
            let games =
                self.learning * (stretch + 1) / STRETCHES - self.learning * stretch / STRETCHES;
            if games > 0 {
                curve.push(self.play(&mut rules, games, true, &mut random, cancel)?);
            }
        }
        let after = self.play(&mut rules, self.after, false, &mut random, cancel)?;
        Ok(Lesson {
            before,
            curve,
            after,
            rules,
        })
    }

    fn play(
        self,
        rules: &mut Rules,
        games: u64,
        learns: bool,
        random: &mut ChaCha8Rng,
        cancel: &Cancel,
    ) -> Result<Stretch, Cancelled> {
        let mut game = LiveGame::new(rules.variant);
        let mut stretch = Stretch {
            games,
            ..Stretch::default()
        };
        for _ in 0..games {
            cancel.check()?;
            game.return_to(0);
            while game.outcome().is_none() {
                let moves = if game.turn() == Color::Black {
                    rules.moves(&game)
                } else {
                    game.position().legal_moves()
                };
                game.follow(&Choice::Among(moves), random);
            }
            match game.outcome() {
                Some(Outcome::Black) => stretch.wins += 1,
                Some(Outcome::White) => stretch.losses += 1,
                _ => stretch.draws += 1,
            }
            match game.outcome() {
                Some(Outcome::Black) if learns => rules.keep_win(&game.points()),
                Some(Outcome::White) if learns && self.avoids_losses => {
                    rules.keep_loss(&game.points())
                }
                _ => {}
            }
        }
        Ok(Stretch {
            rules: rules.won.len() + rules.lost.len(),
            ..stretch
        })
    }
}
