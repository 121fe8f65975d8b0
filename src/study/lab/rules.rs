//! What Peck's learning machine knows: the games that it has won, and perhaps those that it has
//! lost.

use std::collections::{HashMap, HashSet};

use super::LiveGame;
use crate::game::{Color, Point, Size, Variant};
use crate::support::text::joined;

const COMPASS: [&str; 9] = ["SW", "S", "SE", "W", "C", "E", "NW", "N", "NE"];

/// On 3x3 a point of the compass, as in Peck's text, and elsewhere the usual name.
pub(super) fn point_name(point: Point, size: Size) -> String {
    if size.area() == COMPASS.len() {
        COMPASS[size.index(point)].into()
    } else {
        point.to_string()
    }
}

pub(super) fn named_point(name: &str, size: Size) -> Option<Point> {
    size.points().find(|&point| point_name(point, size) == name)
}

#[derive(Clone)]
pub(crate) struct Rules {
    pub variant: Variant,
    /// The oldest first.
    pub won: Vec<Vec<Point>>,
    pub lost: Vec<Vec<Point>>,
    /// For the start of a game, the moves that went on to win, the oldest first.
    sequels: HashMap<Vec<Point>, Vec<Point>>,
    /// Starts that end in a move not to be made again.
    mistakes: HashSet<Vec<Point>>,
    known: HashSet<Vec<Point>>,
}

impl Rules {
    pub fn new(variant: Variant) -> Rules {
        Rules {
            variant,
            won: Vec::new(),
            lost: Vec::new(),
            sequels: HashMap::new(),
            mistakes: HashSet::new(),
            known: HashSet::new(),
        }
    }

    pub(super) fn keep_win(&mut self, moves: &[Point]) {
        if self.known.insert(moves.to_vec()) {
            self.won.push(moves.to_vec());
            for (done, &next) in moves.iter().enumerate().step_by(2) {
                let sequels = self.sequels.entry(moves[..done].to_vec()).or_default();
                if !sequels.contains(&next) {
                    sequels.push(next);
                }
            }
        }
    }

    /// Blames the machine's last move, and the one before it once every other has lost too.
    pub(super) fn keep_loss(&mut self, moves: &[Point]) {
        if self.known.insert(moves.to_vec()) {
            self.lost.push(moves.to_vec());
            for done in (0..moves.len()).step_by(2).rev() {
                self.mistakes.insert(moves[..=done].to_vec());
                let mut others = self
                    .variant
                    .size
                    .points()
                    .filter(|point| !moves[..done].contains(point));
                if others.any(|other| !self.is_mistake(&moves[..done], other)) {
                    break;
                }
            }
        }
    }

    fn is_mistake(&self, start: &[Point], next: Point) -> bool {
        !self.mistakes.is_empty() && self.mistakes.contains(&[start, &[next]].concat())
    }

    /// The machine moves first, so as White it has no rules to go by.
    pub(super) fn moves(&self, game: &LiveGame) -> Vec<Point> {
        let played = game.points();
        let legal = game.position().legal_moves();
        let sound: Vec<Point> = legal
            .iter()
            .copied()
            .filter(|&next| !self.is_mistake(&played, next))
            .collect();
        match self
            .sequels
            .get(&played)
            .and_then(|sequels| sequels.iter().find(|next| sound.contains(next)))
        {
            Some(&next) => vec![next],
            None if sound.is_empty() || game.turn() == Color::White => legal,
            None => sound,
        }
    }

    pub(super) fn written(&self, moves: &[Point]) -> String {
        joined(
            moves
                .iter()
                .map(|&point| point_name(point, self.variant.size)),
            " ",
        )
    }

    /// One game a line.
    pub fn listed(&self) -> String {
        let won = self
            .won
            .iter()
            .map(|moves| format!("won  {}\n", self.written(moves)));
        let lost = self
            .lost
            .iter()
            .map(|moves| format!("lost {}\n", self.written(moves)));
        won.chain(lost).collect()
    }
}
