//! Who can play, and what each would choose from.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::lookahead::{Lookahead, Sight};
use super::{Bout, Strategy};
use crate::eval::Evaluation;
use crate::game::{InvalidValue, Point, Symmetry, Variant};
use crate::proof;
use crate::search::{Radius, Searcher, Tree, Tuning};

/// A board of up to so many points is small: `minimax` weighs every move, and may open anywhere.
const SMALL: usize = 25;

#[derive(Clone)]
pub(crate) enum Player {
    Random,
    SemiRandom(u8),
    DieHard(u8),
    Minimax(u8),
    Saved { name: String, strategy: Arc<Strategy> },
}

/// What all players of a game share.
#[derive(Clone)]
pub(crate) struct Conditions {
    pub variant: Variant,
    /// Whether a player who looks ahead resigns, or takes a draw that is certain.
    pub stops: bool,
    /// The rest is for `minimax`.
    pub evaluation: Evaluation,
    pub radius: Option<Radius>,
    pub random_plies: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// One of these, each as likely as the next.
    Among(Vec<Point>),
    Resign,
    Draw,
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Random => f.pad("random"),
            Player::SemiRandom(plies) => write!(f, "semi-random:{plies}"),
            Player::DieHard(plies) => write!(f, "die-hard:{plies}"),
            Player::Minimax(plies) => write!(f, "minimax:{plies}"),
            Player::Saved { name, .. } => f.pad(name),
        }
    }
}

impl Player {
    /// The players that a name such as `die-hard:2..5` stands for. `None` if it is of no known kind.
    pub fn named(name: &str) -> Option<Result<Vec<Player>, InvalidValue>> {
        let (kind, levels) = name.split_once(':').unwrap_or((name, ""));
        let kind: fn(u8) -> Player = match kind {
            "random" if levels.is_empty() => return Some(Ok(vec![Player::Random])),
            "semi-random" => Player::SemiRandom,
            "die-hard" => Player::DieHard,
            "minimax" => Player::Minimax,
            _ => return None,
        };
        let (first, last) = levels.split_once("..").unwrap_or((levels, levels));
        let range = first.parse::<u8>().ok().zip(last.parse::<u8>().ok()).filter(|(first, last)| first <= last);
        let fault =
            || InvalidValue("after the colon, give the plies to look ahead, or a rising range such as 1..4".into());
        Some(range.map(|(first, last)| (first..=last).map(kind).collect()).ok_or_else(fault))
    }

    /// The plies that it looks ahead.
    pub fn level(&self) -> Option<u8> {
        match *self {
            Player::Random => Some(0),
            Player::SemiRandom(plies) | Player::DieHard(plies) | Player::Minimax(plies) => Some(plies),
            Player::Saved { .. } => None,
        }
    }

    /// Refuses what is for another board, or would take minutes for one move.
    pub fn check(&self, variant: Variant) -> Result<(), InvalidValue> {
        let allowed = match (self, variant.size.area()) {
            (Player::Saved { strategy, .. }, _) => return strategy.check(variant),
            (Player::Minimax(_), ..=SMALL) => 1..=Tree::DEEPEST,
            (Player::Minimax(_), _) => 1..=6,
            (_, ..=16) => 0..=16,
            (_, ..=SMALL) => 0..=9,
            (_, ..=64) => 0..=7,
            _ => 0..=5,
        };
        let (least, most, size) = (allowed.start(), allowed.end(), variant.size.in_full());
        let is_allowed = self.level().is_none_or(|level| allowed.contains(&level));
        if is_allowed {
            Ok(())
        } else {
            Err(InvalidValue(format!("on a {size} board it can look from {least} to {most} plies ahead")))
        }
    }

    /// Whether mirrored positions get mirrored choices.
    pub(super) fn is_symmetric(&self) -> bool {
        matches!(self, Player::Random | Player::SemiRandom(_) | Player::DieHard(_))
    }

    /// Whether it matters in which order the stones came.
    pub(super) fn minds_order(&self) -> bool {
        matches!(self, Player::Saved { strategy, .. } if matches!(**strategy, Strategy::Rules(_)))
    }
}

/// A player with what one thread remembers for it.
pub(crate) struct Mind<'a> {
    player: &'a Player,
    conditions: &'a Conditions,
    lookahead: Lookahead,
    searcher: Option<Searcher>,
    choices: FxHashMap<u128, Choice>,
}

impl<'a> Mind<'a> {
    pub fn new(player: &'a Player, conditions: &'a Conditions) -> Mind<'a> {
        Mind { player, conditions, lookahead: Lookahead::default(), searcher: None, choices: FxHashMap::default() }
    }

    /// For a game that is not over.
    pub fn choose(&mut self, bout: &mut Bout) -> Choice {
        const REMEMBERED: usize = 1 << 16;
        if let Some(choice) = self.choices.get(&bout.field.key) {
            return choice.clone();
        }
        let choice = match self.player {
            Player::Random => return Choice::Among(bout.legal_moves()),
            Player::Saved { strategy, .. } => return Choice::Among(strategy.moves(bout)),
            Player::SemiRandom(plies) => self.look_ahead(bout, *plies, false),
            Player::DieHard(plies) => self.look_ahead(bout, *plies, true),
            Player::Minimax(depth) => Choice::Among(self.search(bout, *depth)),
        };
        if self.choices.len() < REMEMBERED && bout.position.variant.size.area() <= SMALL {
            self.choices.insert(bout.field.key, choice.clone());
        }
        choice
    }

    fn look_ahead(&mut self, bout: &mut Bout, horizon: u8, dies_hard: bool) -> Choice {
        let sights = self.lookahead.sights(&mut bout.field, bout.position.turn, horizon);
        let best = sights.iter().map(|&(_, sight)| sight).max().unwrap_or(Sight::Open);
        let is_lost = matches!(best, Sight::LossIn(_));
        if self.conditions.stops && is_lost {
            return Choice::Resign;
        } else if self.conditions.stops && best == Sight::Open && u32::from(horizon) >= bout.field.empty.len() {
            return Choice::Draw;
        }
        let kept = sights.into_iter().filter(|&(_, sight)| sight == best || (is_lost && !dies_hard));
        Choice::Among(kept.map(|(spot, _)| proof::point(spot)).collect())
    }

    fn search(&mut self, bout: &mut Bout, depth: u8) -> Vec<Point> {
        let Conditions { variant, evaluation, radius, random_plies, .. } = self.conditions;
        let (is_small, mut moves) = (variant.size.area() <= SMALL, bout.legal_moves());
        if bout.moves.len() < random_plies.unwrap_or(if is_small { 1 } else { variant.k as usize - 1 }) {
            // As in renju's openings: the centre, a point next to it, and then points within two.
            let reach = if is_small { u8::MAX } else { bout.moves.len().min(2) as u8 };
            let nearest = moves.iter().map(|point| point.distance(variant.size.centre())).min().unwrap_or(0);
            moves.retain(|point| point.distance(variant.size.centre()) <= reach.max(nearest));
            return moves;
        }
        let tree = Tree { depth, radius: radius.unwrap_or(if is_small { Radius::All } else { Radius::default() }) };
        let searcher =
            self.searcher.get_or_insert_with(|| Searcher::new(evaluation, *variant, tree, Tuning::default()));
        searcher.search(&bout.position, &[], Symmetry::IDENTITY).best_move.map_or(moves, |best| vec![best])
    }
}
