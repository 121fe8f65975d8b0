//! Sampled games between two players.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::{Bout, Choice, Conditions, Mind, Outcomes, Player};
use crate::game::{ByColor, Game, Header, Outcome};
use crate::random::stream;

impl Bout {
    /// Carries out a player's choice.
    pub fn follow(&mut self, choice: &Choice, random: &mut ChaCha8Rng) {
        match choice {
            Choice::Resign => self.outcome = Some(Outcome::win_for(!self.position.turn)),
            Choice::Draw => self.outcome = Some(Outcome::Draw),
            Choice::Among(moves) => match moves.choose(random) {
                Some(&point) => self.play(point),
                None => self.outcome = Some(Outcome::Draw),
            },
        }
    }
}

pub(crate) struct Pairing<'a> {
    pub players: ByColor<&'a Player>,
    pub conditions: &'a Conditions,
}

impl Pairing<'_> {
    pub(super) fn seat(&self) -> (Bout, ByColor<Mind<'_>>) {
        (Bout::new(self.conditions.variant), ByColor::from_fn(|color| Mind::new(self.players[color], self.conditions)))
    }

    /// Plays so many games, counts them in `done`, and gives them to `keep` in order.
    pub fn sample<E>(
        &self,
        games: u64,
        seed: u64,
        done: &AtomicU64,
        mut keep: impl FnMut(Game) -> Result<(), E>,
    ) -> Result<Outcomes, E> {
        const CHUNK: u64 = 4096;
        let seats: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(self.seat())).collect();
        let header = Header { players: ByColor::from_fn(|color| self.players[color].to_string()), ..Header::default() };
        let play = |number: u64| {
            let seat = &seats[rayon::current_thread_index().unwrap_or(0) % seats.len()];
            let (bout, minds) = &mut *seat.lock().unwrap_or_else(PoisonError::into_inner);
            let (mut random, mut legal_moves) = (stream(seed, number), 0);
            bout.return_to(0);
            while bout.outcome.is_none() {
                let (turn, before) = (bout.position.turn, bout.moves.len());
                let (open, choice) = (bout.field.legal_moves(turn).len(), minds[turn].choose(bout));
                bout.follow(&choice, &mut random);
                legal_moves += open * (bout.moves.len() - before) as u32;
            }
            done.fetch_add(1, Relaxed);
            (
                bout.to_game(Header {
                    event: format!("lab selfplay, seed {seed}, game {}", number + 1),
                    ..header.clone()
                }),
                legal_moves,
            )
        };
        let mut outcomes = Outcomes::default();
        for first in (0..games).step_by(CHUNK as usize) {
            for (game, legal_moves) in (first..games.min(first + CHUNK)).into_par_iter().map(play).collect::<Vec<_>>() {
                outcomes.add(game.moves.len(), game.result().unwrap_or(Outcome::Draw), 1.0);
                outcomes.legal_moves += f64::from(legal_moves);
                keep(game)?;
            }
        }
        Ok(outcomes)
    }
}
