//! Results by the move played at one ply.

use std::collections::{BTreeMap, BTreeSet};

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::game::{Color, Game, Outcome, Point, Size, Symmetry};
use crate::study::statistics::wilson;

/// One move's games.
#[derive(Clone, Copy)]
pub(crate) struct MoveRow {
    pub point: Point,
    pub games: u64,
    /// For the player who made the move.
    pub wins: u64,
    pub draws: u64,
}

impl MoveRow {
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games as f64
    }

    pub fn losses(&self) -> u64 {
        self.games - self.wins - self.draws
    }

    /// Wilson's 95% interval for the win rate.
    pub fn interval(&self) -> [f64; 2] {
        wilson(self.win_rate(), self.games as f64)
    }
}

/// Pearson's test of whether the win rate depends on the move.
pub(crate) struct Significance {
    pub chi_squared: f64,
    pub freedom: usize,
    pub p: f64,
}

pub(crate) struct Openings {
    pub size: Size,
    /// The moves that a game must start with.
    pub start: Vec<Point>,
    pub ply: usize,
    pub folds: bool,
    rows: BTreeMap<Point, MoveRow>,
}

impl Openings {
    pub fn new(size: Size, start: Vec<Point>, ply: usize, folds: bool) -> Openings {
        Openings {
            size,
            start,
            ply,
            folds,
            rows: BTreeMap::new(),
        }
    }

    pub fn player(&self) -> Color {
        Color::after(self.ply - 1)
    }

    /// The images of a move under every symmetry in force that turns `start` into ours.
    fn images<'a>(&'a self, start: &'a [Point], point: Point) -> impl Iterator<Item = Point> {
        let symmetries = Symmetry::all(self.size).take(if self.folds { usize::MAX } else { 1 });
        let fits = move |symmetry: &Symmetry| {
            start
                .iter()
                .zip(&self.start)
                .all(|(&theirs, &ours)| symmetry.apply(theirs, self.size) == ours)
        };
        symmetries
            .filter(fits)
            .map(move |symmetry| symmetry.apply(point, self.size))
    }

    /// The points that a row stands for.
    pub fn points_of(&self, row: &MoveRow) -> BTreeSet<Point> {
        self.images(&self.start, row.point).collect()
    }

    /// `game` is on this board, with no set-up stones.
    pub fn add(&mut self, game: &Game, outcome: Outcome) {
        let in_turn = game.moves.iter().enumerate().map_while(|(ply, step)| {
            if step.color == Color::after(ply) {
                step.point
            } else {
                None
            }
        });
        let points: Vec<Point> = in_turn.take(self.ply).collect();
        if let Some(point) = points
            .get(self.ply - 1)
            .and_then(|&point| self.images(&points, point).min())
        {
            let has_won = outcome.winner() == Some(self.player());
            let row = self.rows.entry(point).or_insert(MoveRow {
                point,
                games: 0,
                wins: 0,
                draws: 0,
            });
            row.games += 1;
            row.wins += u64::from(has_won);
            row.draws += u64::from(outcome == Outcome::Draw);
        }
    }

    /// The most played first.
    pub fn rows(&self) -> Vec<MoveRow> {
        let mut rows: Vec<MoveRow> = self.rows.values().copied().collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.games));
        rows
    }

    pub fn games(&self) -> u64 {
        self.rows.values().map(|row| row.games).sum()
    }

    /// Moves too rare for the test are pooled. `None` if fewer than two groups remain.
    pub fn significance(&self) -> Option<Significance> {
        const LEAST_EXPECTED: f64 = 5.0;
        let rate = self.rows.values().map(|row| row.wins).sum::<u64>() as f64 / self.games() as f64;
        let is_enough = |&(games, _): &(f64, f64)| games * rate.min(1.0 - rate) >= LEAST_EXPECTED;
        let (mut groups, rare): (Vec<_>, Vec<_>) = self
            .rows
            .values()
            .map(|row| (row.games as f64, row.wins as f64))
            .partition(is_enough);
        groups.extend(
            rare.into_iter()
                .reduce(|a, b| (a.0 + b.0, a.1 + b.1))
                .filter(is_enough),
        );
        let rate = groups.iter().map(|group| group.1).sum::<f64>()
            / groups.iter().map(|group| group.0).sum::<f64>();
        let chi_squared = groups
            .iter()
            .map(|(games, wins)| (wins - games * rate).powi(2) / (games * rate * (1.0 - rate)))
            .sum();
        if !f64::is_finite(chi_squared) {
            return None;
        }
        let freedom = groups.len().checked_sub(1)?;
        Some(Significance {
            chi_squared,
            freedom,
            p: ChiSquared::new(freedom as f64).ok()?.sf(chi_squared),
        })
    }
}
