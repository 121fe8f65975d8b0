//! An index in memory, for a few thousand games.

use std::collections::HashMap;

use super::visit::{Visit, visits_of};
use crate::game::{Frame, Game};

#[derive(Default)]
pub(crate) struct Book(HashMap<u64, Vec<Visit>>);

impl Book {
    /// Takes the game's positions before its first so many `plies`. Games come in the order of their places.
    pub fn add(&mut self, game: &Game, place: usize, plies: usize) {
        for (hash, visit) in visits_of(game, place as u32).take(plies) {
            let visits = self.0.entry(hash).or_default();
            if visits.last().is_none_or(|last| last.game != visit.game) {
                visits.push(visit);
            }
        }
    }

    /// As [`Index::visits`](super::Index::visits).
    pub fn visits(&self, frame: &Frame) -> Vec<Visit> {
        let stored = self.0.get(&frame.hash).into_iter().flatten();
        stored.map(|visit| visit.shown_in(frame)).collect()
    }
}
