//! A game, with what the network should say of its positions.

use serde::{Deserialize, Serialize};

use crate::game::{Color, Game, Outcome, Position, Rule, Size, Variant};
use crate::search::engine::is_trained_for;
use crate::search::threats::{
    Effort, SPOTS, Spots, Tactics, ThreatBoard, Urgency, point, spot, urgency,
};

/// What one position teaches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Target {
    /// The moves that lead to it.
    pub plies: u16,
    /// The share of the point that the player to move gets.
    pub chance: f32,
    /// The move to rank first, unless a five leaves no choice.
    pub best: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lesson {
    pub(super) rule: Rule,
    pub(super) size: Size,
    /// Spots, by turns from Black on an empty board.
    pub(super) moves: Vec<u16>,
    pub(super) targets: Vec<Target>,
}

impl Lesson {
    /// Teaches a record's result and its players' moves, if it has a result and an ordinary start.
    pub fn from_record(game: &Game) -> Option<Lesson> {
        let result: Outcome = game.result()?;
        if !game.setup.is_empty() || !is_trained_for(game.variant) {
            return None;
        }
        let mut lesson = Lesson::empty(game.variant);
        let mut board = ThreatBoard::new(&Position::new(game.variant));
        for (plies, step) in game.moves.iter().enumerate() {
            let turn = Color::after(plies);
            let Some(played) = step.point.filter(|_| step.color == turn).map(spot) else {
                break;
            };
            let is_forced = !(board.fives(turn) | board.fives(!turn)).is_empty();
            lesson.targets.push(Target {
                plies: plies as u16,
                chance: result
                    .winner()
                    .map_or(0.5, |winner| f32::from(winner == turn)),
                best: (!is_forced).then_some(played as u16),
            });
            lesson.moves.push(played as u16);
            board.put(played, turn);
        }
        (!lesson.targets.is_empty()).then_some(lesson)
    }

    pub(super) fn empty(variant: Variant) -> Lesson {
        Lesson {
            rule: variant.rule,
            size: variant.size,
            moves: Vec::new(),
            targets: Vec::new(),
        }
    }

    /// Whether a lesson from a file keeps to its board and its moves, and plays no point twice.
    pub fn is_sound(&self) -> bool {
        let is_on_board =
            |&spot: &u16| usize::from(spot) < SPOTS && self.size.contains(point(spot.into()));
        let fits = |target: &Target| {
            usize::from(target.plies) <= self.moves.len()
                && (0.0..=1.0).contains(&target.chance)
                && target.best.iter().all(is_on_board)
        };
        let distinct: Spots = self
            .moves
            .iter()
            .filter(|spot| is_on_board(spot))
            .map(|&spot| spot.into())
            .collect();
        self.rule.is_plain()
            && distinct.len() as usize == self.moves.len()
            && self.targets.iter().all(fits)
    }

    fn variant(&self) -> Variant {
        Variant {
            size: self.size,
            ..self.rule.into()
        }
    }

    pub fn positions(&self) -> usize {
        self.targets.len()
    }
}

/// Drops most of the positions that fives and fours decide. A search never asks the network about
/// those, and only the model of people's moves does.
pub(crate) fn thin_out_tactics(mut lessons: Vec<Lesson>) -> Vec<Lesson> {
    const KEEP_ONE_IN: usize = 8;
    let mut tactics = Tactics::without_memory(Effort::BRIEF);
    let mut met = 0;
    for lesson in &mut lessons {
        let mut board = ThreatBoard::new(&Position::new(lesson.variant()));
        lesson.targets.retain(|target| {
            let plies = usize::from(target.plies);
            board.return_to(plies);
            for ply in board.depth()..plies {
                board.put(lesson.moves[ply].into(), Color::after(ply));
            }
            let turn = Color::after(plies);
            let is_quiet = matches!(urgency(&mut board, turn), Urgency::Free)
                && tactics.win(&mut board, turn).is_none();
            met += usize::from(!is_quiet);
            is_quiet || met.is_multiple_of(KEEP_ONE_IN)
        });
    }
    lessons
}

/// One game in seven is kept from the network, so that what weighs its word can be fitted on games
/// that it has not seen.
pub(crate) fn is_kept_back(game: &Game) -> bool {
    game.fingerprint().is_multiple_of(7)
}
