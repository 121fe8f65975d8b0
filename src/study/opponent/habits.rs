//! The moves that are known from a position, and how far they count.

use serde::{Deserialize, Serialize};

use super::{Decision, Parts, Style};
use crate::game::Point;

/// How often each move is known to have been played in a position.
#[derive(Clone, Debug, Default)]
pub(super) struct Habits(Vec<(Point, f64)>);

impl Habits {
    fn add(&mut self, point: Point, games: f64) {
        match self.0.iter_mut().find(|known| known.0 == point) {
            Some(known) => known.1 += games,
            None => self.0.push((point, games)),
        }
    }

    pub fn games(&self) -> f64 {
        self.0.iter().map(|known| known.1).sum()
    }

    pub fn games_with(&self, point: Point) -> f64 {
        let known = self.0.iter().find(|known| known.0 == point);
        known.map_or(0.0, |known| known.1)
    }

    /// With those of `other`, each of whose games counts for `weight`.
    pub fn joined(&self, other: &Habits, weight: f64) -> Habits {
        let mut all = self.clone();
        for &(point, games) in &other.0 {
            all.add(point, weight * games);
        }
        all
    }

    /// Moves some odds towards the habits. The odds count for as much as `trust` games.
    pub fn pull(&self, odds: &mut Vec<(Point, f64)>, trust: f64) {
        let total = self.games() + trust;
        for one in odds.iter_mut() {
            one.1 *= trust / total;
        }
        for &(point, games) in &self.0 {
            match odds.iter_mut().find(|one| one.0 == point) {
                Some(one) => one.1 += games / total,
                None => odds.push((point, games / total)),
            }
        }
    }
}

/// What is known to have been played in one position, as it bears on one player.
#[derive(Clone, Default)]
pub(crate) struct Precedent {
    /// By everyone, the player too.
    pub(super) field: Habits,
    pub(super) own: Habits,
    /// Against the player, who may have learnt from it or, before a swap, have chosen it.
    pub(super) faced: Habits,
}

impl Precedent {
    /// One game's move, with whether the player made it and whether the player faced it.
    pub fn add(&mut self, point: Point, is_own: bool, was_faced: bool) {
        self.field.add(point, 1.0);
        self.add_personal(point, is_own, was_faced);
    }

    pub(super) fn add_personal(&mut self, point: Point, is_own: bool, was_faced: bool) {
        if is_own {
            self.own.add(point, 1.0);
        } else if was_faced {
            self.faced.add(point, 1.0);
        }
    }
}

/// How far a model keeps to what is more general. `None` leaves that step out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shrinkage {
    /// The games that the style's odds count for, against all players' habits.
    pub field_habits: Option<f64>,
    /// The same for the result of that, against the player's own habits.
    pub own_habits: Option<f64>,
    /// What a move that the player faced counts for among those.
    pub faced: f64,
    /// How firmly a player's style is held to the field's. Only the trial has such a style.
    #[serde(skip)]
    pub own_style: Option<f64>,
}

impl Shrinkage {
    /// The model of all players.
    pub fn impersonal(self) -> Shrinkage {
        Shrinkage {
            field_habits: self.field_habits,
            ..Shrinkage::default()
        }
    }

    /// A player's style, from the field's and the player's decisions.
    pub fn own(self, field: &Style, decisions: &[&Decision], parts: Parts) -> Style {
        self.own_style.map_or(field.clone(), |firmness| {
            field.adapted(decisions, parts, firmness)
        })
    }

    /// A style's odds, once the habits have had their say.
    pub fn pulled(self, mut odds: Vec<(Point, f64)>, precedent: &Precedent) -> Vec<(Point, f64)> {
        if let Some(trust) = self.field_habits {
            precedent.field.pull(&mut odds, trust);
        }
        if let Some(trust) = self.own_habits {
            precedent
                .own
                .joined(&precedent.faced, self.faced)
                .pull(&mut odds, trust);
        }
        odds
    }
}
